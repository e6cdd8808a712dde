"""The folders that Tableside writes to."""

from pathlib import Path
from typing import NamedTuple

import appdirs

GAMES = "games"
"""The folder of the player's own games, beside the library."""


class Places(NamedTuple):
    data: Path
    config: Path
    logs: Path

    @property
    def library(self) -> Path:
        return self.data / "library.sqlite3"

    @property
    def games(self) -> Path:
        return self.data / GAMES

    @property
    def errors(self) -> Path:
        return self.logs / "errors.log"

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"


def find_places(data_dir: Path | None = None) -> Places:
    """The system's folders for this user, or else everything under `data_dir`."""
    if data_dir:
        return Places(data_dir, data_dir, data_dir / "logs")
    system = appdirs.AppDirs("Tableside", "Tableside")
    return Places(
        Path(system.user_data_dir), Path(system.user_config_dir), Path(system.user_log_dir)
    )
