"""From the text of a game file to a checked, frozen game."""

import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import force_setattr

from tableside.assets import asset
from tableside.errors import InputError
from tableside.language import tr
from tableside.rules.check import mistakes
from tableside.rules.game import FORMAT, Game
from tableside.rules.part import Named, Part
from tableside.rules.spelling import key_of, suggestion, title_of
from tableside.textfile import read_text

MOST_BYTES = 500_000


@lru_cache(maxsize=32)
def read_game(text: str) -> Game:
    if len(text) > MOST_BYTES:
        raise InputError(tr("A game file can be at most 500 kB."))
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(tr("It is not valid TOML: {reason}.", reason=error)) from None
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise InputError(tr("This game was made for a newer version of Tableside."))
    try:
        game = msgspec.convert(document, Game)
    except msgspec.ValidationError as error:
        raise InputError(str(error).replace("`$.", "`")) from None
    for key, part in _named_parts("", game):
        force_setattr(part, "id", key or part.id or key_of(part.name))
        force_setattr(part, "name", part.name or title_of(part.id))
    if found := mistakes(game):
        raise InputError("\n".join(found))
    return game


def bundled_games() -> dict[str, Path]:
    return {path.stem: path for path in sorted(asset("resources/games").glob("*.toml"))}


def game_text(name: str) -> str:
    """The text of the bundled game with this id, or of the game file at this path."""
    if bundled := find_bundled(name):
        return read_text(bundled, MOST_BYTES)
    if name.lower().endswith(".toml") or Path(name).name != name:
        return read_text(Path(name), MOST_BYTES)
    problem = tr("There is no game called “{name}”.", name=name)
    raise InputError(f"{problem} {suggestion(name, bundled_games())}")


def find_bundled(name: str) -> Path | None:
    games = bundled_games().items()
    return next((path for game, path in games if key_of(game) == key_of(name)), None)


def _named_parts(key: str, value: object) -> Iterator[tuple[str, Named]]:
    """Every named part, with the key that it stands under, if any."""
    if isinstance(value, Named):
        yield key, value
    if isinstance(value, Part):
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _named_parts(inner_key, inner)
    elif isinstance(value, tuple):
        for inner in value:
            if isinstance(inner, Part | dict | tuple):
                yield from _named_parts("", inner)
