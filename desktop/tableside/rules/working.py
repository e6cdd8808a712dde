"""A roll's sum, spelt out: `d20 13 + Clever 6 − Difficult 4`."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tableside.dice import Expression, Throw, evaluate
from tableside.dice.syntax import Inspect
from tableside.language import plain_number, tr
from tableside.rules.game import Game
from tableside.rules.resolve import Result, reached
from tableside.rules.rolls import Input, Roll
from tableside.rules.scope import parsed
from tableside.rules.spelling import title_of

Share = tuple[str, int]
"""A label, and what it adds."""


def spell_out(game: Game, roll: Roll, result: Result, shares: Mapping[str, Sequence[Share]]) -> str:
    """`shares` splits an input into named parts, such as the effects in a modifier."""
    terms: list[Share] = []
    told = {term.text.strip().lower() for _, term in parsed(roll.total).terms()} & {*result.throws}
    for sign, term in parsed(roll.total).terms():
        value = math.floor(evaluate(term, result.scope))
        name = term.text.strip().lower()
        if name in result.throws:
            terms.append((_dice_label(result.throws[name]), sign * value))
        elif name in shares:
            terms += [(label, sign * part) for label, part in shares[name] if part]
        elif value or not terms:
            terms.append((_label(game, roll, result, term), sign * value))
    text = _joined(terms)
    if roll.cap and sum(value for _, value in terms) > result.total:
        text = tr("{sum}, at most {cap}", sum=text, cap=result.total)
    summed = reached(game, roll, [roll.total])
    rest = {pool: each for pool, each in result.throws.items() if each.dice and pool not in told}
    if read := [each for pool, each in rest.items() if pool in summed]:
        faces = "; ".join(f"{_dice_label(each)}: {_faces(each)}" for each in read)
        text = tr("{sum}, from {dice}", sum=text, dice=faces)
    if others := [_faces(each) for pool, each in rest.items() if pool not in summed]:
        text = tr("{sum} against {dice}", sum=text, dice=", ".join(others))
    values = (f"{title_of(key)} {plain_number(result.scope.number(key))}" for key in roll.tells)
    return " · ".join((text, *values))


def input_label(game: Game, given: Input, value: int) -> str:
    """The name of the step or choice at this value, or else of the input."""
    named = given.ladder and given.kind != "attribute"
    step = game.ladders[given.ladder].step(value) if named else ""
    return step or next((each.name for each in given.choices if each.value == value), given.name)


def _label(game: Game, roll: Roll, result: Result, term: Expression) -> str:
    if term.inspected:
        return title_of(term.tree.function) if isinstance(term.tree, Inspect) else tr("Dice")
    if thrown := [pool for pool in result.throws if pool in term.names]:
        return _dice_label(result.throws[thrown[0]]) if len(thrown) == 1 else tr("Dice")
    for given in roll.inputs.values():
        if given.id in term.names:
            return input_label(game, given, result.scope.number(given.id))
    name = min(term.names, default="")
    return roll.second_chances[name].name if name in roll.second_chances else title_of(name)


def _dice_label(thrown: Throw) -> str:
    kinds = Counter(die.kind.label for die in thrown.dice if die.kept and not die.wave)
    kinds = kinds or Counter(die.kind.label for die in thrown.dice if die.kept)
    return "+".join(f"{count if count > 1 else ''}{kind}" for kind, count in kinds.items())


def _faces(thrown: Throw) -> str:
    return ", ".join(plain_number(die.face) for die in thrown.dice if die.kept)


def _joined(terms: Iterable[Share]) -> str:
    text = ""
    for label, value in terms:
        if text:
            text += f" {'−' if value < 0 else '+'} " + f"{label} {abs(value)}".strip()
        else:
            text = f"{label} {plain_number(value)}".strip()
    return text or "0"
