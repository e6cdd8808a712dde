"""Has Linux load Qt's libraries on one core while Python imports other modules on another.

An `import` would hold Python's lock all through the loading, and a call by ctypes does not.
"""

import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

_QT_MODULES = ("QtUiTools", "QtSvg", "QtWidgets", "QtGui", "QtCore")
# The system loads one library at a time, so imports that bring their own would only queue.
_WITH_LIBRARIES = ("msgspec", "sqlite3", "unicodedata", "random", "zipfile", "opcode")
_FOR_PYSIDE = ("base64", "inspect", "tempfile", "traceback")


def import_while_qt_loads(modules: Iterable[str]) -> None:
    """The modules must need no Qt. A library that fails here is told of by its own `import`."""
    if sys.platform != "linux" or not (pyside := find_spec("PySide6")) or not pyside.origin:
        return
    import ctypes

    _import_all(_WITH_LIBRARIES)
    # Qt takes the thread that it first runs on for its main one, so it is the imports that move.
    imports = Thread(target=_import_all, args=[(*modules, *_FOR_PYSIDE)])
    imports.start()
    load = ctypes.CDLL(None).dlopen
    for name in _QT_MODULES:
        load(bytes(Path(pyside.origin).with_name(f"{name}.abi3.so")), sys.getdlopenflags())
    imports.join()


def _import_all(modules: Iterable[str]) -> None:
    for name in modules:
        import_module(name)
