"""A section of the game's own fields."""

from itertools import groupby

from tableside.campaign.sheet import Sheet, Tally
from tableside.controllers.play import Play
from tableside.language import tr
from tableside.rules.fields import Field
from tableside.views.sheet.section import SheetSection
from tableside.views.sheet.texts import FieldView, ListField, NotesField, TextField
from tableside.widgets.counter import Counter
from tableside.widgets.flow import Flow
from tableside.widgets.tiles import NumberTile


class FieldsSection(SheetSection):
    def __init__(self, play: Play, title: str, fields: list[Field]) -> None:
        super().__init__(play, title)
        self._fields = fields
        self._numbers: list[tuple[list[Field], Flow, Flow]] = []
        self._texts: list[FieldView] = []
        for numeric, run in groupby(fields, key=lambda field: field.numeric):
            if numeric:
                self._numbers.append((list(run), self.add_flow(6.6), self.add_flow(9.6)))
                continue
            for field in run:
                kind = {"notes": NotesField, "list": ListField}.get(field.kind, TextField)
                self._texts.append(kind(play.sheet, field, labelled=field.name != title))
                self.form.body.addWidget(self._texts[-1])

    def show_sheet(self, sheet: Sheet, editing: bool) -> None:
        for fields, tiles, steppers in self._numbers:
            stepped = [f for f in fields if not f.formula and (editing or f.kind == "counter")]
            self._show_tiles(sheet, [field for field in fields if field not in stepped], tiles)
            steppers.setVisible(bool(stepped))
            for counter, field in zip(
                steppers.hold(len(stepped), Counter, self._make_counter), stepped, strict=True
            ):
                counter.show_tally(tally_of(sheet, field))
        for text in self._texts:
            text.show_sheet(sheet)
        for field in self._fields:
            if field.kind == "list" and (limit := sheet.limit(field)) is not None:
                used = sum(1 for entry in sheet.entries(field) if entry.name.strip())
                self.show_count(tr("{used} of {most}", used=used, most=limit), over=used > limit)

    def _show_tiles(self, sheet: Sheet, fields: list[Field], flow: Flow) -> None:
        plan = self.play.setup.plan
        chosen = plan.attempt.attribute if plan and not sheet.character.npc else ""
        flow.setVisible(bool(fields))
        for tile, field in zip(
            flow.hold(len(fields), NumberTile, self._make_tile), fields, strict=True
        ):
            faint = field.kind == "attribute" and sheet.numbers[field.id] == 0
            tile.setProperty("field", field.id)
            tile.show_number(field.name, sheet.shown(field), sheet.step(field), faint=faint)
            tile.setChecked(field.id == chosen)

    def _make_tile(self, index: int) -> NumberTile:
        tile = NumberTile()
        tile.clicked.connect(lambda: self._click(tile.property("field")))
        tile.double_clicked.connect(self.edit_requested)
        return tile

    def _make_counter(self, index: int) -> Counter:
        counter = Counter()
        counter.changed.connect(self._set)
        return counter

    def _click(self, key: str) -> None:
        sheet = self.play.sheet.sheet
        if sheet and not sheet.character.npc and key in sheet.game.attributes:
            self.play.setup.choose_attribute(key)
            self.chosen.emit()
        else:
            self.edit_requested.emit()

    def _set(self, key: str, value: int) -> None:
        self.play.sheet.set_field(key, value)


def tally_of(sheet: Sheet, field: Field) -> Tally:
    """Any numeric field, as a stepper wants it."""
    sign = field.signed or field.kind == "attribute"
    plain = Tally(
        field.id, field.name, sheet.numbers[field.id], field.least, field.most, signed=sign
    )
    return sheet.tallies.get(field.id, plain)
