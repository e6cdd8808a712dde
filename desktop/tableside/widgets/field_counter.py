"""A counter for a field of a sheet, which may move by more than one, as die sizes do."""

from PySide6.QtWidgets import QWidget

from tableside.campaign.sheet import Tally
from tableside.rules.part import LARGEST
from tableside.widgets.counter import Counter


class FieldCounter(Counter):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tally, self._by = Tally("", "", 0), 1
        for button, sign in ((self.stepper.minus, -1), (self.stepper.plus, 1)):
            button.clicked.disconnect()
            button.clicked.connect(lambda _=False, sign=sign: self._step(sign))

    def show_field(self, tally: Tally, by: int) -> None:
        self._tally, self._by = tally, by
        self.show_tally(tally)

    def _step(self, sign: int) -> None:
        was, tally = self.stepper.value, self._tally
        value = was + sign * self._by
        if sign > 0:
            value = max(was, min(value, LARGEST if tally.most is None else tally.most))
        else:
            value = min(was, max(value, -LARGEST if tally.least is None else tally.least))
        if value != was:
            self.stepper.set_value(value)
            self.changed.emit(self.key, value)
