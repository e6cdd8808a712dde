"""A fight: who is in it, and whose turn it is."""

from tableside.campaign.character import Stored


class Fight(Stored, frozen=True, kw_only=True):
    round: int = 1
