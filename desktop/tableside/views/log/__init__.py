"""Past rolls: the log and its statistics."""
