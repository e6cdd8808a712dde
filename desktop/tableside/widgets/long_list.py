"""A list of painted rows that stays quick at any length."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tableside.widgets.rows import Row


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "LongList", paint: Callable[[QPainter, Row], None]) -> None:
        super().__init__(view)
        self._view, self._paint = view, paint

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        # PySide's stubs leave out the fields of a style option.
        state, rect = option.state, option.rect  # type: ignore[attr-defined,unused-ignore]
        hovered = bool(state & QStyle.StateFlag.State_MouseOver)
        focused = self._view.hasFocus() and index.row() == self._view.currentIndex().row()
        painter.save()
        self._paint(painter, Row(index.row(), QRectF(rect), hovered, focused))
        painter.restore()


class LongList(QTableView):
    """A list view would ask a Python model about every row each time that some are added."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("look", "bare")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()

    def paint_rows_with(self, paint: Callable[[QPainter, Row], None], lines: float) -> None:
        self.setItemDelegate(_Delegate(self, paint))
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * lines))

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every row."""
