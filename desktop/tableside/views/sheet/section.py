"""What the sections of a sheet share."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPushButton, QVBoxLayout, QWidget

from tableside.campaign.sheet import Sheet
from tableside.controllers.play import Play
from tableside.language import tr
from tableside.views.forms import load_form
from tableside.widgets.controls import restyle
from tableside.widgets.elided import ElidedLabel
from tableside.widgets.flow import Flow


class _Form:
    body: QVBoxLayout
    title: QLabel
    note: ElidedLabel
    add: QPushButton


class SheetSection(QWidget):
    """Made once for a game, and shown again for each character and each change."""

    chosen = Signal()
    """Something to roll was clicked."""
    edit_requested = Signal()

    def __init__(self, play: Play, title: str, add: str = "") -> None:
        super().__init__()
        self.play = play
        self.form = load_form("sheet_section", _Form, self)
        self.form.title.setText(title.upper())
        self.form.title.setVisible(bool(title))
        self.form.note.setVisible(bool(title))
        if add:
            self.form.add.setText(add)
            self.form.add.show()

    def add_flow(self, column_lines: float = 0) -> Flow:
        flow = Flow()
        if column_lines:
            flow.fit, flow.column_lines = "columns", column_lines
        self.form.body.addWidget(flow)
        return flow

    def choose(self, action_id: str, weapon: str = "") -> None:
        self.play.setup.choose_action(action_id, weapon)
        self.chosen.emit()

    def show_count(self, text: str, *, over: bool) -> None:
        self.form.note.setText(tr("{count}: too many", count=text) if over else text)
        restyle(self.form.note, "look", "error" if over else "muted")

    def show_sheet(self, sheet: Sheet, editing: bool) -> None:
        raise NotImplementedError
