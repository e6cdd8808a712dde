"""The odds of one die through rerolls, clamps and explosions.

Each step scales the sum of the weights by a fixed factor, whatever it is given, so the parts of a
die can go through separately and be added up afterwards.
"""

import math
from collections.abc import Callable, Sequence

from tableside.dice.limits import MAX_DICE
from tableside.dice.odds.weights import Key, Weights, add_into, mapped, scaled, summed, total_of
from tableside.dice.odds.work import TAIL, Work
from tableside.dice.term import Clamp, Explode, Keep, Match, Reroll, Step, Term


def adds_dice(step: Step) -> bool:
    return isinstance(step, Explode) and not step.same_die


def split(weights: Weights, on: Match) -> tuple[Weights, Weights]:
    """The values that match, and the others."""
    matching = {value: weight for value, weight in weights.items() if value in on}
    return matching, {value: weight for value, weight in weights.items() if value not in matching}


class SingleDie:
    def __init__(self, term: Term, work: Work) -> None:
        work.spend(term.kind.sides)
        faces = term.kind.faces
        self.term = term
        self.fresh = dict.fromkeys(faces[:10_000], 1)
        # One call for a million faces would hold up the window's thread.
        for face in faces[10_000:]:
            self.fresh[face] = 1
        self._work = work

    def values(self, weights: Weights, steps: Sequence[Step]) -> Weights:
        """The die's value after steps that neither keep dice nor add any."""
        for step in steps:
            self._work.spend(6 * len(weights))
            if isinstance(step, Clamp):
                weights = mapped(weights, step)
            elif isinstance(step, Reroll):
                self._work.spend(6 * len(self.fresh))
                fresh = self.fresh if step.once else split(self.fresh, step.on)[1]
                matching, others = split(weights, step.on)
                weights = add_into(scaled(others, len(fresh)), fresh, total_of(matching))
            elif isinstance(step, Explode):
                weights = self._exploded(weights, step.on, lambda part: part)
        return weights

    def scores(self, weights: Weights, steps: Sequence[Step]) -> Weights:
        """What the die, with any that it explodes into, adds to the total. No step may keep."""
        for place, step in enumerate(steps):
            if isinstance(step, Explode) and not step.same_die:
                before, later = self.values(weights, steps[:place]), steps[place + 1 :]
                return self._exploded(before, step.on, lambda part: self.scores(part, later))  # noqa: B023
        weights = self.values(weights, steps)
        if self.term.success is None:
            return weights
        self._work.spend(5 * len(weights))
        return mapped(weights, self.term.score)

    def chain(
        self,
        going: dict[Key, int],
        stopping: dict[Key, int],
        nothing: Key,
        add: Callable[[dict[Key, int], dict[Key, int]], dict[Key, int]],
    ) -> dict[Key, int]:
        """The extra dice after one explosion. Past the depth that matters, the chain just stops."""
        stops = total_of(stopping)
        sides = stops + total_of(going)
        depth = self.least_depth()
        if going:
            depth = max(depth, math.ceil(math.log(TAIL) / math.log(sides / (sides - stops))) - 1)
        run, factor = {nothing: 1}, stops
        for _ in self._work.each(range(depth if going else 0)):
            run = add(run, going)
            run[nothing] = run.get(nothing, 0) + factor
            factor *= sides
        return add(run, stopping)

    def least_depth(self) -> int:
        """Enough explosions to fill every kept place, so that the greatest total is reached."""
        steps = self.term.steps
        if not any(map(adds_dice, steps)):
            return 0
        return min(sum(step.amount for step in steps if isinstance(step, Keep)), MAX_DICE)

    def _exploded(
        self, weights: Weights, on: Match, finish: Callable[[Weights], Weights]
    ) -> Weights:
        def add(left: Weights, right: Weights) -> Weights:
            return summed(left, right, self._work)

        self._work.spend(4 * (len(self.fresh) + len(weights)))
        going, stopping = split(self.fresh, on)
        chain = self.chain(finish(going), finish(stopping), 0, add)
        matching, others = split(weights, on)
        return add_into(scaled(finish(others), total_of(chain)), add(finish(matching), chain))

    def explosion_counts(self, on: Match) -> Weights:
        """How many dice explode in all, when `!` is the term's first step."""
        count, sides = self.term.count, self.term.kind.sides
        going = on.count(self.term.kind.faces)
        ways, least = [(sides - going) ** count], self.least_depth()
        total = sides**count
        left = total - ways[0]
        while left and (left * TAIL > total * count or len(ways) <= least):
            self._work.spend(10, total.bit_length())
            ways.append(ways[-1] * going * (count + len(ways) - 1) // len(ways))
            total *= sides
            left = left * sides - ways[-1]
        self._work.spend(len(ways), total.bit_length(), total.bit_length() // 4)
        ways[-1] += left
        return {
            number: ways[number] * sides ** (len(ways) - 1 - number) for number in range(len(ways))
        }
