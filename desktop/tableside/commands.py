"""What each command does, and how it answers."""

import json
import random
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tableside.campaign.record import Record
from tableside.campaign.rolling import roll_notation
from tableside.dice import DiceError, FaceSource, GivenFaces, RandomFaces, distribution, parse
from tableside.errors import InputError
from tableside.language import percent, plain_number
from tableside.rules.game import Game
from tableside.rules.inputs import find_roll, read_inputs
from tableside.rules.load import read_game
from tableside.rules.resolve import odds, resolve
from tableside.rules.rolls import Roll
from tableside.rules.working import spell_out
from tableside.storage import log_export
from tableside.storage.games import GameFolder
from tableside.storage.library import Library
from tableside.storage.places import Places
from tableside.storage.settings import load_settings


def roll(options: Namespace, places: Places) -> None:
    source = _faces(options)
    if options.game:
        game, rule, inputs = _game_roll(options, places)
        result = resolve(game, rule, inputs, lambda _: source)
        dice = [die for thrown in result.throws.values() for die in thrown.dice]
        answer = log_export.roll_json(result.total, result.outcome.id, dice)
        answer |= {"flags": [flag.id for flag in result.flags]} if rule.flags else {}
        words = ", ".join((result.outcome.name, *(flag.name for flag in result.flags)))
        working = spell_out(game, rule, result, {})
        dropped = ", ".join(die.marking for die in dice if not die.kept)
        text = f"{words}: {plain_number(result.total)}  ({working}"
        text += f"; dropped {dropped})" if dropped else ")"
    else:
        with _notation(options) as typed:
            record = roll_notation(parse(typed), None, source)
        answer = log_export.roll_json(record.total, None, record.dice)
        answer |= {"totals": record.totals} if record.totals else {}
        answer |= {"passed": record.outcome.tone.succeeds} if record.outcome else {}
        totals = ", ".join(map(plain_number, record.totals or [record.total]))
        text = f"{record.outcome.name}: " if record.outcome else ""
        text += f"{totals}  ({'; '.join((record.working, *record.remarks))})"
    if isinstance(source, GivenFaces):
        source.finish()
    print(json.dumps(answer) if options.json else text)


def show_odds(options: Namespace, places: Places) -> None:
    if options.game:
        game, rule, inputs = _game_roll(options, places)
        chances = odds(game, rule, inputs)
        if options.json:
            print(json.dumps({"outcomes": {key: str(each) for key, each in chances.items()}}))
            return
        for outcome in rule.outcomes:
            print(f"{outcome.name:<18}{percent(chances[outcome.id], 2):>8}  {chances[outcome.id]}")
        return
    with _notation(options) as typed:
        found = distribution(parse(typed), {})
    shares = {total: weight / found.denominator for total, weight in found.weights.items()}
    # An exact mean can run to thousands of digits.
    sys.set_int_max_str_digits(0)
    if options.json:
        answer = {"mean": str(found.mean), "min": found.min, "max": found.max}
        print(json.dumps(answer | {"distribution": shares}))
    elif found.is_test:
        print(f"Pass {percent(found.chance(1), 2)}, fail {percent(found.chance(0), 2)}")
    else:
        print(f"{_range(found.min, found.max)}, mean {float(found.mean):.10g}")
        for total, share in shares.items():
            print(f"{total:>8}{percent(share, 2):>9}")


def print_sheets(options: Namespace, places: Places) -> None:
    from tableside.printing.command import print_files

    if not options.files and not options.blank:
        raise InputError("Name a character file, or a game with --blank.")
    warning = print_files(
        options.files,
        options.output,
        games=GameFolder(places.games),
        blank=_game(options.blank, places) if options.blank else None,
        paper=options.paper or load_settings(places.settings).paper,
        pencil=options.pencil,
        rules_card=options.rules_card,
    )
    if warning:
        print(f"tableside: {warning}", file=sys.stderr)


def log(options: Namespace, places: Places) -> None:
    with _last_rolls(places) as records:
        if options.json:
            print(json.dumps(list(log_export.as_json(records, secrets=options.secrets))))
        elif options.csv:
            log_export.write_csv(sys.stdout, records, secrets=options.secrets)
        else:
            for line in log_export.as_lines(records, secrets=options.secrets):
                print(line)


def check(options: Namespace, places: Places) -> None:
    print(f"{_game(options.game, places).name}: no mistakes found.")


COMMANDS: dict[str, Callable[[Namespace, Places], None]] = {
    "roll": roll,
    "odds": show_odds,
    "print": print_sheets,
    "log": log,
    "check": check,
}


def _range(low: int | None, high: int | None) -> str:
    if low is None:
        return "Any total" if high is None else f"{high} or less"
    return f"{low} or more" if high is None else f"From {low} to {high}"


def _faces(options: Namespace) -> FaceSource:
    if options.dice is not None:
        return GivenFaces(re.findall(r"[^,;\s]+", options.dice))
    return RandomFaces(
        random.SystemRandom() if options.seed is None else random.Random(options.seed)
    )


def _game(name: str, places: Places) -> Game:
    text = GameFolder(places.games).text_of(name)
    try:
        return read_game(text)
    except InputError as error:
        raise InputError(f"{name} has mistakes.\n{error}") from None


def _game_roll(options: Namespace, places: Places) -> tuple[Game, Roll, dict[str, int]]:
    game = _game(options.game, places)
    rule = find_roll(game, options.words[0])
    return game, rule, read_inputs(game, rule, options.words[1:])


@contextmanager
def _notation(options: Namespace) -> Iterator[str]:
    """The notation as typed. A refusal of it gains its place and its fixes."""
    typed = " ".join(options.words)
    try:
        yield typed
    except DiceError as error:
        message = str(error)
        if error.span and error.span[0] < len(typed):
            message += f" (at character {error.span[0] + 1})"
        if error.fixes:
            message += (
                " Try " + " or ".join(f"{fix.text} ({fix.label})" for fix in error.fixes) + "."
            )
        raise InputError(message) from None


@contextmanager
def _last_rolls(places: Places) -> Iterator[Iterator[Record]]:
    if not places.library.exists():
        yield iter(())
        return
    with closing(Library(places.library)) as library:
        yield (each for last in library.campaigns()[:1] for each in library.rolls(last.id))
