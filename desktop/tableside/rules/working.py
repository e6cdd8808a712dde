"""A roll's sum, spelt out: `d20 13 + Clever 6 − Difficult 4`."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tableside.dice import Expression, Throw, evaluate
from tableside.language import plain_number, tr
from tableside.rules.game import Game
from tableside.rules.resolve import Result
from tableside.rules.rolls import Input, Roll
from tableside.rules.scope import parsed
from tableside.rules.spelling import title_of

Share = tuple[str, int]
"""A label, and what it adds."""


def spell_out(game: Game, roll: Roll, result: Result, shares: Mapping[str, Sequence[Share]]) -> str:
    """`shares` splits an input into named parts, such as the effects in a modifier."""
    terms: list[Share] = []
    summed = parsed(roll.total)
    for sign, term in summed.terms():
        value = math.floor(evaluate(term, result.scope))
        name = term.text.strip().lower()
        if name in result.throws:
            terms.append((_dice_label(result.throws[name]), sign * value))
        elif name in shares:
            terms += [(label, sign * part) for label, part in shares[name] if part]
        elif value or name in roll.values:
            terms.append((_label(game, roll, result, term), sign * value))
    text = _joined(terms)
    if roll.cap and sum(value for _, value in terms) > result.total:
        text = tr("{sum}, at most {cap}", sum=text, cap=result.total)
    others = [
        ", ".join(plain_number(die.face) for die in thrown.dice if die.kept)
        for pool, thrown in result.throws.items()
        if pool not in _reached(roll, summed) and thrown.dice
    ]
    return tr("{sum} against {dice}", sum=text, dice=", ".join(others)) if others else text


def input_label(game: Game, given: Input, value: int) -> str:
    """The name of the step or choice at this value, or else of the input."""
    named = given.ladder and given.kind != "attribute"
    step = game.ladders[given.ladder].step(value) if named else ""
    return step or next((each.name for each in given.choices if each.value == value), given.name)


def _label(game: Game, roll: Roll, result: Result, term: Expression) -> str:
    if thrown := [pool for pool in result.throws if pool in term.names]:
        return _dice_label(result.throws[thrown[0]]) if len(thrown) == 1 else tr("Dice")
    for given in roll.inputs.values():
        if given.id in term.names:
            return input_label(game, given, result.scope.number(given.id))
    return title_of(min(term.names, default=""))


def _dice_label(thrown: Throw) -> str:
    kinds = Counter(die.kind.label for die in thrown.dice if die.kept and not die.wave)
    kinds = kinds or Counter(die.kind.label for die in thrown.dice if die.kept)
    return "+".join(f"{count if count > 1 else ''}{kind}" for kind, count in kinds.items())


def _reached(roll: Roll, expression: Expression) -> set[str]:
    """Every name that the expression uses, directly or through the roll's values."""
    names, waiting = set(), list(expression.names)
    while waiting:
        name = waiting.pop()
        if name not in names and name in roll.values:
            waiting += parsed(roll.values[name]).names
        names.add(name)
    return names


def _joined(terms: Iterable[Share]) -> str:
    text = ""
    for label, value in terms:
        if text:
            text += f" {'−' if value < 0 else '+'} " + f"{label} {abs(value)}".strip()
        else:
            text = f"{label} {plain_number(value)}".strip()
    return text or "0"
