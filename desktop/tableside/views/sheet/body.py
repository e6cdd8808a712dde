"""The sections for one sort of sheet, in its game's order."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tableside.campaign.sheet import Sheet, sections_of
from tableside.controllers.play import Play
from tableside.rules.fields import Section, SheetRules
from tableside.views.sheet.actions import ActionsSection, SkillsSection
from tableside.views.sheet.counters import CountersSection
from tableside.views.sheet.effects import EffectsSection
from tableside.views.sheet.fields import FieldsSection
from tableside.views.sheet.gear import GearSection
from tableside.views.sheet.private import PrivateSection
from tableside.views.sheet.section import SheetSection
from tableside.views.sheet.texts import TextField

_LISTS = {
    "actions": ActionsSection,
    "skills": SkillsSection,
    "effects": EffectsSection,
    "gear": GearSection,
}


class SheetBody(QWidget):
    def __init__(self, play: Play, sheet: Sheet, parent: QWidget) -> None:
        super().__init__(parent)
        self.rules: SheetRules = sheet.rules
        sections = sections_of(sheet.game, npc=sheet.character.npc)
        head = [
            sheet.fields[key] for each in sections if each.show == "header" for key in each.fields
        ]
        self.subtitle = QWidget(parent)
        """The lines of text that go under the name."""
        self._lines = [
            TextField(play.sheet, f, labelled=True, inline=True) for f in head if not f.numeric
        ]
        row = QHBoxLayout(self.subtitle)
        row.setContentsMargins(0, 0, 0, 0)
        for line in self._lines:
            row.addWidget(line)
        self.sections = [
            CountersSection(play, [field for field in head if field.numeric], self),
            *(self._section(play, sheet, each) for each in sections if each.show != "header"),
            PrivateSection(play, self),
        ]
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

    def _section(self, play: Play, sheet: Sheet, section: Section) -> SheetSection:
        if section.show in _LISTS:
            return _LISTS[section.show](play, section.title, self)
        fields = [sheet.fields[key] for key in section.fields]
        return FieldsSection(play, section.title, fields, self)
