"""Makes Qt's enums quickly.

PySide has Python's `enum` make every enum of each Qt class that is named: some 4,000 members before
our first paint, at a tenth of the whole start. Most of that time goes on cases that Qt's plain
lists of names and integers never meet. This leans on the insides of `enum`, so it is used only on
Python 3.11, which the builds ship and whose `enum` no longer changes. A test compares every enum
of Qt's, made both ways.
"""

import enum
import sys
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any


def make_enums_quickly() -> None:
    if sys.version_info[:2] != (3, 11):
        return
    metaclass: Any = enum.EnumType
    standard = metaclass._create_
    # Flags were still being reworked in the first releases.
    flags = (enum.Flag, enum.IntFlag) if sys.version_info >= (3, 11, 6) else ()
    blanks = {
        base: vars(standard(base, "Blank", [], boundary=enum.KEEP)).copy()
        for base in (enum.Enum, enum.IntEnum, *flags)
    }

    def create(base: Any, name: str, members: Any, **options: Any) -> Any:
        # Only PySide makes enums from a list, and with this boundary.
        if base in blanks and options.get("boundary") is enum.KEEP:
            return _fill(type.__new__(metaclass, name, (base,), blanks[base]), members)
        return standard(base, name, members, **options)

    metaclass._create_ = create


def _fill(made: Any, members: Sequence[tuple[str, int]]) -> Any:
    listed: dict[str, int] = {}
    by_name: dict[str, Any] = {}
    by_value: dict[int, Any] = {}
    is_int, is_flag = issubclass(made, int), issubclass(made, enum.Flag)
    for name, value in members:
        if value not in by_value:
            member = by_value[value] = int.__new__(made, value) if is_int else object.__new__(made)
            member._value_, member._name_ = value, name
            member.__objclass__, member._sort_order_ = made, len(listed)
            if not is_flag or (value > 0 and value.bit_count() == 1):
                listed[name] = value
        by_name[name] = by_value[value]
    # Last, since each change to the class makes Python forget what it has looked up there.
    for name, member in by_name.items():
        type.__setattr__(made, name, member)
    made._member_names_, made._value2member_map_, made._member_map_ = [*listed], by_value, by_name
    if is_flag:
        bits = [*listed.values()]
        made._flag_mask_, made._singles_mask_ = reduce(or_, by_value, 0), reduce(or_, bits, 0)
        made._all_bits_ = 2 ** made._flag_mask_.bit_length() - 1
        if bits != sorted(bits):
            made._iter_member_ = made._iter_member_by_def_
    return made
