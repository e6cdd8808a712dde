"""A container that wraps its children into rows."""

from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.theme import line_of

Child = TypeVar("Child", bound=QWidget)


class Flow(QWidget):
    def __init__(
        self, parent: QWidget | None = None, column_lines: float = 0, gap: int = 6
    ) -> None:
        super().__init__(parent)
        self.gap = gap
        self.fit: Literal["natural", "stretch", "columns"] = (
            "columns" if column_lines else "natural"
        )
        """Children keep their own widths, stretch to fill each row, or form even columns.

        One whose `slim` property is true never stretches.
        """
        self.column_lines = column_lines or 8.0
        """The least width of a column, in lines of text."""
        self.items: list[QWidget] = []
        self._heights: dict[int, int] = {}
        """By width, since the last `arrange`. A layout asks the same question dozens of times."""
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def add(self, child: Child) -> Child:
        child.setParent(self)
        self.items.append(child)
        child.show()
        self.arrange()
        return child

    def hold(self, count: int, kind: type[Child], make: Callable[[int], Child]) -> list[Child]:
        """Show this many children, making any that are lacking and hiding any left over."""
        for index in range(len(self.items), count):
            self.items.append(make(index))
            self.items[index].setParent(self)
        for index, child in enumerate(self.items):
            if child.isHidden() == (index < count):
                child.setVisible(index < count)
        self.arrange()
        return [child for child in self.items[:count] if isinstance(child, kind)]

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = _height(self._places(width))
        return self._heights[width]

    def sizeHint(self) -> QSize:
        widths = [child.sizeHint().width() + self.gap for child in self._shown()]
        return QSize(max(0, sum(widths) - self.gap), self.heightForWidth(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def event(self, event: QEvent) -> bool:
        # A hidden widget is not told when its children change, so being shown counts as a change.
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
        return super().event(event)

    def arrange(self) -> None:
        """Qt brings this about after a child changes. Call it to measure the flow before then."""
        self._heights = {}
        if self.isVisible():
            self._place()
        self.updateGeometry()

    def _place(self) -> None:
        places = self._places(self.width())
        self._heights[self.width()] = _height(places)
        for child, place in places:
            mirrored = place.translated(self.width() - 1 - place.right() - place.left(), 0)
            child.setGeometry(mirrored if self.isRightToLeft() else place)

    def _shown(self) -> list[QWidget]:
        return [child for child in self.items if not child.isHidden()]

    def _places(self, width: int) -> list[tuple[QWidget, QRect]]:
        places, top = [], 0
        for row in self._columns(width) if self.fit == "columns" else self._rows(width):
            height = max(
                child.heightForWidth(round(wide))
                if child.hasHeightForWidth()
                else child.sizeHint().height()
                for child, wide in row
            )
            left = 0.0
            for child, wide in row:
                places.append(
                    (child, QRect(round(left), top, round(left + wide) - round(left), height))
                )
                left += wide + self.gap
            top += height + self.gap
        return places

    def _columns(self, width: int) -> list[list[tuple[QWidget, float]]]:
        shown = self._shown()
        least = self.column_lines * line_of(self)
        least = max([least, *(child.minimumSizeHint().width() for child in shown)]) + self.gap
        columns = max(1, int((width + self.gap) / least))
        if len(shown) > 2:
            # Six go three by two, not four and two.
            rows = -(-len(shown) // columns)
            columns = -(-len(shown) // rows)
        wide = (width + self.gap) / columns - self.gap
        starts = range(0, len(shown), columns)
        return [[(child, wide) for child in shown[start : start + columns]] for start in starts]

    def _rows(self, width: int) -> list[list[tuple[QWidget, float]]]:
        rows: list[list[tuple[QWidget, float]]] = []
        used = 0.0
        for child in self._shown():
            wide = min(max(child.sizeHint().width(), child.minimumWidth()), width)
            if not rows or used + wide > width:
                rows.append([])
                used = 0
            rows[-1].append((child, wide))
            used += wide + self.gap
        if self.fit == "stretch":
            # A last row that is mostly empty is left as it is.
            for row in rows if len(rows) < 2 or used > width * 0.6 else rows[:-1]:
                stretchy = [child for child, _ in row if not child.property("slim")]
                spare = (width + self.gap - sum(wide + self.gap for _, wide in row)) / max(
                    1, len(stretchy)
                )
                row[:] = [(child, wide + spare * (child in stretchy)) for child, wide in row]
        return rows


def _height(places: list[tuple[QWidget, QRect]]) -> int:
    return max((place.bottom() + 1 for _, place in places), default=0)
