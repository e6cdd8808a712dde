"""Colour roles, tone symbols, icons and the style sheet."""
