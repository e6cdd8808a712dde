"""Qt item models and undo commands."""
