"""The error whose message is meant for a player."""


class InputError(Exception):
    """Something typed or opened was refused. The message names the cause in plain words."""
