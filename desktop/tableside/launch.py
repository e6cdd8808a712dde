"""Loads the window's code as quickly as Python allows, then hands over to it."""

import builtins
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from tableside.errors import InputError
from tableside.quick_enums import make_enums_quickly
from tableside.storage.places import Places

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def launch(places: Places, file: Path | None) -> int:
    # Neither can follow a double-click, so the message belongs in the terminal.
    if file and not file.exists():
        raise InputError(f"“{file}” is neither a file nor a command. See “tableside --help”.")
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise InputError("There is no display to open the window on.")
    load_window_code()

    from tableside.app import run

    return run(places, file)


def load_window_code() -> None:
    # Nearly all that is made before the first paint is kept, so looking for garbage is wasted.
    # `app` turns the collector on again once the window is up.
    gc.disable()
    make_enums_quickly()
    # PySide hooks every import to look in its source for `__feature__`, which we never use.
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
    import_module("tableside.app")
