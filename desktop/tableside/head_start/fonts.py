"""Has Qt find the system's fonts on one core while Python gets on with other work on another.

Qt looks for them when it first sets some text. PySide holds Python's lock while it paints or
measures text, but lets go of it to read an image, so the text is in a drawing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageReader

_DRAWING = (
    '<svg width="8" height="8"><text y="8">Roll −1</text>'
    '<text y="8" font-weight="bold">Roll −1</text></svg>'
)


@contextmanager
def finding_fonts() -> Iterator[None]:
    """For once the application is made. Nothing inside the block may change its font."""
    finder = Thread(target=_write_something)
    finder.start()
    try:
        yield
    finally:
        finder.join()


def _write_something() -> QImage:
    drawing = QBuffer()
    drawing.setData(_DRAWING.encode())
    return QImageReader(drawing, b"svg").read()
