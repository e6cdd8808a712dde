"""Every set of kept values that a term can end with. Slow, but it follows any modifiers."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import comb

from tableside.dice.odds.keeping import windowed
from tableside.dice.odds.single import SingleDie, adds_dice, split
from tableside.dice.odds.weights import Weights, mapped, mixed, paired, reduced
from tableside.dice.odds.work import Work
from tableside.dice.term import Clamp, Explode, Keep, Reroll, Step, Term, kept_window

Faces = tuple[int, ...]
Multisets = dict[Faces, int]


def multisets_of(term: Term, work: Work) -> Multisets:
    die, steps = SingleDie(term, work), term.steps
    if not term.count:
        return {(): 1}
    if steps and isinstance(first := steps[0], Explode) and not first.same_die:
        done, states = 1, _exploded(die, first, steps[1:], work)
    else:
        alone = _run_length(steps, 0, keeps=False)
        done = _run_length(steps, alone, keeps=True)
        window = kept_window([step for step in steps[:done] if isinstance(step, Keep)], term.count)
        states = _alike(reduced(die.values(die.fresh, steps[:alone])), term.count, window, work)
    for place in range(done, len(steps)):
        step = steps[place]
        work.spend(len(states) * (5 + term.count))
        if isinstance(step, Keep):
            states = mapped(states, partial(_kept, step))
        elif isinstance(step, Clamp):
            states = mapped(states, partial(_clamped, step))
        else:
            states = mixed(_rolled_again(states, die, step, steps[place + 1 :], work), work)
            work.hold_cases(len(states))
    return states


def _run_length(steps: Sequence[Step], start: int, keeps: bool) -> int:
    """Where a run of keeping steps ends, or a run of steps that act on each die alone."""
    for place in range(start, len(steps)):
        if isinstance(steps[place], Keep) != keeps or adds_dice(steps[place]):
            return place
    return len(steps)


def _kept(step: Keep, faces: Faces) -> Faces:
    window = step.window(len(faces))
    return faces[window.start : window.stop]


def _clamped(step: Clamp, faces: Faces) -> Faces:
    return tuple(map(step, faces))


def _alike(die: Weights, count: int, window: range, work: Work) -> Multisets:
    if not window:
        return {(): 1}
    # The smaller of the two bounds keeps `comb` itself quick.
    work.hold_cases(comb(len(die) + len(window) - 1, min(len(window), len(die) - 1, 30)))
    values = sorted(die)

    def extend(kept: Multisets, index: int) -> Multisets:
        work.spend(len(kept) * (2 + len(window) // 20))
        value = (values[index],)
        return {faces + value: weight for faces, weight in kept.items()}

    nothing: Faces = ()
    return windowed([die[value] for value in values], count, window, nothing, extend, work)


def _next_cut(later: Sequence[Step]) -> Keep | None:
    """A coming `kh` or `kl` can be applied early to any part of the dice, to save cases."""
    if later and isinstance(step := later[0], Keep) and step.word in ("kh", "kl"):
        return step
    return None


def _together(left: Multisets, right: Multisets, cut: Keep | None, work: Work) -> Multisets:
    def join(first: Faces, second: Faces) -> Faces:
        faces = tuple(sorted(first + second))
        return _kept(cut, faces) if cut else faces

    longest = max(map(len, left), default=0) + max(map(len, right), default=0)
    return paired(left, right, join, work, 12 + longest // 3)


def _exploded(die: SingleDie, step: Explode, later: Sequence[Step], work: Work) -> Multisets:
    """Each die ends in one face that stops, after some number that explode."""
    cut, count = _next_cut(later), die.term.count

    def alike(weights: Weights, number: int) -> Multisets:
        return _alike(weights, number, cut.window(number) if cut else range(number), work)

    going, stopping = split(die.fresh, step.on)
    stops, counts = alike(stopping, count), die.explosion_counts(step.on)
    exploded = mixed(((alike(going, n), counts[n]) for n in work.each(list(counts)[::-1])), work)
    if cut is None:
        work.hold_cases(len(exploded) * len(stops))
    return _together(exploded, stops, cut, work)


def _rolled_again(
    states: Multisets, die: SingleDie, step: Reroll | Explode, later: Sequence[Step], work: Work
) -> Iterator[tuple[Multisets, int]]:
    add = partial(_together, cut=_next_cut(later), work=work)
    nothing: Faces = ()
    chain: Multisets = {}
    if adds_dice(step):
        going, stopping = (mapped(part, _alone) for part in split(die.fresh, step.on))
        chain = die.chain(going, stopping, nothing, add)
    becomes: dict[Faces, Multisets] = {nothing: {nothing: 1}}
    for faces, weight in work.each(list(states.items())):
        matching = tuple([face for face in faces if face in step.on])
        for size, face in enumerate(matching, 1):
            if matching[:size] not in becomes:
                one = (
                    add({(face,): 1}, chain)
                    if chain
                    else mapped(die.values({face: 1}, [step]), _alone)
                )
                becomes[matching[:size]] = add(becomes[matching[: size - 1]], one)
        others = tuple([face for face in faces if face not in step.on])
        work.spend(40 + 3 * len(faces))
        yield add({others: 1}, becomes[matching]), weight


def _alone(face: int) -> Faces:
    return (face,)
