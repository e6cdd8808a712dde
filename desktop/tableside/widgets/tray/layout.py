"""Where dice come to rest: as large as fits, apart, and in reading order."""

from collections.abc import Sequence
from math import ceil, dist, sin
from typing import NamedTuple

# Distances between centres, in radii.
_CLOSEST = 2.24
_WIDEST = 2.6


class Spot(NamedTuple):
    x: float
    y: float
    radius: float


def arrange(groups: Sequence[int], width: float, height: float) -> list[Spot]:
    """A spot for every piece. `groups` counts each die's pieces, which share a row."""
    count = sum(groups)
    if not count:
        return []
    margin = _margin(width, height)
    across, down = width - 2 * margin, height - 2 * margin
    step = max(groups)
    columns = max(
        range(step, count + step, step), key=lambda n: min(across / n, down / ceil(count / n))
    )
    rows = [0]
    for size in groups:
        if rows[-1] + size > columns:
            rows.append(0)
        rows[-1] += size
    radius = min(across / max(rows), down / len(rows)) / _CLOSEST
    pitch_x = min(across / max(rows), radius * _WIDEST)
    pitch_y = min(down / len(rows), radius * _WIDEST)
    # Thrown dice never lie in a ruled line, so spare height is spent on a stagger.
    stagger = min((down - pitch_y * (len(rows) - 1) - radius * _CLOSEST) / 2, radius * 0.16)
    return [
        Spot(
            width / 2 + (column - (length - 1) / 2) * pitch_x,
            height / 2
            + (row - (len(rows) - 1) / 2) * pitch_y
            + stagger * sin(2.4 * (column - (length - 1) / 2)),
            radius,
        )
        for row, length in enumerate(rows)
        for column in range(length)
    ]


def beside(taken: Sequence[Spot], count: int, width: float, height: float) -> list[Spot] | None:
    """Spots for more pieces at the end of the last row, if they fit with nothing moved."""
    last = taken[-1]
    pitch = last.radius * _CLOSEST
    if last.x + pitch * (count + 0.5) > width - _margin(width, height):
        return None
    added = [last._replace(x=last.x + pitch * (i + 1)) for i in range(count)]
    clear = all(dist(new[:2], old[:2]) > pitch * 0.98 for new in added for old in taken)
    return added if clear else None


def _margin(width: float, height: float) -> float:
    return min(width, height) * 0.05
