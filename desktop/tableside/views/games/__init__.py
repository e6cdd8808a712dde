"""Choosing, sharing and house-ruling a game, and reading its rules."""
