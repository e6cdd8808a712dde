"""What makes the start quick must change nothing else."""

import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from support.laptop import settle
from tableside.app import open_window
from tableside.storage.library import local_time

EVERY_ENUM = """
import enum, pickle, sys
from tableside.quick_enums import make_enums_quickly
if sys.argv[1] == "quick":
    make_enums_quickly()
from PySide6 import QtCore, QtGui, QtPrintSupport, QtSvg, QtWidgets

for module in (QtCore, QtGui, QtWidgets, QtPrintSupport, QtSvg):
    for scope in (module, *(getattr(module, name) for name in sorted(dir(module)))):
        inside = vars(scope).values() if scope is module or isinstance(scope, type) else ()
        for kind in sorted((each for each in inside if isinstance(each, enum.EnumType)), key=repr):
            print(kind.__module__, kind.__qualname__, kind.__mro__, sorted(vars(kind)), list(kind))
            for name, member in kind.__members__.items():
                assert getattr(kind, name) is kind[name] is kind(member.value) is member
                assert pickle.loads(pickle.dumps(member)) is member
                print(name, repr(member), f"{member}", bool(member), sorted(vars(member).items()))
print(QtCore.Qt.Key(123456).value, QtCore.QEvent(QtCore.QEvent.Type.Paint).type())
"""


def test_qts_enums_are_the_same_as_python_would_make_them():
    standard, quick = (
        subprocess.run(
            [sys.executable, "-c", EVERY_ENUM, way], capture_output=True, text=True, check=True
        ).stdout.splitlines()
        for way in ("standard", "quick")
    )
    assert len(standard) > 4000
    assert quick == standard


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
