"""What makes the start quick must change nothing else."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from support.laptop import settle
from tableside.app import open_window
from tableside.assets import asset
from tableside.storage.library import local_time
from tableside.views.table_view import TableView

EVERY_ENUM = """
import enum, pickle, sys
from functools import reduce
from operator import or_
from tableside.head_start.enums import make_enums_quickly
if sys.argv[1] == "quick":
    make_enums_quickly()
from PySide6 import QtCore, QtGui, QtPrintSupport, QtSvg, QtWidgets

for module in (QtCore, QtGui, QtWidgets, QtPrintSupport, QtSvg):
    for scope in (module, *(getattr(module, name) for name in sorted(dir(module)))):
        inside = vars(scope).values() if scope is module or isinstance(scope, type) else ()
        for kind in sorted((each for each in inside if isinstance(each, enum.EnumType)), key=repr):
            print(kind.__module__, kind.__qualname__, kind.__mro__, sorted(vars(kind)), list(kind))
            if issubclass(kind, enum.Flag) and sys.version_info < (3, 11, 6):
                continue
            if issubclass(kind, enum.Flag) and len(kind):
                every = reduce(or_, kind)
                print(repr(every), [*every], [repr(~each) for each in kind], kind._all_bits_)
            for name, member in kind.__members__.items():
                assert getattr(kind, name) is kind[name] is kind(member.value) is member
                assert pickle.loads(pickle.dumps(member)) is member
                print(name, repr(member), f"{member}", bool(member), sorted(vars(member).items()))
print(QtCore.Qt.Key(123456).value, QtCore.QEvent(QtCore.QEvent.Type.Paint).type())
"""

WRONG_CALLS = """
import sys
if sys.argv[1] == "quick":
    from tableside.launch import load_qt
    load_qt()
from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QColor

calls = [
    lambda: QSize("wide"),
    lambda: QSize().setWidth(),
    lambda: QColor().setRgb("red", 1),
    lambda: QObject().setParent(parent=3),
]
for call in calls[:: int(sys.argv[2])]:
    try:
        call()
    except (TypeError, AttributeError) as error:
        print(repr(error))
print(QSize.scale.__doc__)
"""

CODE_LOADED = """
import sys
from tableside import launch
launch.import_pyside = lambda: sys.exit(print(*sys.modules))
launch.load_qt()
"""


def printed(script, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    assert not done.stderr
    return done.stdout.splitlines()


def test_qts_enums_are_the_same_as_python_would_make_them():
    standard = printed(EVERY_ENUM, "standard")
    assert len(standard) > 4000
    assert printed(EVERY_ENUM, "quick") == standard


@pytest.mark.parametrize("order", ["1", "-1"])
def test_a_wrong_call_to_qt_is_explained_as_it_always_is(order):
    standard = printed(WRONG_CALLS, "standard", order)
    assert sum("Supported signatures" in line for line in standard) >= 2
    assert printed(WRONG_CALLS, "quick", order) == standard


def test_qt_is_never_imported_off_the_main_thread():
    (modules,) = printed(CODE_LOADED)
    assert "PySide6" not in modules.split()


@pytest.mark.parametrize(
    "game", sorted(asset("resources/games").glob("*.toml")), ids=lambda p: p.stem
)
def test_the_sheet_is_first_painted_just_as_it_stays(laptop, qtbot, game):
    play = laptop.window.shelf.start(game.read_text("utf-8"), sample=True)
    for size in (911, 512), (1366, 740), (1920, 1400):
        view = TableView(play, None)
        qtbot.addWidget(view)
        view.resize(*size)
        view.setFocus()
        view.show()
        for _ in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        in_view = view.form.sheet.form.scroll.viewport()
        first = in_view.grab().toImage()
        for _ in range(5):
            QApplication.processEvents()
            assert in_view.grab().toImage() == first, size
        view.close()


def test_the_rest_of_the_sheet_is_there_after_a_start(laptop):
    laptop.begin("Adventum").restart()
    laptop.fill("Notes", "Owes the ferryman")
    assert laptop.character("Wren").values["notes"] == "Owes the ferryman"


def test_a_shortcut_pressed_before_the_menus_are_made_still_works(laptop):
    laptop.begin("Adventum").quit()
    window = laptop.window = open_window(laptop.places, laptop.appearance, laptop.dice, local_time)
    # With no paint, nothing but the key can bring the menus about.
    window.setUpdatesEnabled(False)
    window.activateWindow()
    settle()
    assert "menus" not in vars(window)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    assert laptop.view.quick_bar.hasFocus()


def test_space_rolls_for_the_first_character_as_soon_as_they_are_made(laptop):
    laptop.begin("Adventum", sample=False).click("Make a character")
    laptop.type("Odile")
    laptop.click("Next")
    laptop.click("Join the party")
    laptop.press("Space")
    assert [each.who for each in laptop.log] == ["Odile"]
