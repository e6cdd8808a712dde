"""Walks a syntax tree to the odds of its total."""

import math
from collections.abc import Callable
from fractions import Fraction

from tableside.dice.expression import Expression
from tableside.dice.odds.groups import group_odds
from tableside.dice.odds.outcome import FAR, Odds, certain, changed, combined, either
from tableside.dice.odds.terms import plain_odds, term_odds
from tableside.dice.odds.walk import Walk
from tableside.dice.odds.weights import Weights, total_of
from tableside.dice.odds.work import Work
from tableside.dice.syntax import (
    KEEPS,
    Chain,
    Dice,
    Group,
    Node,
    children,
    unwrapped,
)
from tableside.dice.term import Keep, fixed_term, kept_window, term_of
from tableside.dice.values import Exact, Names


def totals_of(
    expression: Expression, names: Names, cancelled: Callable[[], bool] | None
) -> tuple[Weights, int, Fraction, int | None, int | None]:
    """The weights in ascending order, their sum, the mean, and the least and greatest totals."""
    work = Work(cancelled)
    work.poll()
    odds = changed(_Totals(names, work).of(expression.tree), "floor", work)
    weights, totals = odds.whole, sorted(odds.whole)
    work.poll()
    if totals != list(weights):
        weights = {total: weights[total] for total in totals}
    low, high = map(math.floor, odds.ends()) if odds.beyond else (totals[0], totals[-1])
    return (
        weights,
        total_of(weights),
        Fraction(odds.mean),
        None if low <= -FAR else low,
        None if high >= FAR else high,
    )


class _Totals(Walk[Odds]):
    def _certain(self, value: Exact) -> Odds:
        return certain(value)

    def _changed(self, found: Odds, function: str) -> Odds:
        return changed(found, function, self._work)

    def _combined(self, sign: str, left: Odds, right: Node) -> Odds:
        return combined(sign, left, self.of(right), right.span, self._work)

    def _group(self, node: Group, keeps: list[Keep]) -> Odds:
        members = [self.of(member) for member in node.members]
        return group_odds(members, kept_window(keeps, len(members)), node.span, self._work)

    def _chain(self, node: Chain) -> Odds:
        is_sum = node.operator in ("+", "-")
        links = [("+", node.first), *node.links]
        # Big plain terms share one recurrence, which is far cheaper than adding their odds.
        plain = {}
        for place, (sign, operand) in enumerate(links if is_sum else ()):
            dice = unwrapped(operand)
            if isinstance(dice, Dice) and dice.count and not dice.modifiers:
                term = fixed_term(dice, self._value)
                if term and term.count > 2:
                    plain[place] = (1 if sign == "+" else -1, term)
        if not plain:
            return super()._chain(node)
        rest = (link for place, link in enumerate(links) if place not in plain)
        return self._linked(plain_odds(list(plain.values()), self._work), rest)

    def _logic(self, node: Chain) -> Odds:
        is_or = node.operator == "or"
        undecided = total = 1
        for operand in children(node):
            weights = self.of(operand).exact
            false, size = weights.get(0, 0), total_of(weights)
            undecided *= false if is_or else size - false
            total *= size
            if not undecided:
                break
        true = total - undecided if is_or else undecided
        passes = {outcome: weight for outcome, weight in enumerate((total - true, true)) if weight}
        return Odds(passes, Fraction(true, total))

    def _branched(self, condition: Odds, then: Node, otherwise: Node) -> Odds:
        false = condition.exact.get(0, 0)
        shares = (then, total_of(condition.exact) - false), (otherwise, false)
        return either([(self.of(side), share) for side, share in shares if share], self._work)

    def _dice(self, node: Dice) -> Odds:
        work = self._work
        if term := fixed_term(node, self._value):
            return term_odds(term, work)

        def given(count: int, sides: int) -> Odds:
            work.spend(300)
            return term_odds(term_of(node, count, sides, self._value), work)

        counts = changed(self.of(node.count), "floor", work) if node.count else certain(1)
        sizes = changed(self.of(node.sides), "floor", work) if node.sides else certain(3)
        work.hold_cases(len(counts.weights) * len(sizes.weights))
        cases = sorted(
            ((count, size) for count in counts.whole for size in sizes.whole), reverse=True
        )
        term_of(node, *cases[-1], self._value)
        result = either(
            ((given(n, s), counts.whole[n] * sizes.whole[s]) for n, s in work.each(cases)), work
        )
        (count, size), more, bigger = cases[0], FAR in counts.beyond, FAR in sizes.beyond
        if (more or bigger) and len(cases) > 1:
            # An exploding count or size: whichever end still moves at the last case has no bound.
            last, before = given(count, size).ends(), given(count - more, size - bigger).ends()
            moving = [
                far
                for far, a, b in zip((-FAR, FAR), last, before, strict=True)
                if (a - b) * far > 0
            ]
            result = result._replace(beyond=(*result.beyond, *moving))
        if more and len(sizes.weights) == 1 and not any(m.word in KEEPS for m in node.modifiers):
            result = result._replace(mean=counts.mean * given(1, size).mean)
        return result
