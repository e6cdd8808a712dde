"""Line icons that take their colour from the theme, and the application's icon."""

from PySide6.QtCore import QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer

from tableside.assets import asset
from tableside.theme.colours import current_theme

_DISABLED_OPACITY = 0.4


def icon(name: str, role: str = "text") -> QIcon:
    """The drawing `resources/icons/NAME.svg`, in the role's colour at the time it is painted.

    A checked control is filled with the accent, so there the icon takes `on_accent`.
    """
    return QIcon(_LineIcon(asset(f"resources/icons/{name}.svg").read_text("utf-8"), role))


def app_icon() -> QIcon:
    return QIcon(str(asset("resources/icons/tableside.svg")))


class _LineIcon(QIconEngine):
    def __init__(self, drawing: str, role: str) -> None:
        super().__init__()
        self._drawing = drawing
        self._role = role

    def clone(self) -> QIconEngine:
        import ctypes

        # Qt deletes the copy, but PySide 6.7 leaves it owned by Python too, which would free it
        # on return. Qt copies only when an icon is altered, so the reference is seldom leaked.
        copy = _LineIcon(self._drawing, self._role)
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(copy))
        return copy

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        renderer = QSvgRenderer(QByteArray(self._coloured(mode, state).encode()))
        renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        painter.save()
        if mode == QIcon.Mode.Disabled:
            painter.setOpacity(painter.opacity() * _DISABLED_OPACITY)
        renderer.render(painter, QRectF(rect))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = f"{size.width()}x{size.height()} {mode.value} {self._coloured(mode, state)}"
        pixmap = QPixmap()
        if not size.isEmpty() and not QPixmapCache.find(key, pixmap):
            pixmap = QPixmap(size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, pixmap.rect(), mode, state)
            QPixmapCache.insert(key, pixmap)
        return pixmap

    def _coloured(self, mode: QIcon.Mode, state: QIcon.State) -> str:
        if mode == QIcon.Mode.Disabled:
            role = "text"
        else:
            role = "on_accent" if state == QIcon.State.On else self._role
        return self._drawing.replace("currentColor", getattr(current_theme(), role))
