"""The counters at the head of a sheet: the game's, then the player's own."""

from PySide6.QtWidgets import QWidget

from tableside.campaign.sheet import Sheet
from tableside.controllers.play import Play
from tableside.rules.fields import Field
from tableside.views.sheet.numbers import tally_of
from tableside.views.sheet.section import SheetSection
from tableside.widgets.counter import Counter


class CountersSection(SheetSection):
    def __init__(self, play: Play, fields: list[Field], parent: QWidget) -> None:
        super().__init__(play, "", parent)
        self._fields = fields
        self._flow = self.add_flow()

    def show_sheet(self, sheet: Sheet, editing: bool) -> None:
        tallies = [tally_of(sheet, field) for field in self._fields if sheet.has(field)]
        tallies += [sheet.tallies[own.id] for own in sheet.character.counters]
        self.setVisible(bool(tallies))
        for counter, tally in zip(
            self._flow.hold(len(tallies), Counter, self._make), tallies, strict=True
        ):
            field = sheet.fields.get(tally.key)
            counter.show_tally(tally, editable=editing and not field)
            counter.stepper.setEnabled(not (field and field.formula))

    def _make(self, index: int) -> Counter:
        counter = Counter()
        counter.changed.connect(self.play.sheet.set_count)
        counter.edit_requested.connect(self._edit)
        return counter

    def _edit(self, key: str) -> None:
        from tableside.views.sheet.counter_dialog import CounterDialog

        CounterDialog(self, self.play.sheet, key).open()
