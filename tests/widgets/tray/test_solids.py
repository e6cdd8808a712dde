"""The solids are the real ones, and their numerals can be read."""

from itertools import product

import pytest
from PySide6.QtGui import QVector3D

from tableside.widgets.tray import TrayDie
from tableside.widgets.tray.dye import dye
from tableside.widgets.tray.numerals import numeral
from tableside.widgets.tray.pieces import pieces_of
from tableside.widgets.tray.solids import Shape, solid


@pytest.mark.parametrize(
    ("sides", "corners", "corners_per_face"),
    [(4, 4, 3), (6, 8, 4), (8, 6, 3), (10, 12, 4), (12, 20, 5), (20, 12, 3)],
)
def test_each_solid_is_closed_with_equal_faces(sides, corners, corners_per_face):
    die = solid(Shape(sides))
    assert (len(die.faces), len(die.corners)) == (sides, corners)
    assert len({frozenset(face.corners) for face in die.faces}) == sides
    assert {len(face.corners) for face in die.faces} == {corners_per_face}
    assert corners - sides * corners_per_face / 2 + sides == 2
    outlines = {frozenset((round(x, 3), round(y, 3)) for x, y in f.outline) for f in die.faces}
    assert len(outlines) == 1


@pytest.mark.parametrize("sides", [6, 8, 10, 12, 20])
def test_opposite_faces_have_one_sum(sides):
    normals = [QVector3D(*face.normal) for face in solid(Shape(sides)).faces]
    assert all((a + b).length() < 1e-4 for a, b in zip(normals, normals[::-1], strict=True))


@pytest.mark.parametrize("shape", Shape)
def test_six_and_nine_are_underlined(qapp, shape):
    def has_a_bar_beneath(label):
        boxes = [part.boundingRect() for part in numeral(label, shape).toSubpathPolygons()]
        *others, lowest = sorted(boxes, key=lambda box: box.bottom())
        return bool(others) and all(box.bottom() < lowest.top() for box in others)

    assert [digit for digit in "0123456789" if has_a_bar_beneath(digit)] == ["6", "9"]


@pytest.mark.parametrize(
    ("face", "tops"), [(100, ["00", "0"]), (1, ["00", "1"]), (60, ["60", "0"]), (90, ["90", "0"])]
)
def test_a_percentile_roll_is_a_tens_die_and_a_units_die(face, tops):
    pair = pieces_of(TrayDie(100, face, "#5b7fe0"))
    assert [piece.shape for piece in pair] == [Shape.D10, Shape.D10]
    assert [piece.labels[piece.top] for piece in pair] == tops


def test_a_fate_die_has_two_of_each_face():
    (piece,) = pieces_of(TrayDie(3, 0, "#5b7fe0", fate=True))
    assert sorted(piece.labels) == ["", "", "+", "+", "−", "−"]


@pytest.mark.parametrize("kept", [True, False])
def test_numerals_meet_wcag_aa_on_any_colour(kept):
    def luminance(colour):
        channels = colour.getRgbF()[:3]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    for red, green, blue in product(range(0, 256, 51), repeat=3):
        colours = dye(f"#{red:02x}{green:02x}{blue:02x}", kept)
        dark, light = sorted([luminance(colours.body), luminance(colours.ink)])
        assert (light + 0.05) / (dark + 0.05) >= 4.5
