"""One roll of a game, from its inputs and dice to its outcome; and the odds of each outcome.

Both go through `judge`, so the odds cannot disagree with the roll.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tableside.dice import Expression, FaceSource, Throw, Value, pool_cases, throw
from tableside.errors import InputError
from tableside.language import tr
from tableside.rules.game import Game
from tableside.rules.part import Formula
from tableside.rules.rolls import Flag, Outcome, Roll
from tableside.rules.scope import Scope, parsed

MOST_CASES = 60_000
"""The odds of a roll whose pools can fall in more ways than this are not worked out."""

Inputs = Mapping[str, int]
Odds = dict[str, Fraction]


class Result(NamedTuple):
    throws: dict[str, Throw]
    total: int
    outcome: Outcome
    flags: tuple[Flag, ...]
    scope: Scope
    """Every name of the roll, with the dice as they fell."""


def roll_scope(game: Game, roll: Roll, known: Mapping[str, Value]) -> Scope:
    return Scope(known, game.ruling_formulas | roll.values)


def pools(game: Game, roll: Roll, inputs: Inputs) -> dict[str, Expression]:
    """What is thrown for these inputs."""
    scope = roll_scope(game, roll, inputs)
    return {
        pool: parsed(next(case.roll for case in roll.cases(pool) if scope.holds(case.when)))
        for pool in roll.dice
    }


def judge(roll: Roll, scope: Scope) -> tuple[int, Outcome]:
    total = scope.number(roll.total)
    if roll.cap:
        total = min(total, scope.number(roll.cap))
    scope["total"] = total
    return total, next(outcome for outcome in roll.outcomes if scope.holds(outcome.when))


def resolve(game: Game, roll: Roll, inputs: Inputs, source: Callable[[str], FaceSource]) -> Result:
    """Throw each pool with the faces that `source` gives for it, and judge the result."""
    scope = roll_scope(game, roll, inputs)
    throws = {}
    for pool, expression in pools(game, roll, inputs).items():
        throws[pool] = throw(expression, scope, source(pool))
        scope[pool] = throws[pool].pool
    total, outcome = judge(roll, scope)
    flags = tuple(flag for flag in roll.flags if scope.holds(flag.when))
    return Result(throws, total, outcome, flags, scope)


def odds(game: Game, roll: Roll, inputs: Inputs) -> Odds:
    """The exact chance of every outcome, in the file's order."""
    return dict(_odds(game, roll.id, tuple(inputs.items())))


@lru_cache(maxsize=1024)
def _odds(game: Game, roll_id: str, inputs: tuple[tuple[str, int], ...]) -> Odds:
    roll = game.rolls[roll_id]
    weights = dict.fromkeys((outcome.id for outcome in roll.outcomes), 0)
    for _, outcome, weight in cases(game, roll, dict(inputs)):
        weights[outcome.id] += weight
    whole = sum(weights.values())
    return {outcome: Fraction(weight, whole) for outcome, weight in weights.items()}


def cases(game: Game, roll: Roll, inputs: Inputs) -> Iterator[tuple[int, Outcome, int]]:
    """Every way that the dice can fall: its total, its outcome and its weight."""
    formulas = game.ruling_formulas | roll.values
    used: list[Formula] = [roll.total, roll.cap, *formulas.values()]
    used += [outcome.when for outcome in roll.outcomes]
    inspected = {name for formula in used if formula for name in parsed(formula).inspected}
    before = Scope(inputs, formulas)
    ways = {
        pool: pool_cases(expression, before, faces=pool in inspected)
        for pool, expression in pools(game, roll, inputs).items()
    }
    if math.prod(map(len, ways.values())) > MOST_CASES:
        raise InputError(tr("This roll has too many dice to work out its odds."))
    for joint in itertools.product(*ways.values()):
        scope, weight = Scope(inputs, formulas), 1
        for pool, (fallen, count) in zip(ways, joint, strict=True):
            scope[pool] = fallen
            weight *= count
        yield *judge(roll, scope), weight
