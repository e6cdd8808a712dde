"""Interface text in the player's language, for code with and without Qt."""

from collections.abc import Callable

# Qt's catalogues are per process too. The window plugs them in; the command line stays English.
_look_up: Callable[[str], str] = str


def use_catalogue(look_up: Callable[[str], str]) -> None:
    global _look_up
    _look_up = look_up


def tr(text: str, /, **values: object) -> str:
    """Translate a literal, then fill its {placeholders}."""
    translated = _look_up(text)
    return translated.format(**values) if values else translated


def plain_number(number: int) -> str:
    """The number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """The number as a bonus: +2, +0, −4."""
    return f"{number:+d}".replace("-", "−")
