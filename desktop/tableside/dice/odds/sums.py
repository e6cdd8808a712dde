"""The sum of many dice, by a recurrence that takes a few steps for each total.

As a polynomial, a die is N/D with very few terms in each: a d6 is x(1 − x⁶)/(1 − x). The sum is
then Q = Π Fᵉ over sparse factors F, so A·Q′ = B·Q with A = Π F and B = Σ e·F′·A/F. Comparing
coefficients gives each weight of Q from a few earlier ones.
"""

from typing import NamedTuple

from tableside.dice.odds.weights import Weights, add_into, product, sparse, summed, total_of
from tableside.dice.odds.work import TAIL, Work


class Alike(NamedTuple):
    """Some dice with the same odds. `cycle` is a likely denominator of an exploding die."""

    die: Weights
    number: int
    cycle: Weights | None = None


def sum_of(dice: list[Alike], work: Work, trim: bool = False) -> Weights:
    """With `trim`, stop where next to nothing is left, and give the rest to the last total."""
    if len(dice) == 1 and dice[0].number <= 2:
        die, number, _ = dice[0]
        if number < 2:
            return die if number else {0: 1}
        if len(die) <= 12:
            return summed(die, die, work)
    low = width = bits = likely_width = 0
    first = total = 1
    is_symmetric = not trim
    factors: list[tuple[Weights, int]] = []
    for die, number, cycle in dice:
        least, most, die_total = min(die), max(die), total_of(die)
        low += least * number
        width += (most - least) * number
        bits += die_total.bit_length() * number
        work.hold(most - least, bits)
        work.spend(8 * len(die))
        first *= die[least] ** number
        is_symmetric = is_symmetric and all(die.get(least + most - v) == w for v, w in die.items())
        factors += _factors({value - least: w for value, w in die.items()}, number, cycle)
        if trim:
            total *= die_total**number
            above = sum((value - least) * weight for value, weight in die.items())
            likely_width += 2 * above * number // die_total + 2 * (most - least)

    length = min(width, likely_width) if trim else width
    work.hold(length + 1, bits)
    lead, steps = _recurrence(factors, work)
    work.spend(
        (length // 2 if is_symmetric else length) * (2 * len(steps) + 4),
        bits // 2,
        lead.bit_length(),
    )

    weights = [first]
    left, negligible = total - first, total * sum(each.number for each in dice) // TAIL
    for place in range(1, (width // 2 if is_symmetric else width) + 1):
        weight = 0
        for back, fixed, sloped in steps:
            if back > place:
                break
            weight += (fixed - place * sloped) * weights[-back]
        weight //= place * lead
        weights.append(weight)
        if trim and (left := left - weight) <= negligible and weight:
            weights[-1] += left
            break
        if not place % 64:
            work.poll()
    if is_symmetric:
        weights += weights[: width + 1 - len(weights)][::-1]
    return sparse(weights, low)


def _factors(die: Weights, number: int, cycle: Weights | None) -> list[tuple[Weights, int]]:
    """The die to the power `number`, as the sparsest fraction that we can find."""
    factors = []
    for denominator in ({0: 1, 1: -1}, cycle):
        if denominator and len(denominator) < 20:
            numerator = product(die, denominator)
            if len(numerator) * len(denominator) <= len(die):
                die = numerator
                factors.append((denominator, -number))
    return [*factors, (die, number)]


def _recurrence(
    factors: list[tuple[Weights, int]], work: Work
) -> tuple[int, list[tuple[int, int, int]]]:
    """(lead, steps) such that k·lead·q[k] = Σ (fixed − k·sloped)·q[k − back]."""
    distinct: list[tuple[Weights, int]] = []
    for factor, power in factors:
        same = sum(other_power for other, other_power in distinct if other == factor)
        distinct = [each for each in distinct if each[0] != factor] + [(factor, power + same)]
    a: Weights = {0: 1}
    b: Weights = {}  # Held as x·B, so that its powers line up with those of A.
    for factor, power in distinct:
        work.spend(8 * len(a) * len(factor))
        slope = {place: power * place * weight for place, weight in factor.items()}
        a, b = product(a, factor), add_into(product(b, factor), product(a, slope))
    backs = sorted((a.keys() | b.keys()) - {0})
    return a[0], [(back, b.get(back, 0) + back * a.get(back, 0), a.get(back, 0)) for back in backs]
