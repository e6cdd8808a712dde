"""One frame of the tray, and the pictures that are kept from frame to frame."""

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from tableside.theme import current_theme
from tableside.widgets.tray.canvas import blank, painting
from tableside.widgets.tray.crowd import Crowd
from tableside.widgets.tray.felt import Felt
from tableside.widgets.tray.moving import paint_moving
from tableside.widgets.tray.resting import picture_of_all
from tableside.widgets.tray.throw import Wave


class Scene:
    """For one size and pixel ratio."""

    def __init__(self, size: tuple[float, float], ratio: float) -> None:
        self.size = size
        self.ratio = ratio
        self._felt: Felt | None = None
        self._crowd: Crowd | None = None
        self._stopped: tuple[Wave, QImage] | None = None
        self._revealed: tuple[Wave, QImage] | None = None

    def paint_felt(self, painter: QPainter) -> None:
        theme = current_theme()
        if self._felt is None or self._felt.theme is not theme:
            self._felt = Felt(theme, self.size, self.ratio)
        self._felt.paint(painter)

    def paint_flight(self, painter: QPainter, wave: Wave, progress: float) -> None:
        if not wave.crowded:
            paint_moving(painter, wave.pieces, wave.poses(progress))
            return
        if self._crowd is None or self._crowd.wave is not wave:
            self._crowd = Crowd(wave, self.ratio)
        self._crowd.paint(painter, progress)

    def paint_rest(self, painter: QPainter, wave: Wave, shown: float, offset: QPointF) -> None:
        """As `shown` goes from 0 to 1, the last frame of the flight dissolves into the result."""
        if self._revealed is None or self._revealed[0] is not wave:
            self._revealed = wave, picture_of_all(wave.pieces, wave.spots, self.size, self.ratio)
        if shown < 1:
            if self._stopped is None or self._stopped[0] is not wave:
                self._stopped = wave, blank(*self.size, self.ratio)
                with painting(self._stopped[1]) as inner:
                    self.paint_flight(inner, wave, 1.0)
            painter.setOpacity(1 - shown**2)
            painter.drawImage(offset, self._stopped[1])
            painter.setOpacity(1 - (1 - shown) ** 2)
        painter.drawImage(offset, self._revealed[1])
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
