"""A picture file, made small enough to keep with a character."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from tableside.errors import InputError
from tableside.language import tr

SIDE = 384
MOST_PIXELS = 60_000_000


def picture_endings() -> str:
    """Such as `*.png *.jpg`: the usual kinds of picture that this build of Qt can read."""
    readable = {bytes(each.data()).decode() for each in QImageReader.supportedImageFormats()}
    usual = ("png", "jpg", "jpeg", "webp", "gif", "bmp")
    return " ".join(f"*.{ending}" for ending in usual if ending in readable)


def read_portrait(path: Path) -> bytes:
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    if reader.size().width() * reader.size().height() > MOST_PIXELS:
        raise InputError(tr("{file} is too large: the limit is 60 megapixels.", file=path.name))
    picture = reader.read()
    if picture.isNull():
        raise InputError(
            tr("Could not read {file}: {reason}.", file=path.name, reason=reader.errorString())
        )
    if max(picture.width(), picture.height()) > SIDE:
        picture = picture.scaled(
            SIDE,
            SIDE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
    # JPEG has no transparency, and white is what paper would show through.
    flat = QImage(picture.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), picture)
    encoded = QBuffer()
    encoded.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(encoded, b"jpeg")
    writer.setQuality(85)
    writer.write(flat)
    return bytes(encoded.data().data())
