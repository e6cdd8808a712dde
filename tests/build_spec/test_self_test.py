"""`tableside self-test`, on an installation that is not whole."""

import shutil
import subprocess
import sys

from project import ROOT


def test_the_self_test_names_a_broken_form_and_leaves_the_players_data_alone(tmp_path):
    shutil.copytree(ROOT / "desktop" / "tableside", tmp_path / "tableside")
    assets = tmp_path / "tableside" / "_assets"
    for folder in ("ui", "resources", "docs"):
        shutil.copytree(ROOT / folder, assets / folder)
    (assets / "ui" / "about.ui").write_text(
        '<ui version="4.0"><widget class="QDialog"/><customwidgets><customwidget><class>Lost'
        "</class><header>tableside.widgets.lost</header></customwidget></customwidgets></ui>"
    )
    command = [sys.executable, "-m", "tableside", "--data-dir", "data", "self-test"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "Games: " in done.stdout
    assert "tableside.widgets.lost" in done.stderr
    assert not (tmp_path / "data").exists()
