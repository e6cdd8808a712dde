"""Counts the work that odds take, so that they can be refused or abandoned."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from tableside.dice.errors import Abandoned, TooCostly
from tableside.language import tr

# A step is one multiply-and-add of small numbers in a Python loop: about 0.1 µs.
MAX_STEPS = 30_000_000
MAX_TOTALS = 1_000_000
MAX_BITS = 1_000_000_000
MAX_CASES = 250_000

# Each exploding die may leave out 1/TAIL of the probability, twice over, so that the 1,000 dice
# of one expression together leave out under 1e-12.
TAIL = 3 * 10**15

Item = TypeVar("Item")


def _too_costly() -> TooCostly:
    return TooCostly(tr("These odds would take too long to work out. You can still roll."))


class Work:
    def __init__(self, cancelled: Callable[[], bool] | None) -> None:
        self._cancelled = cancelled
        self._spent = 0

    def poll(self) -> None:
        if self._cancelled is not None and self._cancelled():
            raise Abandoned

    def spend(self, steps: int, bits: int = 0, times_bits: int = 0) -> None:
        """Pay beforehand for steps that multiply numbers of `bits` by numbers of `times_bits`."""
        self._spent += steps + steps * bits * (times_bits + 60) // 60_000
        if self._spent > MAX_STEPS:
            raise _too_costly()
        self.poll()

    def hold(self, totals: int, bits: int) -> None:
        if totals > MAX_TOTALS or totals * bits > MAX_BITS:
            raise _too_costly()

    def hold_cases(self, cases: int) -> None:
        """Cases come in no order, and sorting more of them would stall the window."""
        if cases > MAX_CASES:
            raise _too_costly()

    def each(self, items: Sequence[Item]) -> Iterator[Item]:
        """Go through items, giving up as soon as those so far show that the rest cost too much."""
        start = self._spent
        for done, item in enumerate(items, 1):
            self.poll()
            yield item
            # A third, because the heaviest items may have come first.
            ahead = (self._spent - start) * (len(items) - done) // (3 * done)
            if self._spent + ahead > MAX_STEPS:
                raise _too_costly()
