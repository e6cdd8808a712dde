"""The odds of an expression, as callers see them. The work is in `odds`, loaded on first use."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import msgspec

from tableside.dice.expression import Expression
from tableside.dice.syntax import is_test
from tableside.dice.values import Names


class Distribution(msgspec.Struct, frozen=True, dict=True):
    """The chance of a total is its weight over `denominator`. Totals are in ascending order.

    With explosions the weights stop where under 1e-12 is left; they still sum to `denominator`.
    """

    weights: dict[int, int]
    denominator: int
    mean: Fraction
    min: int | None
    max: int | None
    is_test: bool

    @cached_property
    def spread(self) -> float:
        """The standard deviation."""
        mean, denominator = float(self.mean), self.denominator
        return math.sqrt(
            sum(
                (total - mean) ** 2 * (weight / denominator)
                for total, weight in self.weights.items()
            )
        )

    def chance(self, value: int) -> Fraction:
        return Fraction(self.weights.get(value, 0), self.denominator)

    def at_least(self, value: int) -> Fraction:
        totals, below = self._running
        return Fraction(self.denominator - below[bisect_left(totals, value)], self.denominator)

    def at_most(self, value: int) -> Fraction:
        totals, below = self._running
        return Fraction(below[bisect_right(totals, value)], self.denominator)

    @cached_property
    def _running(self) -> tuple[list[int], list[int]]:
        below = [0]
        for weight in self.weights.values():
            below.append(below[-1] + weight)
        return list(self.weights), below


def distribution(
    expression: Expression, names: Names, cancelled: Callable[[], bool] | None = None
) -> Distribution:
    """The odds of one repetition. Raises TooCostly, or Abandoned once `cancelled` is true."""
    from tableside.dice.odds.totals import totals_of

    expression.check(names)
    return Distribution(*totals_of(expression, names, cancelled), is_test(expression.tree))
