"""Settings that every test shares."""

import os

import pytest
from hypothesis import settings
from PySide6.QtCore import Qt

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def appearance(qapp):
    from tableside.theme import Appearance

    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return Appearance(qapp)


@pytest.fixture
def laptop(appearance, qtbot, tmp_path):
    """Tableside at its first launch."""
    from support.laptop import Laptop

    laptop = Laptop(tmp_path / "data", appearance).start()
    yield laptop
    laptop.quit()
