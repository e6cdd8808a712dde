"""A named number on a card, to step or type."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from tableside.campaign.sheet import Tally
from tableside.language import tr
from tableside.widgets.controls import icon_button, label, name_it
from tableside.widgets.stepper import Stepper


class Counter(QFrame):
    changed = Signal(str, int)
    """Its key, and the new value."""
    edit_requested = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.key = ""
        self.setProperty("look", "card")
        self.stepper = Stepper()
        self._name, self._out_of, self._alert = label(), label(look="muted"), label(look="error")
        self._edit = icon_button("edit")
        self._row = row = QHBoxLayout(self)
        row.setContentsMargins(12, 4, 4, 4)
        row.setSpacing(4)
        row.addWidget(self._name, 1)
        for part in (self._alert, self.stepper, self._out_of, self._edit):
            row.addWidget(part, 0, Qt.AlignmentFlag.AlignVCenter)
        self._out_of.setContentsMargins(0, 0, 6, 0)
        self.stepper.changed.connect(lambda value: self.changed.emit(self.key, value))
        self._edit.clicked.connect(lambda: self.edit_requested.emit(self.key))

    def set_slim(self) -> None:
        """As tall as a button, to stand in a row of them."""
        self._row.setContentsMargins(10, 1, 1, 1)
        self._row.setSpacing(0)

    def show_tally(self, tally: Tally, *, editable: bool = False) -> None:
        """`editable` offers to rename or remove it."""
        self.key = tally.key
        self._name.setText(tally.name if len(tally.name) <= 24 else tally.name[:23] + "…")
        self.stepper.describe(tally.name, tally.least, tally.most, sign=tally.signed)
        self.stepper.set_value(tally.value)
        self._out_of.setText(tr("of {most}", most=tally.out_of))
        self._out_of.setVisible(bool(tally.out_of))
        self._alert.setText(tally.alert)
        self._alert.setVisible(bool(tally.alert))
        self._edit.setVisible(editable)
        name_it(self._edit, tr("Edit {name}", name=tally.name))
