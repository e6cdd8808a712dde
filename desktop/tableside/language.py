"""Interface text in the player's language, for code with and without Qt."""

from collections.abc import Callable, Sequence
from typing import SupportsFloat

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


def any_of(words: Sequence[str]) -> str:
    """Such as `4, 5 or 6`."""
    if len(words) < 2:
        return "".join(words)
    return tr("{these} or {last}", these=", ".join(words[:-1]), last=words[-1])


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """A chance as a percentage. What is possible never reads as 0%, nor what is unsure as 100%."""
    value, step = float(chance) * 100, 10.0**-places
    if 0 < value < step:
        return f"<{step:.{places}f}%"
    if 100 - step < value < 100:
        return f">{100 - step:.{places}f}%"
    # Halves go up, as players expect; formatting alone would send 12.5 to 12.
    return f"{value + step / 1000:.{places}f}%"
