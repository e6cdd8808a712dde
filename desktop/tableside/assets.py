"""Where the forms, games, themes and icons are: in a checkout, a wheel or a bundle."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent.parent


def asset(relative: str) -> Path:
    """The path of a shipped file or folder, such as `ui/main_window.ui`."""
    return _ROOT / relative
