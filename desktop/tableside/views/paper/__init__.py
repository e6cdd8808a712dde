"""Choosing what to print, and its preview."""
