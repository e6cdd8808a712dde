"""Each outcome's chance, as a bar in the outcomes' colours."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.language import percent
from tableside.rules.tone import Tone
from tableside.theme import current_theme, draw_tone_symbol, scaled_font
from tableside.widgets.painting import CENTRE, write


class Chance(NamedTuple):
    name: str
    tone: Tone
    chance: Fraction


def in_words(chances: Sequence[Chance]) -> str:
    return ", ".join(f"{each.name} {percent(each.chance)}" for each in chances)


def paint_odds(painter: QPainter, box: QRectF, chances: Sequence[Chance]) -> None:
    """With no chances, an empty track. Whatever can happen is wide enough to see."""
    theme, radius = current_theme(), min(3.0, box.height() / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    possible = [each for each in chances if each.chance]
    if not possible:
        painter.setBrush(QColor(theme.border))
        painter.drawRoundedRect(box, radius, radius)
    gap, least, left = 2, 2, box.left()
    spare = box.width() + gap - (gap + least) * len(possible)
    for each in possible:
        width = least + spare * float(each.chance)
        painter.setBrush(QColor(theme.tone(each.tone)))
        painter.drawRoundedRect(QRectF(left, box.top(), width, box.height()), radius, radius)
        left += width + gap


class OddsBar(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.chances: Sequence[Chance] = ()
        self._instead = ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_odds(self, chances: Sequence[Chance], instead: str = "") -> None:
        """`instead` says why, when there are no chances to show."""
        self.chances, self._instead = chances, instead
        self.setAccessibleName(in_words(chances) or instead)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, round(self.fontMetrics().height() * 1.75))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, thick = current_theme(), round(self.fontMetrics().height() * 0.55)
        legend = QRectF(0, thick + 3, self.width(), self.height() - thick - 3)
        with QPainter(self) as painter:
            paint_odds(painter, QRectF(0, 0, self.width(), thick), self.chances)
            if not self.chances:
                write(
                    painter,
                    legend,
                    self._instead,
                    scaled_font(self.font(), 0.93),
                    theme.muted,
                    CENTRE,
                )
                return
            # With many outcomes in a narrow bar, the type shrinks a little and then the names go.
            for scale, named in ((0.93, True), (0.8, True), (0.93, False)):
                font = scaled_font(self.font(), scale)
                metrics = QFontMetricsF(font)
                mark = metrics.height() * 0.62
                texts = [
                    f"{c.name if named else ''} {percent(c.chance)}".strip() for c in self.chances
                ]
                widths = [mark + 4 + metrics.horizontalAdvance(text) for text in texts]
                gap = (legend.width() - sum(widths)) / len(widths)
                if gap >= 6:
                    break
            left = gap / 2
            for each, text, width in zip(self.chances, texts, widths, strict=True):
                colour = theme.tone(each.tone) if each.chance else theme.muted
                symbol = QRectF(left, legend.center().y() - mark / 2, mark, mark)
                draw_tone_symbol(painter, symbol, each.tone, QColor(colour))
                write(
                    painter,
                    QRectF(left + mark + 4, legend.top(), width, legend.height()),
                    text,
                    font,
                    colour,
                )
                left += width + gap
