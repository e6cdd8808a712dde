"""The application's font, and larger and smaller ones made from it."""

import sys

from PySide6.QtGui import QFont, QFontDatabase

# Georgia comes with Windows and macOS; the others with the usual Linux desktops.
SERIF_FAMILIES = ("Georgia", "Noto Serif", "DejaVu Serif", "Liberation Serif")

# The same 14 pixels everywhere: macOS counts 72 pixels to the inch, the others 96.
_BASE_POINTS = 14.0 if sys.platform == "darwin" else 10.5


def application_font(text_percent: int) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setPointSizeF(_BASE_POINTS * text_percent / 100)
    return font


def scaled_font(base: QFont, factor: float, *, bold: bool = False, serif: bool = False) -> QFont:
    """A copy of the font at `factor` times its size."""
    font = QFont(base)
    if base.pixelSize() > 0:
        font.setPixelSize(max(1, round(base.pixelSize() * factor)))
    else:
        font.setPointSizeF(base.pointSizeF() * factor)
    if bold:
        font.setBold(True)
    if serif:
        font.setFamilies(list(SERIF_FAMILIES))
        font.setStyleHint(QFont.StyleHint.Serif)
    return font
