"""The kept copy of the last game never changes what a campaign's game reads as."""

import subprocess
import sys

import pytest

from tableside.rules.bundled import bundled_games, game_text
from tableside.rules.load import read_game
from tableside.rules.mistakes import GameError
from tableside.storage import last_game
from tableside.storage.last_game import FILE_NAME, checked_game


@pytest.mark.parametrize("game_id", bundled_games())
def test_the_kept_game_is_the_game_as_read(game_id, tmp_path):
    text = game_text(game_id)
    checked_game(text, tmp_path)
    kept = checked_game(text, tmp_path)
    assert kept is not read_game(text)
    assert repr(kept) == repr(read_game(text))


def test_an_edited_or_broken_text_is_read_again(tmp_path):
    text = game_text("adventum")
    checked_game(text, tmp_path)
    with pytest.raises(GameError, match="totl"):
        checked_game(text.replace("total >= 17", "totl >= 17"), tmp_path)
    assert checked_game(text.replace('"Adventum"', '"Ours"'), tmp_path).name == "Ours"


@pytest.mark.parametrize(
    "harm", [lambda _: b"", lambda data: data[:900], lambda data: data.replace(b"Snag", b"Slag")]
)
def test_a_damaged_copy_is_replaced(harm, tmp_path):
    text, path = game_text("adventum"), tmp_path / FILE_NAME
    checked_game(text, tmp_path)
    sound = path.read_bytes()
    path.write_bytes(harm(sound))
    assert checked_game(text, tmp_path) is read_game(text)
    assert path.read_bytes() == sound


def test_another_version_checks_the_game_itself(tmp_path, monkeypatch):
    text = game_text("adventum")
    checked_game(text, tmp_path)
    monkeypatch.setattr(last_game, "__version__", "999")
    assert checked_game(text, tmp_path) is read_game(text)


def test_a_folder_that_cannot_be_written_is_no_obstacle(tmp_path):
    assert checked_game(game_text("adventum"), tmp_path / "gone").id == "adventum"


def test_a_kept_game_and_its_plain_odds_need_none_of_the_heavy_modules(tmp_path):
    checked_game(game_text("adventum"), tmp_path)
    start = """
import pathlib, sys
import tableside.storage.library
from tableside.rules.bundled import game_text
from tableside.rules.resolve import odds
from tableside.storage.last_game import checked_game
game = checked_game(game_text("adventum"), pathlib.Path(sys.argv[1]))
roll = game.rolls["action"]
odds(game, roll, dict.fromkeys(roll.inputs, 0))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", start, tmp_path], text=True).split()
    heavy = {"tomllib", "tableside.rules.check", "tableside.dice.odds", "tableside.storage.backups"}
    assert not heavy.intersection(loaded)
