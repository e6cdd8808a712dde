"""Connects the menus and the top bar to their commands, and keeps their state true."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from tableside.language import tr
from tableside.models.plain import plain_caption
from tableside.theme import icon
from tableside.views.commands import table_commands, window_commands
from tableside.views.dialog import refusals_told
from tableside.views.popup import Popup
from tableside.views.table_view import TableView

if TYPE_CHECKING:
    from tableside.views.main_window import MainWindow

_RECENT = 8


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._form = window, window.form
        form = window.form
        # On macOS the bar is the system's. Elsewhere its menus hang from a button, to save height.
        self._all = QMenu(window)
        self._all.addActions(form.menu_bar.actions())
        if not form.menu_bar.isNativeMenuBar():
            form.menu_bar.hide()
            window.addActions([each for each in vars(form).values() if isinstance(each, QAction)])
        form.redo.setShortcuts([form.redo.shortcut(), QKeySequence("Ctrl+Y")])
        form.hide_secrets.setShortcuts([form.hide_secrets.shortcut(), QKeySequence("F9")])
        for action, anywhere in window_commands(window).items():
            action.triggered.connect(lambda _=False, command=anywhere: self._run_anywhere(command))
        self._at_table = table_commands(window)
        for action, command in self._at_table.items():
            action.triggered.connect(lambda _=False, command=command: self._run(command))

    def bind(self, view: TableView) -> None:
        form, table = self._form, view.play.table
        view.form.menu.setMenu(self._all)
        view.form.campaign.clicked.connect(lambda: self._offer_campaigns(view))
        _mirror(view.form.everyone, form.everyone, tr("Everyone rolls"), "dice")
        _mirror(view.form.hide_secrets, form.hide_secrets, tr("Hide secrets"), "eye-off")
        _mirror(view.form.rules, form.rules, tr("Rules"), "book")
        _mirror(view.form.print, form.print, tr("Print"), "print")
        table.undo.indexChanged.connect(self.refresh)
        table.campaign_changed.connect(self.refresh)
        view.play.setup.changed.connect(self.refresh)

    def refresh(self) -> None:
        form, view = self._form, self._window.table_view
        playing = view is not None and form.pages.currentWidget() is view
        for action in self._at_table:
            action.setEnabled(playing)
        if not view or not playing:
            self._window.setWindowTitle("Tableside")
            return
        table, undo = view.play.table, view.play.table.undo
        # Qt reads [*] in a title as the place for its modified mark.
        self._window.setWindowTitle(f"{table.campaign.name} – Tableside".replace("[*]", "[*][*]"))
        form.undo.setEnabled(undo.canUndo())
        form.undo.setText(plain_caption(tr("Undo {edit}", edit=undo.undoText()[:40])))
        form.redo.setEnabled(undo.canRedo())
        form.redo.setText(plain_caption(tr("Redo {edit}", edit=undo.redoText()[:40])))
        for action in (
            form.export_character,
            form.edit_sheet,
            form.duplicate,
            form.delete_character,
            form.history,
        ):
            action.setEnabled(view.play.sheet.sheet is not None)
        form.everyone.setEnabled(view.play.setup.plan is not None)
        form.next_turn.setEnabled(table.campaign.fight is not None)
        form.secret_rolls.setChecked(table.state.attempt.secret)
        form.hide_secrets.setChecked(table.state.secrets_hidden)
        form.game_night.setVisible(
            any(each.refill for each in table.game.character.fields.values())
        )

    def _run_anywhere(self, command: Callable[[], object]) -> None:
        with refusals_told(self._window):
            command()

    def _run(self, command: Callable[[TableView], object]) -> None:
        if view := self._window.table_view:
            with refusals_told(view):
                command(view)

    def _offer_campaigns(self, view: TableView) -> None:
        from tableside.controllers.updates import find_update
        from tableside.views.game_sharing import ask_to_update

        shelf, menu = self._window.shelf, Popup(view)
        if update := find_update(view.play.table.campaign, shelf.games):
            caption = tr("{game} has changed: update…", game=update.name[:50])
            menu.offer(caption, partial(ask_to_update, self._window, shelf, update), "star")
            menu.addSeparator()
        menu.addActions(
            [self._form.new_campaign, self._form.rename_campaign, self._form.house_rules]
        )
        menu.addSeparator()
        with refusals_told(view):
            view.play.table.saver.flush()
            listed = menu
            for at, each in enumerate(shelf.library.campaigns()):
                if at == _RECENT:
                    listed = menu.submenu(tr("Older campaigns"))
                named = each.game_name in (each.name, each.name.rstrip("0123456789").rstrip())
                listed.offer(
                    each.name if named else f"{each.name} ({each.game_name})",
                    partial(self._open, each.id),
                    checked=each.id == view.play.table.campaign.id,
                )
        menu.show_under(view.form.campaign)

    def _open(self, campaign_id: str) -> None:
        with refusals_told(self._window):
            self._window.shelf.open(campaign_id)


def _mirror(button: QToolButton, action: QAction, caption: str, symbol: str) -> None:
    action.setIconText(caption)
    action.setIcon(icon(symbol))
    action.setToolTip(
        f"{caption} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
    )
    button.setDefaultAction(action)
