"""Installing a game from its file, and offering a campaign its game's changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tableside.controllers.installing import Arrival, install, look_at
from tableside.controllers.shelf import Shelf
from tableside.controllers.updates import Update, find_update
from tableside.language import tr
from tableside.views.dialog import ask, refusals_told, tell

if TYPE_CHECKING:
    from tableside.views.main_window import MainWindow


def install_game(window: "MainWindow", path: Path) -> None:
    """Raises InputError for a file that cannot be read."""
    folder = window.shelf.games
    arrival = look_at(path, folder)

    def put(*, beside: bool = False) -> None:
        with refusals_told(window):
            installed = install(arrival, folder, beside=beside)
            if arrival.mistakes:
                from tableside.views.openers import workshop

                workshop(window, installed)
            else:
                _welcome(window, arrival)

    if arrival.mistakes:
        problem = tr("{file} has mistakes, so it is not installed.", file=path.name)
        mend = partial(put, beside=True)
        ask(window, f"{problem}\n\n{arrival.mistakes}", {tr("Mend it in the workshop"): mend})
    elif arrival.bundled and not arrival.changes:
        tell(window, tr("{game} comes with Tableside already.", game=arrival.name))
    elif arrival.rival:
        question = tr(
            "You already have {game}, and this file differs. If you replace it, the workshop can "
            "bring the old one back.",
            game=arrival.rival.name,
        )
        answers: dict[str, Callable[[], object]] = {
            tr("Replace"): put,
            tr("Keep both"): partial(put, beside=True),
        }
        ask(window, "\n".join((question, "", *arrival.changes)).strip(), answers)
    else:
        put()


def _welcome(window: "MainWindow", arrival: Arrival) -> None:
    play = window.shelf.play
    update = find_update(play.table.campaign, window.shelf.games) if play else None
    if update and update.text == arrival.text:
        window.show_table()
        mention_update(window)
    else:
        window.show_chooser()
        assert window.chooser
        window.chooser.show_own_games()


def mention_update(window: "MainWindow") -> None:
    view = window.table_view
    if not view or view.play.table.saver.problem:
        return
    if update := find_update(view.play.table.campaign, window.shelf.games):
        view.notify(
            tr(
                "{game} has changed. To play by the new rules, click the campaign's name.",
                game=update.name,
            )
        )


def ask_to_update(
    parent: QWidget, shelf: Shelf, update: Update, then: Callable[[], object] = lambda: None
) -> None:
    assert shelf.play
    campaign = shelf.play.table.campaign

    def take() -> None:
        with refusals_told(parent):
            shelf.use_game(campaign.id, update.text)
            then()

    question = tr(
        "Play “{campaign}” by {game} as it is now?", campaign=campaign.name[:60], game=update.name
    )
    kept = tr(
        "Characters keep all their values, even in fields that are removed. Past rolls stay as "
        "they were."
    )
    listed = (f"• {each}" for each in update.changes)
    ask(parent, "\n".join((question, kept, "", *listed)), {tr("Update"): take})
