"""Words and fixes for text that the parser cannot go on with."""

import re

from tableside.dice.errors import DiceError, Fix, Span
from tableside.dice.scanner import DIGITS, INSPECTIONS, Scanner
from tableside.language import tr

_OTHER_SPELLINGS = {"e": "!", "mi": "min", "ma": "max"}


def missing_operand(scanner: Scanner) -> DiceError:
    span = scanner.next_span()
    text = scanner.typed(span)
    if scanner.is_done:
        return DiceError(tr("Something is missing after “{text}”.", text=text), span)
    if command := re.match(r"\s*[/!](?:roll|r)\s+", scanner.plain[:-1]):
        return DiceError(
            tr("Type just the dice, without a command."),
            command.span(),
            (scanner.fix(tr("Leave the command out"), command.span(), ""),),
        )
    return DiceError(tr("Dice, a number or a name should come before “{text}”.", text=text), span)


def left_over(scanner: Scanner) -> DiceError:
    span, gap = scanner.next_span(), (scanner.end, scanner.at)
    text, word = scanner.typed(span), scanner.word()
    follows_digit = scanner.plain[scanner.at - 1] in DIGITS
    if follows_digit and re.fullmatch("[o0-9]+", word):
        return DiceError(
            tr("That is the letter O, not a zero."),
            span,
            (scanner.fix(tr("Use a zero"), span, word.replace("o", "0")),),
        )
    if scanner.next in ")}]":
        return DiceError(tr("This “{text}” closes nothing.", text=text), span)
    if follows_digit and (other := re.match("(e|mi|ma)(?:[0-9]|$)", word)):
        ours, letters = _OTHER_SPELLINGS[other[1]], (scanner.at, scanner.at + other.end(1))
        return DiceError(
            tr("“{text}” has no meaning here.", text=text),
            span,
            (scanner.fix(tr("Write “{ours}” instead", ours=ours), letters, ours),),
        )
    if (word and follows_digit) or not (word or scanner.at_number() or scanner.next in "(@{"):
        return DiceError(tr("“{text}” has no meaning here.", text=text), span)
    fixes: tuple[Fix, ...] = (scanner.fix(tr("Add it"), gap, "+"),)
    if scanner.next == "(":
        fixes += (scanner.fix(tr("Multiply"), gap, "*"),)
    elif word:
        fixes += (scanner.fix(tr("Make it a comment"), gap, " # "),)
    return DiceError(tr("A sign such as + is missing before “{text}”.", text=text), span, fixes)


def unclosed(scanner: Scanner, opening: int, bracket: str) -> DiceError:
    end = len(scanner.text) if bracket == "]" else scanner.end
    return DiceError(
        tr("This “{text}” is never closed.", text=scanner.text[opening]),
        (opening, opening + 1),
        (scanner.fix(tr("Close it at the end"), (end, end), bracket),),
    )


def misused(function: str, span: Span) -> DiceError:
    if function in INSPECTIONS:
        example = "count(pool >= 5)" if function == "count" else f"{function}(pool)"
        message = tr(
            "“{function}” takes the name of a game’s pool, as in {example}.",
            function=function,
            example=example,
        )
    else:
        examples = {"if": "if(level > 4, 2, 1)", "min": "min(d6, 4)", "max": "max(d6, 2)"}
        message = tr(
            "Write “{function}” like this: {example}.",
            function=function,
            example=examples.get(function, f"{function}(d6 / 2)"),
        )
    return DiceError(message, span)
