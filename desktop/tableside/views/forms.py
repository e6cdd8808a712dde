"""Loads a Designer form into a view, and checks it against the view's list of its parts."""

from typing import TypeVar

from PySide6.QtCore import QBuffer, QByteArray, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLabel, QWidget

from tableside.assets import asset
from tableside.theme import icon
from tableside.widgets.wheel import guard_wheel

Form = TypeVar("Form")

_ICON_ROLES = {"primary": "on_accent", "roll": "on_accent", "link": "accent"}


class _Loader(QUiLoader):
    def __init__(self, view: QWidget, promoted: dict[str, type]) -> None:
        super().__init__()
        self.clearPluginPaths()
        self._view, self._promoted = view, promoted

    def createWidget(
        self, className: str, parent: QWidget | None = None, name: str = ""
    ) -> QWidget:
        if parent is None:
            return self._view
        if className not in self._promoted:
            return super().createWidget(className, parent, name)
        widget: QWidget = self._promoted[className](parent)
        widget.setObjectName(name)
        return widget


def load_form(name: str, parts: type[Form], view: QWidget) -> Form:
    """Build `ui/NAME.ui` inside `view`.

    `parts` is a class of annotations: the object name and type of each part that the view uses,
    promoted widgets among them. Qt would silently put a plain QWidget in place of a promoted one
    that fails, so every type is checked.

    In any form, labels are plain text, the wheel changes only a focused field, and a `symbol`
    property names an icon.
    """
    wanted: dict[str, type] = parts.__annotations__
    ours = {
        kind.__name__: kind for kind in wanted.values() if kind.__module__.startswith("tableside")
    }
    source = QBuffer()
    source.setData(QByteArray(asset(f"ui/{name}.ui").read_bytes()))
    loader = _Loader(view, ours)
    if not loader.load(source):
        raise RuntimeError(f"{name}.ui: {loader.errorString()}")
    if view.isWindow():
        # The form's geometry is there for its size. Left marked as placed, it would open at 0, 0.
        view.setAttribute(Qt.WidgetAttribute.WA_Moved, False)
    children: list[QObject] = list(view.findChildren(QObject))
    for child in children:
        _dress(child)
    form = parts()
    for part, kind in wanted.items():
        found = (each for each in children if each.objectName() == part and isinstance(each, kind))
        if (child_of_kind := next(found, None)) is None:
            raise TypeError(f"{name}.ui has no {kind.__name__} called {part}")
        setattr(form, part, child_of_kind)
    return form


def _dress(part: QObject) -> None:
    if isinstance(part, QLabel):
        part.setTextFormat(Qt.TextFormat.PlainText)
    elif isinstance(part, QAbstractSpinBox | QComboBox):
        guard_wheel(part)
    elif isinstance(part, QAbstractButton | QAction) and (symbol := part.property("symbol")):
        part.setIcon(icon(symbol, _ICON_ROLES.get(part.property("look"), "text")))
