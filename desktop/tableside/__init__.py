"""Tableside: the app for the one laptop at a role-playing table."""

__version__ = "0.1.0"
