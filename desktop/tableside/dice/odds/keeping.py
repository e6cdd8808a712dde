"""The sum of the dice that are kept, out of many alike."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import comb

from tableside.dice.odds.sums import Alike, sum_of
from tableside.dice.odds.weights import Key, Weights, add_into, negated, sparse, summed
from tableside.dice.odds.work import Work

# (score, weight) for each value of a die, from the first to be dropped to the first to be kept.
Ranked = list[tuple[int, int]]


def lowest(die: Ranked, count: int, keep: int, work: Work) -> Weights:
    return negated(
        highest([(-score, weight) for score, weight in reversed(die)], count, keep, work)
    )


def highest(die: Ranked, count: int, keep: int, work: Work, ceiling: int | None = None) -> Weights:
    """Condition on the lowest kept value, and on how many dice beat it.

    Totals above `ceiling` are left out; it needs scores that rise with the rank.
    """
    bits = sum(weight for _, weight in die).bit_length() * count
    if keep == 1:
        return _single(die, count, bits, work)
    if ceiling is None and keep > 12 * (count - keep + 2):
        return _dropping_few(die, count, keep, bits, work)
    # The values from `even` up are consecutive and equally likely, as on a plain die.
    even = len(die) - 1
    while even and die[even - 1] == (die[even][0] - 1, die[even][1]):
        even -= 1
    first_even = even - 1 if even and die[even - 1][0] < die[even][0] else even
    below = [0, *accumulate(weight for _, weight in die)]

    def ways(place: int) -> list[int]:
        work.spend(8 * keep, bits, count)
        return _ways(count, keep, below[place], die[place][1])

    result = _over_even_values(die, first_even, keep, ways, bits, work)
    for place in work.each(range(first_even)):
        score = die[place][0]
        room = None if ceiling is None else ceiling - keep * score
        if room is not None and room < 0:
            break
        above = _within(_excess(die[place + 1 :], score, work), room)
        part: Weights = {}
        for factor in work.each(ways(place)[::-1]):
            part = add_into(_within(summed(part, above, work), room), {0: factor})
        add_into(result, {excess + keep * score: weight for excess, weight in part.items()})
    return _within(result, ceiling)


def _excess(die: Ranked, score: int, work: Work) -> Weights:
    work.spend(2 * len(die))
    excess: Weights = {}
    for other, weight in die:
        excess[other - score] = excess.get(other - score, 0) + weight
    return excess


def _dropping_few(die: Ranked, count: int, keep: int, bits: int, work: Work) -> Weights:
    """A few plain sums for each value, where only a few dice are dropped.

    A value is the lowest kept if `keep` dice reach it, unless `keep` dice beat it.
    """
    result: Weights = {}
    below, dropped = 0, count - keep
    for place in work.each(range(len(die))):
        score, at = die[place]
        from_here, above = _excess(die[place:], score, work), _excess(die[place + 1 :], score, work)
        part: Weights = {}
        for lower in work.each(range(dropped + 1)):
            ways = comb(count, lower) * below**lower
            sums = [(from_here, count - lower, ways)]
            if above:
                ways = comb(count, lower) * (below + at) ** lower
                sums.append((above, count - lower, -ways))
            for each, number, factor in sums:
                weights = sum_of([Alike(each, number)], work)
                work.spend(4 * len(weights), bits, factor.bit_length())
                add_into(part, weights, factor)
        add_into(result, {excess + keep * score: weight for excess, weight in part.items()})
        below += at
    return {total: weight for total, weight in result.items() if weight}


def _within(weights: Weights, ceiling: int | None) -> Weights:
    if ceiling is None:
        return weights
    return {value: weight for value, weight in weights.items() if value <= ceiling}


def _single(die: Ranked, count: int, bits: int, work: Work) -> Weights:
    work.hold(len(die), bits)
    work.spend(5 * len(die), bits // 2, bits // 8)
    result: Weights = {}
    running = before = 0
    for place, (score, weight) in enumerate(die):
        running += weight
        up_to = running**count
        result[score] = result.get(score, 0) + up_to - before
        before = up_to
        if not place % 256:
            work.poll()
    return result


def _ways(count: int, keep: int, below: int, at: int) -> list[int]:
    """For each number of dice above a value, the ways for the rest to make it the lowest kept."""
    dropped = count - keep
    # `rest` counts the ways for `size` dice to be at or below the value, at most `dropped` below.
    rest, one_too_many = (below + at) ** dropped, below ** (dropped + 1)
    choices, ways = comb(count, dropped), []
    for size in range(dropped + 1, count + 1):
        rest = rest * (below + at) - one_too_many
        one_too_many = one_too_many * at * size // (size - dropped)
        choices = choices * (count - size + 1) // size
        ways.append(choices * rest)
    return ways[::-1]


def _over_even_values(
    die: Ranked, first: int, keep: int, ways: Callable[[int], list[int]], bits: int, work: Work
) -> Weights:
    """The cases in which the values above the lowest kept one form an even run.

    j dice on a run of r values are (1 − xʳ)ʲ/(1 − x)ʲ. The numerator has only j + 1 terms, and
    dividing by 1 − x is a running total, which Horner's rule shares among all the cases.
    """
    low, (top, weight) = die[first][0], die[-1]
    length = keep * (top - low) + 1
    work.hold(length, bits)
    work.spend(keep * length // 2 + (len(die) - first) * keep * (keep + 9), bits)
    cases = [
        (keep * (die[place][0] - low), len(die) - 1 - place, die[place][0], ways(place))
        for place in range(first, len(die))
    ]
    result = [0] * length
    for beating in range(keep - 1, -1, -1):
        result = list(accumulate(result))
        scale = weight**beating
        for start, run, score, factors in cases:
            work.poll()
            if not run:
                result[start] += 0 if beating else factors[0]
                continue
            term, least = factors[beating] * scale, start + beating * (top - run + 1 - score)
            for taken, place in enumerate(range(least, length, run)[: beating + 1], 1):
                result[place] += term
                term = term * (taken - beating - 1) // taken
    return sparse(result, keep * low)


def windowed(
    weights: Sequence[int],
    count: int,
    window: range,
    nothing: Key,
    extend: Callable[[dict[Key, int], int], dict[Key, int]],
    work: Work,
) -> dict[Key, int]:
    """Any run of places among sorted dice, by settling how many dice show each value in turn.

    `extend` adds one kept die, of the value at the given index, to a distribution.
    """
    result: dict[Key, int] = {}
    states: dict[int, dict[Key, int]] = {0: {nothing: 1}}
    higher = sum(weights)
    bits = higher.bit_length() * count
    for index in work.each(range(len(weights))):
        weight, following = weights[index], dict[int, dict[Key, int]]()
        higher -= weight
        for placed, kept in work.each(list(states.items())):
            left, ways, finished = count - placed, 1, 0
            work.spend(4 * left, bits, bits // 4)
            for shown in range(left + 1):
                if shown:
                    ways = ways * weight * (left - shown + 1) // shown
                    if placed + shown - 1 in window:
                        kept = extend(kept, index)
                if placed + shown >= window.stop:
                    finished += ways * higher ** (left - shown)
                elif higher:
                    work.spend(2 * len(kept) + 5, bits // 2, ways.bit_length())
                    add_into(following.setdefault(placed + shown, {}), kept, ways)
            work.spend(2 * len(kept), bits // 2, finished.bit_length())
            add_into(result, kept, finished)
        states = following
    return result
