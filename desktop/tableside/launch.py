"""Loads the window's code as quickly as Python allows, then hands over to it."""

import builtins
import gc
from importlib import import_module
from pathlib import Path

from tableside.storage.places import Places


def launch(places: Places, file: Path | None) -> int:
    # Nearly all that is made before the first paint is kept, so looking for garbage is wasted.
    # `app` turns the collector on again once the window is up.
    gc.disable()
    # PySide hooks every import to look in its source for `__feature__`, which we never use.
    plain_import = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain_import

    from tableside.app import run

    return run(places, file)
