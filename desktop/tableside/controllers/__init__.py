"""The roll controller, and what else coordinates."""
