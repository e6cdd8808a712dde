"""Shares the height of the window between the tray, the outcome, the roll panel and the log."""

from PySide6.QtCore import QEvent, QRect, Signal
from PySide6.QtWidgets import QWidget

_GAP = 8


class DiceColumn(QWidget):
    """The panel always has all the room that it asks for; a layout would squeeze it.

    The tray's size depends on the window alone, or the dice would jump as the outcome appears.
    Lengths are in lines of text, so that larger text gets the short arrangement sooner.
    """

    shortened = Signal(bool)
    """Whether the tray and the outcome now stand side by side."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._short = False
        self._parts: tuple[QWidget, QWidget, QWidget, QWidget] | None = None

    def hold(self, tray: QWidget, outcome: QWidget, panel: QWidget, log: QWidget) -> None:
        self._parts = tray, outcome, panel, log

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        if not self._parts:
            return
        tray, outcome, panel, log = self._parts
        line, width, height = self.fontMetrics().height(), self.width(), self.height()
        lines, for_panel = height / line, panel.heightForWidth(width)
        above = height - for_panel - _GAP
        if self._short != (lines < 27):
            self._short = not self._short
            self.shortened.emit(self._short)
        if self._short:
            wide = round(min(above, line * (5.8 + max(0, lines - 21))))
            tray.setGeometry(0, 0, wide, above)
            outcome.setGeometry(wide + _GAP, 0, width - wide - _GAP, above)
        else:
            logged = lines >= 31
            for_tray = round(
                line * (min(lines * 0.33, (lines - 21) * 0.68) if logged else lines - 20.5)
            )
            left = above - for_tray - _GAP
            for_outcome = min(left, outcome.heightForWidth(width)) if logged else left
            tray.setGeometry(0, 0, width, for_tray)
            outcome.setGeometry(0, for_tray + _GAP, width, for_outcome)
            above = outcome.geometry().bottom() + 1
        panel.setGeometry(0, above + _GAP, width, for_panel)
        rest = QRect(0, above + for_panel + 2 * _GAP, width, height - above - for_panel - 2 * _GAP)
        log.setVisible(rest.height() >= 1.9 * line)
        log.setGeometry(rest)
