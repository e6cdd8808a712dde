"""Sheets as pages."""
