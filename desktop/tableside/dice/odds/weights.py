"""Ways to combine independent distributions."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import accumulate
from typing import TypeVar

from tableside.dice.odds.work import Work

Weights = dict[int, int]
Key = TypeVar("Key", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)
Result = TypeVar("Result", bound=Hashable)


def total_of(weights: Mapping[Key, int]) -> int:
    if len(weights) < 2_000:
        return sum(weights.values())
    # A generator lets other threads run.
    return sum(weight for weight in weights.values())


def bits_of(weights: Mapping[Key, int]) -> int:
    return total_of(weights).bit_length()


def mapped(weights: Mapping[Key, int], change: Callable[[Key], Result]) -> dict[Result, int]:
    result: dict[Result, int] = {}
    for key, weight in weights.items():
        new = change(key)
        result[new] = result.get(new, 0) + weight
    return result


def negated(weights: Weights) -> Weights:
    return {-value: weight for value, weight in reversed(weights.items())}


def scaled(weights: Mapping[Key, int], factor: int) -> dict[Key, int]:
    return {key: weight * factor for key, weight in weights.items()}


def reduced(weights: Weights) -> Weights:
    common = 0
    for weight in weights.values():
        if (common := math.gcd(common, weight)) == 1:
            return weights
    return {value: weight // common for value, weight in weights.items()}


def add_into(target: dict[Key, int], weights: Mapping[Key, int], factor: int = 1) -> dict[Key, int]:
    if factor:
        for key, weight in weights.items():
            target[key] = target.get(key, 0) + weight * factor
    return target


def mixed(parts: Iterable[tuple[Mapping[Key, int], int]], work: Work) -> dict[Key, int]:
    """One of several distributions, each chosen with its own weight."""
    result: dict[Key, int] = {}
    common = 1
    for weights, share in parts:
        total = total_of(weights)
        if common % total:
            factor = total // math.gcd(common, total)
            common *= factor
            work.spend(len(result), common.bit_length(), factor.bit_length())
            result = scaled(result, factor)
        factor = share * (common // total)
        work.spend(2 * len(weights) + 10, total.bit_length(), factor.bit_length())
        work.hold(len(add_into(result, weights, factor)), common.bit_length())
    return result


def paired(
    left: Mapping[Key, int],
    right: Mapping[Other, int],
    join: Callable[[Key, Other], Result],
    work: Work,
    steps_a_pair: int = 3,
) -> dict[Result, int]:
    """`join` of every pair of outcomes."""
    work.spend(len(left) * len(right) * steps_a_pair, bits_of(left), bits_of(right) // steps_a_pair)
    result: dict[Result, int] = {}
    for first, weight in left.items():
        for second, other in right.items():
            key = join(first, second)
            result[key] = result.get(key, 0) + weight * other
        work.hold_cases(len(result))
        work.poll()
    return result


def product(left: Weights, right: Weights) -> Weights:
    """The product of two sparse polynomials, whose coefficients may be negative."""
    result: Weights = {}
    for first, weight in left.items():
        for second, other in right.items():
            result[first + second] = result.get(first + second, 0) + weight * other
    return {power: weight for power, weight in result.items() if weight}


def summed(left: Weights, right: Weights, work: Work) -> Weights:
    """The sum of two independent totals."""
    if len(right) > len(left):
        left, right = right, left
    if len(right) == 1:
        [(shift, factor)] = right.items()
        work.spend(len(left))
        return {value + shift: weight * factor for value, weight in left.items()}
    pairs = len(left) * len(right)
    if pairs < 150:
        work.spend(2 * pairs + 10)
        return product(left, right)
    low, right_low = min(left), min(right)
    width = max(left) - low + 1
    length = width + max(right) - right_low
    if width > 4 * len(left) or length > 4 * pairs:
        return paired(left, right, int.__add__, work)
    bits, right_bits = bits_of(left), bits_of(right)
    work.hold(length, bits + right_bits)
    # A run of equal weights is just two steps of a running total.
    steps = product(right, {0: 1, 1: -1})
    by_steps = len(steps) + 1 < len(right)
    rows = steps if by_steps else right
    work.spend(width * len(rows) + 3 * length, bits, right_bits)
    dense = [left.get(value, 0) for value in range(low, low + width)]
    result = [0] * (length + 1)
    for value, factor in rows.items():
        work.poll()
        row = slice(value - right_low, value - right_low + width)
        result[row] = [old + factor * new for old, new in zip(result[row], dense, strict=True)]
    return sparse(accumulate(result) if by_steps else result, low + right_low)


def sparse(weights: Iterable[int], low: int) -> Weights:
    return {value: weight for value, weight in enumerate(weights, low) if weight}
