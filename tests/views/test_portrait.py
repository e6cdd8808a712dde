"""Choosing a portrait."""

from PySide6.QtGui import QColor, QImage


def choose(laptop, path):
    laptop.click("Portrait and colour")
    laptop.click("Choose a portrait…")
    laptop.pick_file(path)


def test_a_portrait_is_made_small_shown_and_kept(laptop, tmp_path):
    picture = QImage(2000, 1000, QImage.Format.Format_RGB32)
    picture.fill(QColor("lime"))
    picture.save(str(tmp_path / "me.png"))
    choose(laptop.begin("Adventum"), tmp_path / "me.png")
    laptop.restart()
    assert QImage.fromData(laptop.character("Wren").portrait).size().toTuple() == (384, 192)
    badge = laptop.view.sheet.form.badge.grab().toImage()
    assert badge.pixelColor(badge.rect().center()).green() > 240


def test_what_is_not_a_picture_is_refused_by_name(laptop, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    choose(laptop.begin("Adventum"), tmp_path / "notes.png")
    assert "notes.png" in laptop.dialog.text()
    assert laptop.character("Wren").portrait == b""
