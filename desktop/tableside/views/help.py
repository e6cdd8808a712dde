"""The Help menu's manual and its page of keys. Both are on this machine."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPushButton,
    QTextBrowser,
    QWidget,
)

from tableside.assets import asset
from tableside.language import tr
from tableside.theme import current_theme
from tableside.views.dialog import Dialog
from tableside.views.forms import load_form
from tableside.widgets.controls import flag
from tableside.widgets.markdown_page import MarkdownPage


class _ManualForm:
    back: QPushButton
    contents: QPushButton
    find: QLineEdit
    page: MarkdownPage
    buttons: QDialogButtonBox


class _KeysForm:
    page: QTextBrowser
    buttons: QDialogButtonBox


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.form = form = load_form("manual", _ManualForm, self)
        self._path = contents = asset("docs/README.md")
        self._trail: list[tuple[Path, int]] = []
        """The pages before, and how far down each was read."""
        self.use_buttons(form.buttons)
        form.back.clicked.connect(self._go_back)
        form.contents.clicked.connect(lambda: self._turn_to(contents))
        form.page.anchorClicked.connect(self.follow)
        form.page.resize(self.size())
        form.page.setFocus()
        form.find.textEdited.connect(lambda: flag(form.find, ""))
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(form.find.setFocus)
        self._show(self._path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.form.find.hasFocus():
            self._find(self.form.find.text())
        else:
            super().keyPressEvent(event)

    def _find(self, text: str) -> None:
        if text and not self.form.page.find_next(text):
            flag(self.form.find, tr("That is not on this page."))

    def follow(self, link: QUrl) -> None:
        if link.scheme():
            QDesktopServices.openUrl(link)
            return
        path = self._path.parent / link.path() if link.path() else self._path
        if path.suffix == ".md" and path.exists():
            self._turn_to(path)
            self.form.page.scroll_to_heading(link.fragment())

    def _turn_to(self, path: Path) -> None:
        self._trail.append((self._path, self.form.page.verticalScrollBar().value()))
        self._show(path)

    def _go_back(self) -> None:
        path, place = self._trail.pop()
        self._show(path)
        self.form.page.verticalScrollBar().setValue(place)

    def _show(self, path: Path) -> None:
        self._path = path
        self.form.back.setEnabled(bool(self._trail))
        self.form.page.show_file(path)


class Shortcuts(Dialog):
    """Made from the menus themselves, so that it cannot fall behind them."""

    def __init__(self, parent: QWidget, menu_bar: QMenuBar) -> None:
        super().__init__(parent)
        self.form = load_form("shortcuts", _KeysForm, self)
        self.use_buttons(self.form.buttons)
        groups = {
            tr("At the table"): [
                (tr("Roll, or roll again"), tr("Space")),
                (tr("Switch character"), "1 … 9"),
                (tr("Real dice: type the faces"), tr("digits, Enter")),
                (tr("Real dice: cancel"), tr("Esc")),
                (tr("Stop the dice at once"), tr("any key")),
                (tr("Move between controls"), tr("Tab, Shift+Tab")),
                (tr("Step a number"), tr("Up, Down")),
                (tr("Open the menu"), "F10"),
            ]
        }
        for menu in menu_bar.children():
            if isinstance(menu, QMenu) and (keys := list(_keys_of(menu))):
                groups[_plain(menu.title())] = keys
        tables = [_table(title, keys) for title, keys in groups.items()]
        columns = (f'<td width="47%">{"".join(half)}</td>' for half in (tables[::2], tables[1::2]))
        row = '<td width="6%"></td>'.join(columns)
        self.form.page.setHtml(f'<table width="100%" cellspacing="6"><tr>{row}</tr></table>')


def _keys_of(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if keys := [
            each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts()
        ]:
            yield _plain(action.text()), ", ".join(keys)


def _plain(caption: str) -> str:
    return caption.replace("&", "").removesuffix("…")


def _table(title: str, keys: list[tuple[str, str]]) -> str:
    theme = current_theme()
    rows = "".join(
        f"<tr><td>{escape(what)}</td>"
        f'<td align="right" style="color: {theme.accent}"><b>{escape(key)}</b></td></tr>'
        for what, key in keys
    )
    heading = (
        f'<tr><td colspan="2" style="color: {theme.muted}"><b>{escape(title.upper())}</b></td></tr>'
    )
    return (
        f'<table width="100%" cellpadding="2" style="margin-bottom: 12px">{heading}{rows}</table>'
    )
