"""The game opened last, kept as it was once checked, so that a start need not read its TOML."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from tableside import __version__
from tableside.rules.game import Game

FILE_NAME = "last-game.cache"
_SEAL_BYTES = 4


class _Checked(msgspec.Struct, frozen=True):
    version: str
    text: str
    game: Game


def checked_game(text: str, folder: Path) -> Game:
    """What `read_game` makes of the text. Any doubt about the kept copy means reading it again."""
    path = folder / FILE_NAME
    with suppress(OSError, msgspec.DecodeError):
        data = path.read_bytes()
        seal, body = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
        if seal == _seal(body):
            kept = msgspec.json.decode(body, type=_Checked)
            if (kept.version, kept.text) == (__version__, text):
                return kept.game

    from tableside.rules.load import read_game

    game = read_game(text)
    body = msgspec.json.encode(_Checked(__version__, text, game))
    with suppress(OSError):
        path.write_bytes(_seal(body) + body)
    return game


def _seal(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_SEAL_BYTES)
