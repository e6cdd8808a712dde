"""The selected character's sheet: its head, and its game's sections in order."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from tableside.campaign.sheet import Sheet, sections_of
from tableside.controllers import roster
from tableside.controllers.play import Play
from tableside.language import tr
from tableside.rules.fields import Section, SheetRules
from tableside.views.forms import load_form
from tableside.views.sheet.actions import ActionsSection, SkillsSection
from tableside.views.sheet.counters import CountersSection
from tableside.views.sheet.effects import EffectsSection
from tableside.views.sheet.fields import FieldsSection
from tableside.views.sheet.gear import GearSection
from tableside.views.sheet.menu import CharacterMenu
from tableside.views.sheet.private import PrivateSection
from tableside.views.sheet.section import SheetSection
from tableside.views.sheet.texts import TextField
from tableside.widgets.badge import Badge
from tableside.widgets.controls import show_text
from tableside.widgets.tiles import Tile

_LISTS = {
    "actions": ActionsSection,
    "skills": SkillsSection,
    "effects": EffectsSection,
    "gear": GearSection,
}


class _Form:
    scroll: QScrollArea
    page: QWidget
    badge: Badge
    titles: QVBoxLayout
    name: QLineEdit
    target: QToolButton
    edit: QToolButton
    more: QToolButton
    cover: QLabel
    body: QVBoxLayout
    empty: QWidget
    first_character: QPushButton


class _Body(QWidget):
    """The sections for one sort of sheet, and the lines of text that go under the name."""

    def __init__(self, play: Play, sheet: Sheet) -> None:
        super().__init__()
        self.rules: SheetRules = sheet.rules
        sections = sections_of(sheet.game, npc=sheet.character.npc)
        head = [
            sheet.fields[key] for each in sections if each.show == "header" for key in each.fields
        ]
        self.subtitle = QWidget()
        self._lines = [
            TextField(play.sheet, f, labelled=True, inline=True) for f in head if not f.numeric
        ]
        row = QHBoxLayout(self.subtitle)
        row.setContentsMargins(0, 0, 0, 0)
        for line in self._lines:
            row.addWidget(line)
        self.sections: list[SheetSection] = [CountersSection(play, [f for f in head if f.numeric])]
        self.sections += [_section(play, sheet, each) for each in sections if each.show != "header"]
        self.sections.append(PrivateSection(play))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        for section in self.sections:
            column.addWidget(section)

    def show_sheet(self, sheet: Sheet, editing: bool) -> None:
        for line in self._lines:
            line.setVisible(sheet.has(line.field))
            line.show_sheet(sheet)
        for section in self.sections:
            section.show_sheet(sheet, editing)


def _section(play: Play, sheet: Sheet, section: Section) -> SheetSection:
    if section.show in _LISTS:
        return _LISTS[section.show](play, section.title)
    return FieldsSection(play, section.title, [sheet.fields[key] for key in section.fields])


class SheetPanel(QFrame):
    chosen_by_key = Signal()
    """Something to roll was chosen without the mouse, so Roll should have the keyboard."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.form = load_form("sheet_panel", _Form, self)
        self.form.name.setMinimumWidth(60)
        self._bodies: dict[bool, _Body] = {}
        self._whose = ""
        self.dice_speed = 1.0
        """For the dice of a new character."""

    def bind(self, play: Play) -> None:
        form, self._play = self.form, play
        self.menu = CharacterMenu(self, play)
        form.name.textEdited.connect(
            lambda name: play.sheet.edit(tr("Rename"), merge=True, name=name)
        )
        form.name.editingFinished.connect(lambda: form.name.setCursorPosition(0))
        form.edit.toggled.connect(self._show)
        form.target.clicked.connect(
            lambda: play.setup.aim(self._whose if form.target.isChecked() else "")
        )
        form.more.clicked.connect(lambda: self.menu.show_more(form.more))
        form.badge.clicked.connect(lambda: self.menu.show_looks(form.badge))
        form.first_character.clicked.connect(self.new_character)
        # The setup follows every change to the table, and the sheet shows its odds too.
        play.setup.changed.connect(self._show)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._keep_focus_in_view)
        self._show()

    def new_character(self) -> None:
        from tableside.views.creation_dialog import CreationDialog

        CreationDialog(self, self._play, self.dice_speed).open()

    def new_npc(self) -> None:
        roster.add(self._play.table, roster.blank(self._play.table, tr("New NPC"), npc=True))
        self.form.edit.setChecked(True)
        self.form.name.setFocus()
        self.form.name.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < 22 * self.fontMetrics().height()
        self.form.badge.setVisible(not narrow)
        styles = Qt.ToolButtonStyle
        for button in (self.form.target, self.form.edit):
            button.setToolButtonStyle(
                styles.ToolButtonIconOnly if narrow else styles.ToolButtonTextBesideIcon
            )

    def _show(self) -> None:
        form, sheet = self.form, self._play.sheet.sheet
        form.scroll.setVisible(bool(sheet))
        form.empty.setVisible(not sheet)
        if not sheet:
            return
        character = sheet.character
        if character.id != self._whose:
            self._whose = character.id
            form.edit.setChecked(False)
        covered = self._play.table.numbers_are_secret(character)
        show_text(form.name, character.name)
        form.badge.show_character(character)
        form.target.setVisible(character.npc)
        form.target.setChecked(self._play.setup.chosen.target == character.id)
        form.cover.setVisible(covered)
        form.edit.setVisible(not covered)
        body = None if covered else self._body_for(sheet)
        for each in self._bodies.values():
            each.setVisible(each is body)
            each.subtitle.setVisible(each is body)
        if body:
            body.show_sheet(sheet, form.edit.isChecked())

    def _body_for(self, sheet: Sheet) -> _Body:
        body = self._bodies.get(sheet.character.npc)
        if body and body.rules is sheet.rules:
            return body
        if body:
            for old in (body, body.subtitle):
                old.hide()
                old.deleteLater()
        body = self._bodies[sheet.character.npc] = _Body(self._play, sheet)
        self.form.titles.addWidget(body.subtitle)
        self.form.body.addWidget(body)
        for section in body.sections:
            section.chosen.connect(self._chosen)
            section.edit_requested.connect(lambda: self.form.edit.setChecked(True))
        return body

    def _chosen(self) -> None:
        if isinstance(QApplication.focusWidget(), Tile):
            self.chosen_by_key.emit()

    def _keep_focus_in_view(self, old: QWidget | None, new: QWidget | None) -> None:
        if new and self.form.page.isAncestorOf(new):
            self.form.scroll.ensureWidgetVisible(new, 0, 8)
