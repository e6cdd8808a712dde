"""What is in the bin, and emptying it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tableside.campaign.character import Character
from tableside.controllers import roster
from tableside.controllers.shelf import Shelf
from tableside.errors import InputError
from tableside.language import tr
from tableside.models.table import Table
from tableside.storage.emptying import empty_bin


class Binned(NamedTuple):
    name: str
    detail: str
    restore: Callable[[], None]


def in_the_bin(shelf: Shelf) -> list[Binned]:
    """The open campaign's deleted characters and NPCs, then the deleted campaigns."""
    found = []
    if shelf.play:
        table = shelf.play.table
        for each in _deleted(table):
            detail = f"{tr('NPC') if each.npc else tr('Character')} · {table.campaign.name}"
            found.append(Binned(each.name, detail, partial(roster.restore, table, each)))
    for campaign in shelf.library.campaigns(binned=True):
        rolls = tr("Rolls: {count:,}", count=shelf.library.last_roll(campaign.id))
        detail = f"{tr('Campaign')} · {campaign.game_name} · {rolls}"
        found.append(Binned(campaign.name, detail, partial(shelf.restore_campaign, campaign.id)))
    return found


def empty(shelf: Shelf) -> None:
    """The library is backed up first."""
    campaign_id, characters = "", []
    if play := shelf.play:
        play.rolls.settle()
        if not shelf.flush():
            raise InputError(play.table.saver.problem)
        campaign_id, characters = play.table.campaign.id, [each.id for each in _deleted(play.table)]
    shelf.keeper.back_up("automatic")
    empty_bin(shelf.library, campaign_id, characters)
    if characters:
        # The open table still holds them, and so does Undo.
        shelf.open_latest()


def _deleted(table: Table) -> list[Character]:
    return [each for each in reversed(table.everyone) if each.deleted]
