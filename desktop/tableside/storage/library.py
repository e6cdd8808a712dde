"""The one SQLite file that holds every campaign."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from tableside.campaign.campaign import Campaign, TableState
from tableside.campaign.character import Character
from tableside.campaign.record import Record
from tableside.errors import InputError
from tableside.language import tr

VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE campaigns (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, game TEXT NOT NULL, game_name TEXT NOT NULL,
    opened INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL
);
CREATE TABLE states (campaign TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE characters (
    campaign TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (campaign, id)
);
CREATE TABLE rolls (
    campaign TEXT NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class LibraryError(InputError):
    """The library could not be read or written."""


class Listing(NamedTuple):
    """A campaign, as a menu needs it."""

    id: str
    name: str
    game: str
    game_name: str


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reporting():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=1)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                self._db.close()
                raise LibraryError(
                    tr(
                        "{file} was saved by a newer version of Tableside, and has been left as it"
                        " is. Install the newer version to open it.",
                        file=path,
                    )
                )
            if version == 0:
                self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def campaigns(self) -> list[Listing]:
        """The one opened last comes first."""
        with self._reporting():
            query = "SELECT id, name, game, game_name FROM campaigns ORDER BY opened DESC"
            return [Listing(*row) for row in self._db.execute(query)]

    def mark_opened(self, campaign_id: str) -> None:
        with self._reporting(), self._db:
            self._db.execute(
                "UPDATE campaigns SET opened = (SELECT max(opened) + 1 FROM campaigns)"
                " WHERE id = ?",
                (campaign_id,),
            )

    def campaign(self, campaign_id: str) -> Campaign:
        with self._reporting():
            row = self._db.execute("SELECT body FROM campaigns WHERE id = ?", (campaign_id,))
            return msgspec.json.decode(row.fetchone()[0], type=Campaign)

    def state(self, campaign_id: str) -> TableState:
        with self._reporting():
            query = "SELECT body FROM states WHERE campaign = ?"
            row = self._db.execute(query, (campaign_id,)).fetchone()
            return msgspec.json.decode(row[0], type=TableState) if row else TableState()

    def characters(self, campaign_id: str) -> list[Character]:
        """All of them, the deleted too."""
        with self._reporting():
            rows = self._db.execute(
                "SELECT body FROM characters WHERE campaign = ?", (campaign_id,)
            )
            return [msgspec.json.decode(body, type=Character) for (body,) in rows]

    def last_roll(self, campaign_id: str) -> int:
        """The number of the latest roll, which is also how many there are."""
        with self._reporting():
            query = "SELECT max(number) FROM rolls WHERE campaign = ?"
            return int(self._db.execute(query, (campaign_id,)).fetchone()[0] or 0)

    def rolls(self, campaign_id: str, first: int = 1, last: int = 2**62) -> Iterator[Record]:
        """Oldest first, read a page at a time so that no lock is held between them."""
        query = (
            "SELECT number, body FROM rolls WHERE campaign = ? AND number BETWEEN ? AND ?"
            " ORDER BY number LIMIT 500"
        )
        with self._reporting():
            while page := self._db.execute(query, (campaign_id, first, last)).fetchall():
                yield from (msgspec.json.decode(body, type=Record) for _, body in page)
                first = page[-1][0] + 1

    def save(
        self,
        campaign_id: str,
        *,
        campaign: Campaign | None = None,
        state: TableState | None = None,
        characters: Iterable[Character] = (),
        rolls: Iterable[Record] = (),
    ) -> None:
        """Store all of these, or none of them."""
        with self._reporting(), self._db:
            if campaign:
                game = campaign.game()
                self._db.execute(
                    "INSERT INTO campaigns (id, name, game, game_name, body) VALUES (?, ?, ?, ?, ?)"
                    " ON CONFLICT (id) DO UPDATE SET name = excluded.name, game = excluded.game,"
                    " game_name = excluded.game_name, body = excluded.body",
                    (campaign_id, campaign.name, game.id, game.name, _json(campaign)),
                )
            if state:
                self._db.execute("REPLACE INTO states VALUES (?, ?)", (campaign_id, _json(state)))
            self._db.executemany(
                "REPLACE INTO characters VALUES (?, ?, ?)",
                ((campaign_id, each.id, _json(each)) for each in characters),
            )
            self._db.executemany(
                "REPLACE INTO rolls VALUES (?, ?, ?)",
                ((campaign_id, each.number, _json(each)) for each in rolls),
            )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            message = tr("Could not use {file}: {reason}.", file=self.path, reason=error)
            raise LibraryError(message) from error


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
