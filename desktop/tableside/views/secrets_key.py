"""Lets the key that hides secrets work while a dialog that shows some is open."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog


def share_secrets_key(dialog: QDialog) -> None:
    window = dialog.parent()
    if isinstance(action := window and window.findChild(QAction, "hide_secrets"), QAction):
        dialog.addAction(action)
