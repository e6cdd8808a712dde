"""Loads the catalogues of the player's language."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from tableside.assets import asset
from tableside.language import use_catalogue

CONTEXT = "Tableside"


def install_translations(
    app: QCoreApplication, locale: QLocale | None = None, folder: Path | None = None
) -> list[QTranslator]:
    """Speak the locale's language if the folder has its catalogue; return what was installed.

    Without one, Qt's own buttons and dialogs stay English too, so that the window is in one
    language and is not mirrored around English text.
    """
    # Given the whole locale, Qt would pass over English, which has no catalogue, for the
    # player's second language.
    language = QLocale((locale or QLocale.system()).uiLanguages()[0]).name()
    installed = []
    for name, place in (
        ("tableside", str(folder or asset("resources/translations"))),
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
    ):
        translator = QTranslator()
        if not translator.load(f"{name}_{language}", place):
            break
        translator.setParent(app)
        app.installTranslator(translator)
        installed.append(translator)
    if installed:
        use_catalogue(partial(QCoreApplication.translate, CONTEXT))
    return installed
