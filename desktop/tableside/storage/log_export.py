"""The log as JSON, CSV or lines of text. Secrets stay out unless they are asked for."""

import csv
from collections.abc import Iterable, Iterator
from typing import TextIO

from tableside.campaign.amending import revealed
from tableside.campaign.record import Record
from tableside.campaign.shown import Shown, show
from tableside.dice import Die
from tableside.language import tr


def roll_json(total: int | None, outcome: str | None, dice: Iterable[Die]) -> dict[str, object]:
    faces = [
        {"sides": die.sides, "face": die.face, "kept": die.kept}
        | ({"fate": True} if die.fate else {})
        for die in dice
    ]
    return {"total": total, "outcome": outcome, "dice": faces}


def visible(records: Iterable[Record], *, secrets: bool) -> Iterator[tuple[Record, Shown]]:
    for record in records:
        if seen := show(revealed(record) if secrets else record, to_players=not secrets):
            yield record, seen


def as_json(records: Iterable[Record], *, secrets: bool) -> Iterator[dict[str, object]]:
    for record, seen in visible(records, secrets=secrets):
        outcome = record.outcome.id if record.outcome and not record.notation else None
        yield roll_json(None if seen.concealed else record.total, outcome, record.dice) | {
            "time": record.time,
            "character": record.who,
            "roll": record.title,
            "target": record.target_name,
            "working": seen.working,
            "verdict": record.verdict,
            "real_dice": record.real_dice,
            "void": record.void,
            "history": seen.history,
            "note": record.note,
        }


def as_lines(records: Iterable[Record], *, secrets: bool) -> Iterator[str]:
    for record, seen in visible(records, secrets=secrets):
        result = " ".join(filter(None, (seen.outcome, seen.total)))
        yield f"{record.time[:16].replace('T', ' ')}  {seen.heading}: {result}  ({seen.working})"


def write_csv(file: TextIO, records: Iterable[Record], *, secrets: bool) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(
        (
            *(tr("Time"), tr("Character"), tr("Roll"), tr("Target"), tr("Outcome"), tr("Total")),
            *(tr("Dice"), tr("Sum"), tr("Verdict"), tr("History"), tr("Note")),
        )
    )
    for record, seen in visible(records, secrets=secrets):
        before = (record.time, record.who, record.title, record.target_name, seen.outcome)
        dice = " ".join(
            f"{die.kind.label}:{die.face}" if die.kept else f"({die.kind.label}:{die.face})"
            for die in record.dice
        )
        after = (dice, seen.working, record.verdict, seen.history, record.note)
        total = record.total if seen.total else ""
        writer.writerow((*map(spreadsheet_text, before), total, *map(spreadsheet_text, after)))


def spreadsheet_text(text: str) -> str:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
