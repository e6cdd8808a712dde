"""The workshop, where a game is made or changed through forms."""
