"""A character as a `.tableside` file, written by the app or by hand."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tableside.campaign.campaign import Campaign
from tableside.campaign.character import Character
from tableside.errors import InputError
from tableside.language import tr
from tableside.rules.fields import Field
from tableside.rules.game import Game
from tableside.rules.load import find_bundled, game_text, read_game
from tableside.rules.rolls import Action
from tableside.rules.spelling import key_of, read_number
from tableside.textfile import read_text, write_whole

FORMAT = 1
SUFFIX = ".tableside"
MOST_BYTES = 5_000_000

_OF_THIS_TABLE = ("order", "deleted", "extra")
"""What a character has that is not written under its own name."""


class CharacterFile(NamedTuple):
    character: Character
    game_text: str
    skills: dict[str, Action]
    """The table's own skills that the character has learnt."""


def write_character(path: Path, character: Character, campaign: Campaign) -> None:
    stored = msgspec.to_builtins(character)
    document = {"format": FORMAT, "game": campaign.game().id, "name": character.name, "values": {}}
    document |= {key: value for key, value in stored.items() if key not in _OF_THIS_TABLE}
    if skills := {key: campaign.skills[key] for key in character.skills if key in campaign.skills}:
        document["skill_book"] = skills
    document["game_file"] = campaign.game_text
    write_whole(path, msgspec.json.format(msgspec.json.encode(character.extra | document)) + b"\n")


def read_character(path: Path) -> CharacterFile:
    text = read_text(path, MOST_BYTES)
    try:
        return character_from(msgspec.json.decode(text, type=dict[str, Any]))
    except (InputError, msgspec.DecodeError, RecursionError) as error:
        problem = tr("{file} is not a character file that Tableside can read.", file=path.name)
        raise InputError(f"{problem} {str(error).replace('`$.', '`')}") from None


def character_from(document: dict[str, Any]) -> CharacterFile:
    known = {*Character.__struct_fields__, "format", "game", "game_file", "skill_book"}
    known -= set(_OF_THIS_TABLE)
    extra = {key: value for key, value in document.items() if key_of(key) not in known}
    given = {key_of(key): value for key, value in document.items() if key not in extra}
    if read_number(str(given.pop("format", FORMAT))) > FORMAT:
        raise InputError(tr("It was saved by a newer version of Tableside."))
    game_id, text = str(given.pop("game", "")), given.pop("game_file", None)
    if not isinstance(text, str):
        if not find_bundled(game_id):
            raise InputError(tr("Its game, “{game}”, is not installed.", game=game_id))
        text = game_text(game_id)
    skills = msgspec.convert(given.pop("skill_book", {}), dict[str, Action])
    character = msgspec.convert(given | {"extra": extra}, Character)
    values = _read_values(read_game(text), character)
    return CharacterFile(msgspec.structs.replace(character, values=values), text, skills)


def file_name(name: str, suffix: str = SUFFIX) -> str:
    """A name that is safe for a file on any system."""
    safe = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", name)
    safe = " ".join(safe.split())[:60].strip(". ") or "Tableside"
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", safe, re.IGNORECASE)
    return f"{'_' if reserved else ''}{safe}{suffix}"


def _read_values(game: Game, character: Character) -> dict[str, Any]:
    fields = (game.npc if character.npc else game.character).fields
    spellings = {key_of(name): f for f in fields.values() for name in (*f.also, f.name)} | fields
    values: dict[str, Any] = {}
    for key, value in character.values.items():
        field = spellings.get(key_of(key))
        if not field:
            values[key] = value
        elif field.id in values:
            raise InputError(tr("{field} is given twice.", field=field.name))
        elif value is not None:
            values[field.id] = _read_value(game, field, value)
    return values


def _read_value(game: Game, field: Field, value: object) -> object:
    if not field.numeric:
        return value if isinstance(value, list | str) else str(value)
    try:
        return read_number(str(value).strip() or "0", game.ladders.get(field.ladder))
    except InputError as error:
        raise InputError(f"{field.name}: {error}") from None
