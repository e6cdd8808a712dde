"""About: the version, the credits and the licences."""

import tomllib

import pytest

from project import ROOT, VERSION


@pytest.fixture
def about(laptop):
    laptop.window.menus.form.about.trigger()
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
