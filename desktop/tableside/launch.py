"""Loads the window's code as quickly as Python allows, then hands over to it."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from tableside.errors import InputError
from tableside.head_start.enums import make_enums_quickly
from tableside.head_start.libraries import import_while_qt_loads
from tableside.head_start.signatures import import_pyside
from tableside.storage.places import Places

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_NEED_NO_QT = (
    *("tableside.storage.library", "tableside.storage.settings"),
    *("tableside.campaign.amending", "tableside.campaign.shown", "tableside.campaign.typed_faces"),
)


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
    import_while_qt_loads(_NEED_NO_QT)
    make_enums_quickly()
    import_pyside()
    import_module("tableside.app")
