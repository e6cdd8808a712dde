"""The odds of keeping or dropping among whole expressions."""

from bisect import insort
from functools import reduce

from tableside.dice.errors import Span
from tableside.dice.odds.outcome import Odds, certain, combined, odds_of
from tableside.dice.odds.weights import mapped, paired
from tableside.dice.odds.work import Work
from tableside.dice.values import Exact, bounded

# The values whose fate is still open, in ascending order, and the sum of those surely kept.
State = tuple[tuple[Exact, ...], Exact]


def group_odds(members: list[Odds], window: range, span: Span, work: Work) -> Odds:
    count, kept = len(members), len(window)
    at_an_end = window.start == 0 or window.stop == count
    if not kept:
        return certain(0)
    if kept == count or (kept == 1 and at_an_end):
        sign = "+" if kept == count else "min" if window.start == 0 else "max"
        return reduce(lambda left, right: combined(sign, left, right, span, work), members)

    # Remember whichever are fewer: the values that may be kept, or those that may be dropped.
    holds_kept = at_an_end and kept <= count - kept
    room = kept if holds_kept else count - kept

    def add(state: State, value: Exact) -> State:
        held, total = list(state[0]), state[1]
        insort(held, value)
        if len(held) > room:
            if holds_kept:
                held.pop(0 if window.start else -1)
            else:
                total += held.pop(window.start)
        return tuple(held), total

    states: dict[State, int] = {((), 0): 1}
    for member in work.each(members):
        states = paired(states, member.exact, add, work, 4 * member.steps())
    weights = mapped(states, lambda state: bounded(sum(state[0]) if holds_kept else state[1], span))
    beyond: list[Exact] = []
    if any(member.beyond for member in members):
        for ends in zip(*(member.ends() for member in members), strict=True):
            beyond.append(sum(sorted(ends)[window.start : window.stop]))
    return odds_of(weights, work, beyond)
