"""Themes and text sizes reach real widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QSlider,
    QSpinBox,
    QTableWidget,
    QTextBrowser,
    QToolButton,
    QVBoxLayout,
)

from tableside.theme import current_theme, load_theme, scaled_font

BUTTON_LOOKS = ["", "primary", "link", "quiet", "danger", "chip", "segment", "roll", "title"]
CONTROLS = [
    *((kind, look) for kind in (QPushButton, QToolButton) for look in BUTTON_LOOKS),
    *((QLineEdit, look) for look in ("", "search", "title", "inline")),
    *((kind, "") for kind in (QCheckBox, QRadioButton, QComboBox, QSpinBox, QPlainTextEdit)),
    *((kind, "") for kind in (QListWidget, QTableWidget, QTextBrowser)),
    (lambda: QSlider(Qt.Orientation.Horizontal), ""),
]


def panel_of(qtbot, *widgets):
    panel = QFrame()
    panel.setProperty("look", "panel")
    layout = QVBoxLayout(panel)
    for widget in widgets:
        layout.addWidget(widget)
    qtbot.addWidget(panel)
    with qtbot.waitActive(panel):
        panel.show()
        panel.activateWindow()
    return panel


def count(widget, colour):
    image = widget.grab().toImage()
    return bytes(image.constBits()).count(bytes.fromhex(colour[1:])[::-1] + b"\xff")


def test_an_open_window_changes_theme(qtbot, qapp, appearance):
    appearance.apply("dark", 100)
    panel = panel_of(qtbot, QLabel("Wren"))
    for name in ("light", "dark"):
        with qtbot.waitSignal(appearance.changed):
            appearance.apply(name, 100)
        theme = load_theme(name)
        assert current_theme() == theme
        assert qapp.palette().color(QPalette.ColorRole.Window).name() == theme.window
        assert count(panel, theme.panel) > 100
        label = panel.findChild(QLabel)
        assert label.palette().color(QPalette.ColorRole.WindowText).name() == theme.text


def test_the_system_is_followed_only_when_asked(qapp, appearance):
    system = qapp.styleHints().colorSchemeChanged
    appearance.apply("system", 100)
    system.emit(Qt.ColorScheme.Light)
    assert current_theme() is load_theme("light")
    system.emit(Qt.ColorScheme.Dark)
    assert current_theme() is load_theme("dark")
    appearance.apply("dark", 100)
    system.emit(Qt.ColorScheme.Light)
    assert current_theme() is load_theme("dark")


def test_applying_the_same_again_does_nothing(qtbot, appearance):
    appearance.apply("light", 100)
    with qtbot.assertNotEmitted(appearance.changed):
        appearance.apply("light", 100)


def test_text_size_reaches_open_windows_and_does_not_add_up(qtbot, appearance):
    appearance.apply("dark", 100)
    widgets = [QLabel("Wren"), QLabel("Wren"), QPushButton("Roll"), QLineEdit(), QListWidget()]
    widgets[0].setProperty("look", "title")
    panel = panel_of(qtbot, *widgets)
    usual = [widget.font().pointSizeF() for widget in (panel, *widgets)]
    for percent in (150, 200, 100):
        appearance.apply("dark", percent)
        sizes = [widget.font().pointSizeF() for widget in (panel, *widgets)]
        assert sizes == pytest.approx([size * percent / 100 for size in usual], abs=0.2)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_every_control_shows_focus_without_moving(qtbot, appearance, name):
    appearance.apply(name, 100)
    theme = load_theme(name)
    controls = [kind() for kind, _ in CONTROLS]
    for control, (_, look) in zip(controls, CONTROLS, strict=True):
        control.setProperty("look", look)
        if hasattr(control, "setText"):
            control.setText("Wren")
    panel = panel_of(qtbot, *controls)

    def ring(control):
        return count(control, theme.focus) + count(control, theme.text)

    for control in controls:
        panel.setFocus()
        before, size = ring(control), control.sizeHint()
        control.setFocus(Qt.FocusReason.TabFocusReason)
        assert ring(control) > before + 40, (control, control.property("look"))
        assert control.sizeHint() == size


def test_an_invalid_input_has_a_danger_border_with_and_without_focus(qtbot, appearance):
    appearance.apply("light", 100)
    field = QLineEdit()
    field.setProperty("look", "inline")
    field.setProperty("invalid", True)
    panel = panel_of(qtbot, field)
    for focused in (field, panel):
        focused.setFocus()
        assert count(field, load_theme("light").danger) > 40


def test_rows_laid_out_before_a_list_is_shown_do_not_overlap(qtbot, appearance):
    appearance.apply("dark", 100)
    names = QListWidget()
    names.addItems(["Wren", "Pell"])
    names.setCurrentRow(1)
    panel = panel_of(qtbot, names)
    first, second = (names.visualItemRect(names.item(row)) for row in (0, 1))
    assert panel.isVisible()
    assert second.top() - first.top() == names.sizeHintForRow(0)


def test_scaled_font_leaves_its_base_alone(qapp):
    base = QFont("Any", 10)
    font = scaled_font(base, 1.5, bold=True, serif=True)
    assert (font.pointSizeF(), font.bold(), font.styleHint()) == (15, True, QFont.StyleHint.Serif)
    assert base == QFont("Any", 10)
    base.setPixelSize(20)
    assert scaled_font(base, 1.5).pixelSize() == 30
