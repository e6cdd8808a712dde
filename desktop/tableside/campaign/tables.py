"""A random table, as the game master typed or pasted it."""

import msgspec

from tableside.campaign.character import Stored, new_id


class RandomTable(Stored, frozen=True, kw_only=True):
    id: str = msgspec.field(default_factory=new_id)
    name: str
    text: str
