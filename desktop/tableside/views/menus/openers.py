"""Opens each dialog. Its module is loaded only then, which keeps the start quick."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tableside.language import tr
from tableside.models.edits import edit_campaign
from tableside.rules.bundled import game_text
from tableside.storage.settings import Settings
from tableside.views.table_view import TableView

if TYPE_CHECKING:
    from tableside.views.main_window import MainWindow


def backups(window: "MainWindow") -> None:
    from tableside.views.keeping.backups_dialog import BackupsDialog

    BackupsDialog(window, window.shelf).open()


def workshop(window: "MainWindow", game: Path | None = None, *, copy_of: str = "") -> None:
    from tableside.views.games.sharing import mention_update
    from tableside.views.workshop.window import Workshop

    def closed() -> None:
        if window.chooser:
            window.chooser.list_own_games()
        mention_update(window)

    dialog = Workshop(window)
    dialog.finished.connect(closed)
    dialog.open()
    if game:
        dialog.files.open(game)
    elif copy_of:
        dialog.files.copy(partial(game_text, copy_of))


def the_bin(window: "MainWindow") -> None:
    from tableside.views.keeping.bin_dialog import BinDialog

    BinDialog(window, window.shelf).open()


def export_campaign(window: "MainWindow") -> None:
    from tableside.views.keeping.sharing import export_campaign

    export_campaign(window, window.shelf)


def delete_campaign(window: "MainWindow") -> None:
    from tableside.views.keeping.bin_dialog import bin_campaign

    bin_campaign(window, window.shelf)


def manual(window: "MainWindow") -> None:
    from tableside.views.help.manual import Manual

    Manual(window).open()


def shortcuts(window: "MainWindow") -> None:
    from tableside.views.help.shortcuts import Shortcuts

    Shortcuts(window, window.menus.form.menu_bar).open()


def about(window: "MainWindow") -> None:
    from tableside.views.help.about import About

    About(window).open()


def players_screen(window: "MainWindow") -> None:
    from tableside.views.players.screen import toggle_players_screen

    toggle_players_screen(window, window.shelf, window.menus.preferences)


def rename_campaign(view: TableView) -> None:
    from tableside.views.prompt import ask_name

    table = view.play.table
    rename = partial(edit_campaign, table, tr("Rename campaign"))
    ask_name(view, tr("The campaign's name:"), lambda name: rename(name=name), table.campaign.name)


def printing(view: TableView, settings: Settings, *, export: bool) -> None:
    from tableside.views.paper.print_dialog import PrintDialog

    dialog = PrintDialog(view, view.play, settings)
    dialog.open()
    if export:
        dialog.export_pdf()


def rules(view: TableView) -> None:
    from tableside.views.games.rules_card import RulesCard

    RulesCard(view).open()


def house_rules(view: TableView) -> None:
    from tableside.views.games.house_rules_dialog import HouseRulesDialog

    HouseRulesDialog(view, view.play.table).open()


def next_turn(view: TableView) -> None:
    from tableside.controllers.fights import next_turn

    next_turn(view.play)


def everyone(view: TableView) -> None:
    from tableside.views.rolling.group_dialog import GroupDialog

    GroupDialog(view, view.play).open()


def saved_rolls(view: TableView) -> None:
    from tableside.views.quick.saved_rolls_dialog import SavedRollsDialog

    SavedRollsDialog(view, view.play).open()


def odds(view: TableView) -> None:
    from tableside.views.odds.explorer import OddsExplorer

    OddsExplorer(view, view.play).open()


def fight(view: TableView) -> None:
    from tableside.views.fight.dialog import FightDialog

    FightDialog(view, view.play).open()


def tables(view: TableView) -> None:
    from tableside.views.rolling.tables_dialog import TablesDialog

    TablesDialog(view, view.play).open()


def log(view: TableView) -> None:
    from tableside.views.log.dialog import LogDialog

    LogDialog(view, view.play).open()


def statistics(view: TableView) -> None:
    from tableside.views.log.statistics_dialog import StatisticsDialog

    StatisticsDialog(view, view.play).open()
