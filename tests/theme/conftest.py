"""An Appearance that leaves the shared application as it found it."""

import pytest

from tableside.theme import Appearance
from tableside.theme.colours import THEME_PROPERTY


@pytest.fixture
def appearance(qapp):
    font, palette, sheet = qapp.font(), qapp.palette(), qapp.styleSheet()
    theme = qapp.property(THEME_PROPERTY)
    appearance = Appearance(qapp)
    yield appearance
    appearance.setParent(None)
    qapp.setProperty(THEME_PROPERTY, theme)
    qapp.setStyleSheet(sheet)
    qapp.setFont(font)
    qapp.setPalette(palette)
