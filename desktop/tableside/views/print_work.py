"""Does a long piece of printing in slices, so that the window answers and it can be cancelled."""

from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer, QObject, QTimer, Signal

from tableside.errors import InputError
from tableside.printing.job import Steps

# Long enough that a party's pages are done in one slice, and no progress bar flickers.
_SLICE_MS = 80


class Work(QObject):
    progressed = Signal(float)
    stopped = Signal()
    """Done, refused or cancelled."""
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: tuple[Steps, Callable[[], object]] | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._slice)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(self, steps: Steps, then: Callable[[], object]) -> None:
        self.cancel()
        self._running = steps, then
        self._slice()

    def cancel(self) -> None:
        if self._running:
            (steps, _), self._running = self._running, None
            self._timer.stop()
            steps.close()
            self.stopped.emit()

    def _slice(self) -> None:
        if not self._running:
            return
        (steps, then), deadline = self._running, QDeadlineTimer(_SLICE_MS)
        try:
            for share in steps:
                if share < 1 and deadline.hasExpired():
                    self._timer.start(0)
                    self.progressed.emit(share)
                    return
        except InputError as error:
            self.cancel()
            self.refused.emit(str(error))
            return
        self.cancel()
        then()
