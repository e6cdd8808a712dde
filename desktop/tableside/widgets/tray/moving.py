"""Dice in flight, drawn as cheaply as the eye allows."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRadialGradient

from tableside.widgets.tray.canvas import blank, painting
from tableside.widgets.tray.dye import SHADES, dye, faded
from tableside.widgets.tray.motion import Pose
from tableside.widgets.tray.numerals import numeral
from tableside.widgets.tray.pieces import Piece
from tableside.widgets.tray.projection import panels, project
from tableside.widgets.tray.solids import Shape, solid

# The shadow's radius, in radii of the die.
_SHADOWS = {Shape.D4: 0.86, Shape.D6: 1.04, Shape.D8: 1.02, Shape.TOKEN: 1.0}
_SHADOW = 1.1


def paint_moving(painter: QPainter, pieces: Sequence[Piece], poses: Sequence[Pose]) -> None:
    """The painter must have no transform of its own."""
    painter.setPen(Qt.PenStyle.NoPen)
    in_view = [
        pair for pair in zip(pieces, poses, strict=True) if pair[1].x > -1.5 * pair[1].radius
    ]
    in_view.sort(key=lambda pair: pair[1].lift)
    for piece, pose in in_view:
        paint_shadow(painter, piece.shape, pose)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for piece, pose in in_view:
        paint_solid(painter, piece, pose)


def paint_shadow(painter: QPainter, shape: Shape, pose: Pose) -> None:
    x, y, radius, lift, _ = pose
    reach = radius * _SHADOWS.get(shape, _SHADOW)
    x += radius * (0.1 + 0.25 * lift) - reach
    y += radius * (0.16 + 0.3 * lift) - reach
    painter.drawImage(QRectF(x, y, 2 * reach, 2 * reach), _blot())


def paint_solid(painter: QPainter, piece: Piece, pose: Pose) -> None:
    shape = piece.shape
    silhouette, facets = project(solid(shape), pose)
    _, _, edge, faces, inks = dye(piece.colour)
    outlines = panels(shape)
    # A token has only two sides, so its number would show in flight. It shows its name instead.
    labels = piece.labels[1:] * 2 if shape is Shape.TOKEN else piece.labels
    painter.setBrush(edge)
    painter.drawConvexPolygon(silhouette)
    for index, facing, lit, place in facets:
        level = int((lit + 1) * (SHADES - 1) / 2)
        painter.setTransform(place)
        painter.setBrush(faces[level])
        painter.drawConvexPolygon(outlines[index])
        if facing > 0.3 and index < len(labels):
            painter.fillPath(numeral(labels[index], shape), inks[level])
    painter.resetTransform()


@lru_cache(maxsize=1)
def _blot() -> QImage:
    image = blank(256, 256, 1)
    soft = QRadialGradient(QPointF(128, 128), 128)
    for stop, opacity in ((0.55, 0.5), (0.72, 0.38), (0.88, 0.12), (1.0, 0.0)):
        soft.setColorAt(stop, faded("black", opacity))
    with painting(image) as painter:
        painter.fillRect(image.rect(), soft)
    return image
