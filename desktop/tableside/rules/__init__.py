"""A game file, checked and frozen; resolving a roll; its odds."""
