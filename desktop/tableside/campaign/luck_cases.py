"""Every way that a game's roll can fall, with its total as well as its outcome."""

import itertools
import math
from collections.abc import Callable, Iterator

from tableside.dice import Abandoned, TooCostly, pool_cases
from tableside.language import tr
from tableside.rules.game import Game
from tableside.rules.resolve import MOST_CASES, Inputs, judge, pools, roll_scope
from tableside.rules.rolls import Outcome, Roll
from tableside.rules.scope import parsed


def cases(
    game: Game, roll: Roll, inputs: Inputs, cancelled: Callable[[], bool]
) -> Iterator[tuple[int, Outcome, int]]:
    """Each total, outcome and weight. Raises TooCostly, or Abandoned once `cancelled` is true."""
    used = [roll.total, roll.cap, *game.ruling_formulas.values(), *roll.values.values()]
    used += [outcome.when for outcome in roll.outcomes]
    inspected = {name for formula in used if formula for name in parsed(formula).inspected}
    before = roll_scope(game, roll, inputs)
    ways = {
        pool: pool_cases(expression, before, faces=pool in inspected)
        for pool, expression in pools(game, roll, inputs).items()
    }
    if math.prod(map(len, ways.values())) > MOST_CASES:
        raise TooCostly(tr("This roll has too many dice to work out its odds."))
    for joint in itertools.product(*ways.values()):
        if cancelled():
            raise Abandoned
        scope, weight = roll_scope(game, roll, inputs), 1
        for pool, (fallen, count) in zip(ways, joint, strict=True):
            scope[pool] = fallen
            weight *= count
        yield *judge(roll, scope), weight
