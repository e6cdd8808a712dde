"""One frame of the tray, and the pictures that are kept from frame to frame."""

from functools import cached_property

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from tableside.theme import current_theme
from tableside.widgets.tray.canvas import blank, painting
from tableside.widgets.tray.crowd import Crowd
from tableside.widgets.tray.felt import Felt
from tableside.widgets.tray.moving import paint_moving
from tableside.widgets.tray.resting import Portraits
from tableside.widgets.tray.throw import Wave


class Scene:
    """For one size and pixel ratio."""

    def __init__(self, size: tuple[float, float], ratio: float) -> None:
        self.size = size
        self.ratio = ratio
        self._felt: Felt | None = None
        self._pictures: _Pictures | None = None

    def paint_felt(self, painter: QPainter) -> None:
        theme = current_theme()
        if self._felt is None or self._felt.theme is not theme:
            self._felt = Felt(theme, self.size, self.ratio)
        self._felt.paint(painter)

    def paint_flight(self, painter: QPainter, wave: Wave, progress: float) -> None:
        self._pictures_of(wave).paint_flight(painter, progress)

    def paint_rest(self, painter: QPainter, wave: Wave, shown: float, offset: QPointF) -> None:
        """As `shown` goes from 0 to 1, the last frame of the flight dissolves into the result."""
        pictures = self._pictures_of(wave)
        if shown < 1:
            painter.setOpacity(1 - shown**2)
            painter.drawImage(offset, pictures.stopped)
            painter.setOpacity(1 - (1 - shown) ** 2)
        painter.drawImage(offset, pictures.result)
        painter.setOpacity(1)

    def extent(self, wave: Wave, progress: float) -> QRect:
        """The part of the tray that this frame's dice and shadows touch."""
        if wave.crowded:
            return QRectF(0, 0, *self.size).toAlignedRect()
        box = QRectF()
        for x, y, radius, lift, _ in wave.poses(progress):
            reach = radius * (1.3 + 0.35 * lift)
            box |= QRectF(x - reach, y - reach, 2 * reach, 2 * reach)
        return box.toAlignedRect()

    def _pictures_of(self, wave: Wave) -> "_Pictures":
        if self._pictures is None or self._pictures.wave is not wave:
            self._pictures = _Pictures(wave, self.ratio)
        return self._pictures


class _Pictures:
    """What is drawn once for a wave, each when first needed."""

    def __init__(self, wave: Wave, ratio: float) -> None:
        self.wave = wave
        self._ratio = ratio
        self._portraits = Portraits(ratio)

    def paint_flight(self, painter: QPainter, progress: float) -> None:
        if self.wave.crowded:
            self._crowd.paint(painter, progress)
        else:
            paint_moving(painter, self.wave.pieces, self.wave.poses(progress))

    @cached_property
    def stopped(self) -> QImage:
        image = blank(*self.wave.size, self._ratio)
        with painting(image) as painter:
            self.paint_flight(painter, 1.0)
        return image

    @cached_property
    def result(self) -> QImage:
        image = blank(*self.wave.size, self._ratio)
        with painting(image) as painter:
            self._portraits.paint_all(painter, self.wave.pieces, self.wave.spots)
        return image

    @cached_property
    def _crowd(self) -> Crowd:
        return Crowd(self.wave, self._portraits, self._ratio)
