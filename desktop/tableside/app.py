"""Builds the window's parts and wires them together."""

import random
import sys
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tableside import __version__
from tableside.controllers.rolls import Clock
from tableside.controllers.shelf import Shelf
from tableside.dice import FaceSource, RandomFaces
from tableside.storage.library import Library
from tableside.storage.places import Places
from tableside.storage.settings import load_settings, save_settings
from tableside.theme import Appearance, app_icon
from tableside.theme.translation import install_translations
from tableside.views.main_window import MainWindow


def open_window(
    places: Places, appearance: Appearance, faces: FaceSource, clock: Clock
) -> MainWindow:
    """The window, with the table as it was left."""
    settings = load_settings(places.settings)
    appearance.apply(settings.scheme, settings.text_percent)
    library = Library(places.library)
    shelf = Shelf(library, faces, clock)
    shelf.open_latest()
    window = MainWindow(shelf, settings, appearance)
    shelf.setParent(window)
    window.preferences.changed.connect(lambda: save_settings(places.settings, settings))
    window.closed.connect(lambda: save_settings(places.settings, settings))
    window.closed.connect(library.close)
    window.show_table()
    window.show()
    return window


def run(places: Places, file: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Tableside")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(app_icon())
    install_translations(app)
    window = open_window(
        places,
        Appearance(app),
        RandomFaces(random.SystemRandom()),
        lambda: datetime.now().astimezone(),
    )
    if file:
        window.open_file(file)
    return app.exec()
