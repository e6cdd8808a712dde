"""The odds of one dice term, by the quickest method that its modifiers allow."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from tableside.dice.odds.keeping import Ranked, highest, lowest, windowed
from tableside.dice.odds.multisets import multisets_of
from tableside.dice.odds.outcome import FAR, Odds, mean_of
from tableside.dice.odds.single import SingleDie, adds_dice, split
from tableside.dice.odds.sums import Alike, sum_of
from tableside.dice.odds.weights import Weights, mapped, mixed, reduced, summed, total_of
from tableside.dice.odds.work import Work
from tableside.dice.term import Clamp, Explode, Keep, Match, Reroll, Step, Term, kept_window


def plain_odds(terms: Sequence[tuple[int, Term]], work: Work) -> Odds:
    """The signed sum of terms that have no modifiers."""
    dice, doubled = [], 0
    for sign, term in terms:
        work.hold(term.count * (term.kind.sides - 1), 0)
        faces, die = term.kind.faces, SingleDie(term, work).fresh
        dice.append(Alike(die if sign > 0 else {-face: 1 for face in reversed(faces)}, term.count))
        doubled += sign * term.count * (faces[0] + faces[-1])
    return Odds(sum_of(dice, work), Fraction(doubled, 2))


def term_odds(term: Term, work: Work) -> Odds:
    if not term.steps and term.success is None:
        return plain_odds([(1, term)], work)
    if not term.count:
        return Odds({0: 1}, 0)
    return _TermOdds(term, work).odds()


def _keeps(steps: Sequence[Step]) -> list[Keep]:
    return [step for step in steps if isinstance(step, Keep)]


def _without_keeps(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not isinstance(step, Keep)]


class _TermOdds:
    def __init__(self, term: Term, work: Work) -> None:
        work.spend(300 + 40 * term.kind.sides)
        self._term = term
        self._work = work
        self._die = SingleDie(term, work)
        self._explosion: Explode | None = None
        self._before = self._after = term.steps
        for place, step in enumerate(term.steps):
            if isinstance(step, Explode):
                self._explosion = step
                self._before, self._after = term.steps[:place], term.steps[place + 1 :]
        self._beyond = self._extremes(self._explosion) if self._explosion else ()
        self._only_rises = self._beyond != () and min(self._beyond) >= FAR

    def odds(self) -> Odds:
        term, die = self._term, self._die
        mean = self._exploding_mean(self._explosion) if self._explosion else None
        if _keeps(term.steps):
            weights = self._with_keeps()
            self._work.spend(3 * len(weights))
            return Odds(weights, mean_of(weights) if mean is None else mean, True, self._beyond)
        one = reduced(die.scores(die.fresh, term.steps))
        weights = sum_of([Alike(one, term.count, self._cycle())], self._work, self._only_rises)
        return Odds(
            weights, term.count * mean_of(one) if mean is None else mean, True, self._beyond
        )

    def _cycle(self) -> Weights | None:
        """An exploding die is a geometric series, with this denominator."""
        if not self._explosion or self._after:
            return None
        going = split(self._die.fresh, self._explosion.on)[0]
        going = going if self._explosion.same_die else self._die.scores(going, ())
        if not going or min(going) < 1:
            return None
        return {0: self._term.kind.sides} | {value: -weight for value, weight in going.items()}

    def _exploding_mean(self, step: Explode) -> Fraction | None:
        """Without the explosions, plus a whole chain for each die that explodes."""
        term, die = self._term, self._die
        if _keeps(self._after) or (step.same_die and (self._after or term.success is not None)):
            return None
        unexploded = replace(term, steps=self._before + self._after)
        exploding = replace(term, steps=self._before, success=step.on, failure=Match())
        stops = term.kind.sides - step.on.count(term.kind.faces)
        chain = mean_of(die.scores(die.fresh, self._after)) * Fraction(term.kind.sides, stops)
        return self._mean(unexploded) + self._mean(exploding) * chain

    def _mean(self, term: Term) -> Fraction:
        if _keeps(term.steps):
            return Fraction(term_odds(term, self._work).mean)
        die = SingleDie(term, self._work)
        return term.count * mean_of(die.scores(die.fresh, term.steps))

    def _extremes(self, step: Explode) -> tuple[int, ...]:
        """The totals that an endless run of explosions heads for."""
        term, die, after = self._term, self._die, self._after
        going = split(die.fresh, step.on)[0]
        values = die.values(die.fresh, _without_keeps(self._before))
        if not kept_window(_keeps(self._before), term.count) or not split(values, step.on)[0]:
            return ()
        if not step.same_die:
            if any(keep.word in ("kh", "kl") for keep in _keeps(after)):
                return ()
            scores = die.scores(going, _without_keeps(after))
            return tuple({FAR if score > 0 else -FAR for score in scores if score})
        ends = {FAR if face > 0 else -FAR for face in going if face}
        for later in after:
            if isinstance(later, Clamp):
                ends = set(map(later, ends))
            elif isinstance(later, Reroll):
                ends = {end for end in ends if end not in later.on}
        kept = len(kept_window(_keeps(term.steps), term.count))
        return tuple(term.score(end) * kept for end in ends)

    def _with_keeps(self) -> Weights:
        term, die, steps = self._term, self._die, self._term.steps
        places = [place for place, step in enumerate(steps) if isinstance(step, Keep)]
        early, keeps = _without_keeps(steps[: places[-1]]), _keeps(steps)
        later = steps[places[-1] + 1 :]
        # A clamp keeps the dice in order, so it makes no difference which side of a keep it is on.
        if all(isinstance(step, Keep | Clamp) for step in steps[places[0] : places[-1]]):
            if not any(map(adds_dice, early)):
                values = reduced(die.values(die.fresh, early))
                return self._kept(values, term.count, kept_window(keeps, term.count), later)
            if self._explosion and early == [self._explosion] and places[0]:
                going, stopping = split(die.fresh, self._explosion.on)
                if not going or min(going) > max(stopping) or max(going) < min(stopping):
                    return self._kept_after_exploding(self._explosion.on, keeps, later)
        states = multisets_of(term, self._work)
        self._work.spend(len(states) * (5 + 2 * term.count))
        return mapped(states, lambda faces: sum(map(term.score, faces)))

    def _kept_after_exploding(self, on: Match, keeps: list[Keep], later: Sequence[Step]) -> Weights:
        """Given how many explode, the dice are two sets of known size, one above the other."""
        count, work = self._term.count, self._work
        going, stopping = split(self._die.fresh, on)

        def given(exploded: int) -> Weights:
            sets = [(stopping, count), (going, exploded)]
            if going and max(going) < min(stopping):
                sets.reverse()
            (low, lows), (high, highs) = sets
            window = kept_window(keeps, count + exploded)
            lower = range(min(window.start, lows), min(window.stop, lows))
            upper = range(max(window.start - lows, 0), max(window.stop - lows, 0))
            return summed(
                self._kept(low, lows, lower, later), self._kept(high, highs, upper, later), work
            )

        counts = self._die.explosion_counts(on)
        return mixed(((given(n), counts[n]) for n in work.each(list(counts)[::-1])), work)

    def _kept(self, values: Weights, count: int, window: range, later: Sequence[Step]) -> Weights:
        """The total of a window of sorted dice, after each has gone through the later steps."""
        die, work = self._die, self._work
        if not window:
            return {0: 1}
        if len(window) == count:
            return sum_of([Alike(reduced(die.scores(values, later)), count)], work)
        work.spend(5 * len(values))
        ranked = sorted(values.items())
        at_an_end = window.start == 0 or window.stop == count
        if at_an_end and len(window) == 1:
            return die.scores(
                (lowest if window.start == 0 else highest)(ranked, count, 1, work), later
            )
        if at_an_end and all(isinstance(step, Clamp) for step in later):
            if later or self._term.success is not None:
                ranked = self._scored(ranked, later)
            if window.start == 0:
                return lowest(ranked, count, len(window), work)
            if self._only_rises and ranked[0][0] > 0 and not any(map(adds_dice, self._term.steps)):
                return self._highest_unbounded(ranked, len(window))
            return highest(ranked, count, len(window), work)
        scores = [die.scores({value: 1}, later) for value, _ in work.each(ranked)]
        weights = [weight for _, weight in ranked]
        return windowed(
            weights, count, window, 0, lambda kept, at: summed(kept, scores[at], work), work
        )

    def _scored(self, ranked: Ranked, later: Sequence[Step]) -> Ranked:
        """Neighbours with the same score can be taken as one value."""
        self._work.spend(20 * len(ranked))
        scored: Ranked = []
        for value, weight in ranked:
            [score] = self._die.scores({value: 1}, later)
            if scored and scored[-1][0] == score:
                weight += scored.pop()[1]
            scored.append((score, weight))
        return scored

    def _highest_unbounded(self, ranked: Ranked, keep: int) -> Weights:
        """The kept dice can't beat the sum of all, so they can stop where that sum stops."""
        count, die = self._term.count, dict(ranked)
        ceiling = max(sum_of([Alike(die, count)], self._work, trim=True))
        weights = highest(ranked, count, keep, self._work, ceiling)
        weights[max(weights)] += total_of(die) ** count - total_of(weights)
        return weights
