"""Setting a roll up, throwing it, and showing what came of it."""
