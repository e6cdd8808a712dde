"""Puts work off until a window has been seen."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget


class FirstSight(QObject):
    passed = Signal()
    """Sent once: just after the first paint, or before a key that comes sooner is looked at."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._soon = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self._pass)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self._soon.start()
        elif event.type() == QEvent.Type.ShortcutOverride:
            self._pass()
        return False

    def _pass(self) -> None:
        self._soon.stop()
        self._window.removeEventFilter(self)
        self.passed.emit()
