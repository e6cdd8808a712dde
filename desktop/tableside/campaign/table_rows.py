"""Splits pasted text into rows: the numbers that each starts with, and its cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_DASH = "[-\u2010-\u2015\u2212\ufe58\ufe63\uff0d~]"
_QUOTED = r'"(?:[^"]|"")*+"(?=[ ]*(?:[\t,;|\n]|\Z))'
_ROW = rf"(?:(?<![^\t,;|\n])[ ]?{_QUOTED}|[^\n])*+\n"
_SPAN = (
    r"(?P<under><=|≤)?(?P<over>>=|≥)?[ ]*(?P<low>\d{1,9})(?:\.0+(?=\"?[\t,;|]))?"
    rf"(?:[ ]*(?:{_DASH}+|to|\.\.+)[ ]*(?P<high>\d{{1,9}})"
    r"|(?P<more>\+|[ ]\+(?=\s)|[ ](?:or[ ](?:more|higher|above)|and[ ]up))"
    rf"|(?P<less>{_DASH}(?=[\s\",;|])(?![ ]*\d+\s)|[ ]or[ ](?:less|lower|below)))?%?"
)
_START = (
    rf"(?P<lead>[\s,;|•*(\[]*+)[\"']?{_SPAN}[ *\"\]]*?"
    rf"(?:[.:)]?[ ]*(?P<between>[\t,;|])|(?P<mark>[:)]|\.(?!\d)|[ ]*{_DASH}(?!\d))"
    r"|[ ](?![ ]*[\t:|])|$)"
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = rf'"?(\d+-{_MONTH}(?:-\d+)?|{_MONTH}-\d+|\d+/\d+(?:/\d+)?|\d+[-.]\d+[-.]\d+)"?[\t,;|]'


class Span(NamedTuple):
    """The numbers of a row, as written: `00` is still 0."""

    low: int
    high: int
    or_less: bool = False
    or_more: bool = False


class Row(NamedTuple):
    line: int
    whole: str
    """All of its words, for a row that turns out not to be numbered."""
    span: Span | None = None
    cells: tuple[str, ...] = ()
    """What follows its numbers."""
    joint: str = " · "
    marked: bool = False
    """Its number is set off as one, unlike that of `3 goblins`."""
    after_blank: bool = False
    date: str = ""
    """What a spreadsheet has made of a range such as 1-3."""

    @property
    def words(self) -> str:
        return self.joint.join(self.cells)


def rows_of(text: str) -> Iterator[Row]:
    """Those that hold any words."""
    text = re.sub("[\ufeff\u200b\u00ad]", "", "\n".join(text.splitlines()) + "\n")
    line, after_blank = 1, False
    for raw in re.findall(_ROW, re.sub(r"[^\S\t\n]+", " ", text)):
        if re.fullmatch(rf'(?:[\s,;|":=_+]|{_DASH})*+|sep=.\s*', raw):
            after_blank = True
        else:
            yield _row(line, raw[:-1])._replace(after_blank=after_blank)
            after_blank = False
        line += raw.count("\n")


def span_of(cell: str) -> Span | None:
    """The numbers in a cell that holds nothing else."""
    found = re.fullmatch(_SPAN, cell, re.IGNORECASE)
    return _span(found) if found else None


def _row(line: int, raw: str) -> Row:
    whole = " · ".join(_cells(raw.strip(" ,;"), "\t|"))
    if date := re.match(_DATE, raw, re.IGNORECASE):
        return Row(line, whole, date=date[1])
    found = re.match(_START, raw, re.IGNORECASE)
    if not found:
        return Row(line, re.sub(rf"^(?:[•*▪◦]|{_DASH}) ", "", whole))
    span, between, rest = _span(found), found["between"], raw[found.end() :]
    # `1- Goblins` sets a number off; it is `6-` only in a cell of its own.
    span = span._replace(or_less=False) if found["less"] in set("-–—") and not between else span
    marked = bool(between or found["mark"] or span != Span(span.low, span.low))
    if between in (",", ";"):
        return Row(line, whole, span, _cells(rest, between), f"{between} ", marked)
    return Row(line, whole, span, _cells(rest, "\t|"), marked=marked)


def _span(found: re.Match[str]) -> Span:
    return Span(
        int(found["low"]),
        int(found["high"] or found["low"]),
        bool(found["under"] or found["less"]),
        bool(found["over"] or found["more"]),
    )


def _cells(text: str, between: str) -> tuple[str, ...]:
    # The comma of 1,000 parts nothing.
    cell = rf"[ ]*{_QUOTED}|((?:\d,\d{{3}}(?!\d)|[^{between}])+)"
    cells = (
        found[1] or found[0].strip()[1:-1].replace('""', '"') for found in re.finditer(cell, text)
    )
    return tuple(" ".join(each.split()) for each in cells if each.strip())
