"""Makes Qt's enums quickly.

PySide has Python's `enum` make every enum of each Qt class that is named: some 4,000 members before
our first paint, at a tenth of the whole start. Most of that time goes on cases that Qt's plain
lists of names and integers never meet. This leans on the insides of `enum`, so it is used only on
Python 3.11, which the builds ship and whose `enum` no longer changes. A test compares every enum of
Qt's, made both ways.
"""

import enum
import sys
from collections.abc import Sequence
from typing import Any


def make_enums_quickly() -> None:
    if sys.version_info[:2] != (3, 11):
        return
    metaclass: Any = enum.EnumType
    standard = metaclass._create_
    plain = (enum.Enum, enum.IntEnum)
    blanks = {base: vars(standard(base, "Blank", [])).copy() for base in plain}

    def create(base: Any, name: str, members: Any, **options: Any) -> Any:
        # Only PySide gives a boundary for an enum that is not a flag.
        if base in blanks and options.get("boundary") is enum.KEEP:
            return _fill(type.__new__(metaclass, name, (base,), blanks[base]), members)
        return standard(base, name, members, **options)

    metaclass._create_ = create


def _fill(made: Any, members: Sequence[tuple[str, int]]) -> Any:
    names: list[str] = []
    by_name: dict[str, Any] = {}
    by_value: dict[int, Any] = {}
    is_int = issubclass(made, int)
    for name, value in members:
        if value not in by_value:
            member = by_value[value] = int.__new__(made, value) if is_int else object.__new__(made)
            member._value_, member._name_ = value, name
            member.__objclass__, member._sort_order_ = made, len(names)
            names.append(name)
        by_name[name] = by_value[value]
        type.__setattr__(made, name, by_name[name])
    made._member_names_, made._value2member_map_, made._member_map_ = names, by_value, by_name
    return made
