"""Loads the window's code as quickly as Python allows, then hands over to it."""

import gc
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tableside.errors import InputError
from tableside.head_start.enums import make_enums_quickly
from tableside.head_start.libraries import import_while_qt_loads
from tableside.head_start.signatures import import_pyside
from tableside.storage.places import Places

if TYPE_CHECKING:
    from tableside.instance import Instance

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
    load_qt()

    from tableside.instance import Instance

    instance = Instance(places.data)
    if not instance.claim(file):
        return 0
    try:
        return _play(places, file, instance)
    finally:
        instance.release()


def load_qt() -> None:
    # Nearly all that is made before the first paint is kept, so looking for garbage is wasted.
    # `app` turns the collector on again once the window is up.
    gc.disable()
    import_while_qt_loads(_NEED_NO_QT)
    make_enums_quickly()
    import_pyside()


def _play(places: Places, file: Path | None, instance: "Instance") -> int:
    from tableside.head_start.fonts import finding_fonts
    from tableside.system import Application

    app = Application()
    with finding_fonts():
        from tableside.app import play
    return play(app, places, file, instance)
