"""What an installed Tableside says of itself: About, and the self-test."""

import shutil
import subprocess
import sys
import tomllib

import pytest

from project import ROOT, VERSION


@pytest.fixture
def about(laptop):
    laptop.window.form.about.trigger()
    return laptop.dialog.form


def test_about_gives_the_version_and_every_games_credit(about):
    assert VERSION in about.version.text()
    for file in ROOT.glob("resources/games/*.toml"):
        game = tomllib.loads(file.read_text("utf-8"))
        if "credit" in game:
            for words in (game["name"], game["credit"], game.get("link", "")):
                assert words in about.credits.toPlainText()
    assert "href" not in about.credits.toHtml()


def test_about_shows_our_licence_first_and_qts_on_request(about):
    assert about.licence.toPlainText() == (ROOT / "LICENSE").read_text("utf-8")
    about.part.setCurrentText("Qt and PySide6")
    for title in ("GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE"):
        assert title in about.licence.toPlainText()


def test_the_self_test_names_a_broken_form_and_leaves_the_players_data_alone(tmp_path):
    shutil.copytree(ROOT / "desktop" / "tableside", tmp_path / "tableside")
    assets = tmp_path / "tableside" / "_assets"
    for folder in ("ui", "resources", "docs"):
        shutil.copytree(ROOT / folder, assets / folder)
    (assets / "ui" / "about.ui").write_text(
        '<ui version="4.0"><widget class="QDialog"/><customwidgets><customwidget><class>Lost'
        "</class><header>tableside.widgets.lost</header></customwidget></customwidgets></ui>"
    )
    command = [sys.executable, "-m", "tableside", "--data-dir", "data", "self-test"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "Games: " in done.stdout
    assert "tableside.widgets.lost" in done.stderr
    assert not (tmp_path / "data").exists()
