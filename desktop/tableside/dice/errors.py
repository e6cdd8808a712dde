"""The refusals of the dice language, with the place they point at and their fixes."""

from typing import NamedTuple

from tableside.errors import InputError

Span = tuple[int, int]


class Fix(NamedTuple):
    """A one-click correction. `text` is the whole corrected expression."""

    label: str
    text: str


class DiceError(InputError):
    """Notation or a face was refused. `span` holds offsets into the text as typed."""

    def __init__(self, message: str, span: Span | None = None, fixes: tuple[Fix, ...] = ()) -> None:
        super().__init__(message)
        self.span = span
        self.fixes = fixes


class TooCostly(DiceError):
    """The odds would take too long to work out. The dice can still be rolled."""


class Abandoned(Exception):
    """The caller no longer wants the odds."""
