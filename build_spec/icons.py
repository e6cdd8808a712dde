"""The application's icon, in the picture formats that each system wants."""

import io
from pathlib import Path

from project import ROOT

DRAWING = ROOT / "resources" / "icons" / "tableside.svg"


def write(path: Path, side: int) -> Path:
    """The suffix chooses the format. An .ico or .icns holds the smaller sizes too."""
    from PIL import Image
    from PySide6.QtCore import QBuffer, QSize
    from PySide6.QtGui import QImageReader, QImageWriter

    reader = QImageReader(str(DRAWING))
    reader.setScaledSize(QSize(side, side))
    png = QBuffer()
    QImageWriter(png, b"png").write(reader.read())
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.open(io.BytesIO(png.data().data())).save(path)
    return path
