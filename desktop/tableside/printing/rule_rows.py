"""A game's rules as rows, where the sheet and the rules card print the same thing."""

from tableside.printing.flow import Row
from tableside.printing.marks import Rule
from tableside.printing.rows import LEADING, Cell, Rows, kept
from tableside.printing.rules_card import Line, SkillCard
from tableside.printing.typesetter import QUIET, SMALL, STRONG, Style

_SYMBOL = 11


def outcome_rows(rows: Rows, width: float, outcomes: list[Line], *, texts: bool) -> list[Row]:
    names = rows.span([each.term for each in outcomes], STRONG, width * 0.4) + _SYMBOL + 2
    bands = rows.span([each.brief for each in outcomes], SMALL, width * 0.33)
    made = []
    for each in outcomes:
        name = Cell(each.term, STRONG, names, tone=each.tone)
        if texts and any(outcome.text for outcome in outcomes):
            made += rows.cells(width, name, Cell(each.brief, SMALL, bands), Cell(each.text, QUIET))
        else:
            made += rows.cells(width, name, Cell(each.brief, SMALL, align="right"))
    return made


def ladder_rows(rows: Rows, width: float, steps: list[Line]) -> list[Row]:
    """The steps side by side like a scale, with their numbers under them."""
    widest = rows.span([step.term for step in steps], SMALL, width) - 7
    across = max(1, min(len(steps), int(width // widest)))
    made = []
    for start in range(0, len(steps), across):
        some = steps[start : start + across]
        names = (Cell(step.term, SMALL, width / across, "centre") for step in some)
        numbers = (Cell(step.brief, Style(10, True), width / across, "centre") for step in some)
        made += kept(rows.cells(width, *names, pitch=13, ruled=False))
        made += rows.cells(width, *numbers)
    return made


def skill_rows(rows: Rows, width: float, skill: SkillCard, bonus: str = "") -> list[Row]:
    heading = skill.heading
    cells = [Cell(heading.term, STRONG), Cell(heading.brief, QUIET, width * 0.4, "right")]
    cells += [Cell(bonus, STRONG, 28, "right")] if bonus else []
    made = rows.cells(width, *cells, pitch=13, ruled=False) + rows.prose(width, heading.text)
    bold = Style(8, bold=True)
    names = rows.span([each.term for each in skill.outcomes], bold, width * 0.3) + _SYMBOL
    for each in skill.outcomes:
        name = Cell(each.term, bold, names, tone=each.tone)
        made += rows.cells(width, name, Cell(each.text, SMALL), pitch=LEADING, ruled=False)
    return [*kept(made), Row(4.5, [Rule(0, 4.5, width)])]
