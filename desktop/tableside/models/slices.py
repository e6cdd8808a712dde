"""Long work done a little at a time, so that the window stays live."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from tableside.campaign.record import Record
from tableside.errors import InputError
from tableside.models.table import Table

SLICE_SECONDS = 0.03
PAGE = 200


def latest_first(table: Table) -> Iterator[list[Record]]:
    """Every roll, a page at a time."""
    for last in range(table.last_roll, 0, -PAGE):
        yield table.records(max(1, last - PAGE + 1), last)[::-1]


class Slices(QObject):
    advanced = Signal()
    """After each slice, the last one too."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Iterator[None] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    @property
    def busy(self) -> bool:
        return self._steps is not None

    def start(self, steps: Iterator[None]) -> None:
        """In place of any work in hand. The first slice is done at once."""
        self._steps = steps
        self._timer.start(0)
        self._advance()

    def finish(self) -> None:
        while self.busy:
            self._advance()

    def stop(self) -> None:
        self._steps = None
        self._timer.stop()

    def _advance(self) -> None:
        until = monotonic() + SLICE_SECONDS
        try:
            for _ in self._steps or ():
                if monotonic() > until:
                    break
            else:
                self.stop()
        except InputError as error:
            self.stop()
            self.failed.emit(str(error))
        self.advanced.emit()
