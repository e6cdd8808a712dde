"""A fight: who is in it, and whose turn it is."""
