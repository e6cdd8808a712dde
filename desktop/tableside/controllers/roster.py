"""Adding, copying, ordering and removing characters and NPCs."""

from msgspec.structs import replace

from tableside.campaign.character import NPC_COLOUR, Character, free_colour, new_id, numbered_names
from tableside.campaign.sheet import Sheet, refilled
from tableside.language import tr
from tableside.models.edits import edit_character, one_step
from tableside.models.table import Table


def blank(table: Table, name: str, *, npc: bool = False) -> Character:
    colour = NPC_COLOUR if npc else free_colour(table.members(npc=False))
    return Character(name=name, npc=npc, colour=colour)


def add(table: Table, character: Character) -> None:
    order = max((each.order for each in table.everyone), default=0) + 1
    edit_character(table, replace(character, order=order), tr("Add {name}", name=character.name))


def duplicate(table: Table, character: Character) -> None:
    fresh = blank(table, tr("{name} (copy)", name=character.name), npc=character.npc)
    add(table, replace(character, id=fresh.id, name=fresh.name, colour=fresh.colour))


def make_group(table: Table, npc: Character, size: int) -> None:
    """The NPC becomes the first of a numbered group of this size."""
    others = (each.name for each in table.members(npc=True) if each.id != npc.id)
    first, *rest = numbered_names(npc.name, size, others)
    with one_step(table, tr("Copy {name} into a group", name=npc.name)):
        edit_character(table, replace(npc, name=first), "")
        for name in rest:
            add(table, replace(npc, id=new_id(), name=name))
    table.select(npc.id)


def delete(table: Table, character: Character) -> None:
    edit_character(
        table, replace(character, deleted=True), tr("Delete {name}", name=character.name)
    )


def restore(table: Table, character: Character) -> None:
    edit_character(
        table, replace(character, deleted=False), tr("Restore {name}", name=character.name)
    )


def move(table: Table, character: Character, by: int) -> None:
    """Swap places, and so number keys, with the neighbour above or below."""
    members = table.members(npc=character.npc)
    place = members.index(character) + by
    if 0 <= place < len(members):
        with one_step(table, tr("Move {name}", name=character.name)):
            edit_character(table, replace(character, order=members[place].order), "")
            edit_character(table, replace(members[place], order=character.order), "")


def new_game_night(table: Table) -> None:
    with one_step(table, tr("New game night")):
        for character in table.members(npc=False):
            edit_character(table, refilled(Sheet(table.game, character)), "")
