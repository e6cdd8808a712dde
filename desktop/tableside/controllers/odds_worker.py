"""Works out odds off the interface thread, for one question at a time."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from tableside.dice import Abandoned
from tableside.errors import InputError

Answer = TypeVar("Answer")
Cancelled = Callable[[], bool]

# Most answers take less than this, and showing them with the question avoids a flicker.
_GLANCE_SECONDS = 0.004
_POLL_MS = 15
# Each call from Qt into Python waits this long for a busy thread to yield, and one key press makes
# dozens. At Python's usual 5 ms, typing would lag.
_SWITCH_SECONDS = 0.0001


class OddsWorker(QObject):
    """The thread never touches Qt, so its asker can be deleted at any moment."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._thread: threading.Thread | None = None
        self._reply: list[Callable[[], object]] = []
        self._wanted: set[object] = set()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._collect)
        wanted = self._wanted
        self.destroyed.connect(lambda: wanted.clear())

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def ask(
        self,
        work: Callable[[Cancelled], Answer],
        answered: Callable[[Answer], object],
        refused: Callable[[str], object],
    ) -> None:
        """Abandons the question before. The two callbacks run on the interface thread."""
        self.abandon()
        question, wanted, reply = object(), self._wanted, self._reply
        wanted.add(question)

        def cancelled() -> bool:
            return question not in wanted or not threading.main_thread().is_alive()

        def run() -> None:
            with suppress(Abandoned):
                try:
                    reply.append(partial(answered, work(cancelled)))
                except InputError as error:
                    reply.append(partial(refused, str(error)))

        self._thread = threading.Thread(target=run, name="odds")
        self._thread.start()
        self._thread.join(_GLANCE_SECONDS)
        self._timer.start(_POLL_MS)
        self._collect()

    def abandon(self) -> None:
        self._wanted.clear()
        self._timer.stop()
        self._thread, self._reply = None, []

    def _collect(self) -> None:
        if self._thread and not self._thread.is_alive():
            reply = self._reply
            self.abandon()
            for deliver in reply:
                deliver()
