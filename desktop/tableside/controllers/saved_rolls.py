"""Saved rolls: which are to hand, rolling one, and keeping or removing one."""

from msgspec.structs import replace

from tableside.campaign.character import SavedRoll
from tableside.controllers.play import Play
from tableside.dice import DiceError, parse
from tableside.language import tr
from tableside.models.edits import edit_campaign, edit_character, one_step
from tableside.models.table import Table

CAMPAIGN = ""
"""The owner of the rolls that everyone shares. Any other owner is a character's id."""


def owned_by(table: Table, owner: str) -> tuple[SavedRoll, ...]:
    if owner == CAMPAIGN:
        return table.campaign.saved_rolls
    character = table.character(owner)
    return character.saved_rolls if character else ()


def to_hand(table: Table) -> tuple[SavedRoll, ...]:
    """The selected character's, then the campaign's."""
    sheet = table.sheet(table.state.selected)
    return (*(sheet.character.saved_rolls if sheet else ()), *table.campaign.saved_rolls)


def roll_saved(play: Play, saved: SavedRoll) -> None:
    sheet = play.table.sheet(play.table.state.selected)
    try:
        expression = parse(saved.notation)
        expression.check(sheet.names if sheet else {})
    except DiceError as error:
        play.rolls.refused.emit(
            tr("“{name}” can’t be rolled. {reason}", name=saved.name, reason=error)
        )
    else:
        play.rolls.roll_notation(expression, title=saved.name)


def keep(table: Table, saved: SavedRoll, owner: str, owner_before: str) -> None:
    """Add or change a roll, and move it if its owner is a new one."""
    rolls = {each.id: each for each in owned_by(table, owner)}
    if rolls.get(saved.id) != saved:
        with one_step(table, tr("Save {name}", name=saved.name)):
            if owner_before != owner:
                remove(table, saved, owner_before)
            _put(table, owner, tuple((rolls | {saved.id: saved}).values()), "")


def remove(table: Table, saved: SavedRoll, owner: str) -> None:
    rest = tuple(each for each in owned_by(table, owner) if each.id != saved.id)
    _put(table, owner, rest, tr("Remove {name}", name=saved.name))


def _put(table: Table, owner: str, rolls: tuple[SavedRoll, ...], text: str) -> None:
    if owner == CAMPAIGN:
        edit_campaign(table, text, saved_rolls=rolls)
    elif character := table.character(owner):
        edit_character(table, replace(character, saved_rolls=rolls), text)
