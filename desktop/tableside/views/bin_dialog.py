"""Deleted characters and campaigns, and bringing them back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QLabel, QListWidget, QWidget

from tableside.controllers import roster
from tableside.controllers.shelf import Shelf
from tableside.language import tr
from tableside.views.dialog import Dialog, ask, refusals_told
from tableside.views.forms import load_form


class _Form:
    entries: QListWidget
    empty: QLabel
    buttons: QDialogButtonBox


class BinDialog(Dialog):
    def __init__(self, parent: QWidget, shelf: Shelf) -> None:
        super().__init__(parent)
        self.form = form = load_form("bin_dialog", _Form, self)
        self.share_secrets_key(closing=True)
        self._restorers: list[Callable[[], None]] = []
        if shelf.play:
            table = shelf.play.table
            for each in reversed(table.everyone):
                if each.deleted:
                    kind = tr("NPC") if each.npc else tr("Character")
                    restore = partial(roster.restore, table, each)
                    self._add(each.name, f"{kind} · {table.campaign.name}", restore)
        for campaign in shelf.library.campaigns(binned=True):
            rolls = tr("Rolls: {count:,}", count=shelf.library.last_roll(campaign.id))
            detail = f"{tr('Campaign')} · {campaign.game_name} · {rolls}"
            self._add(campaign.name, detail, partial(shelf.restore_campaign, campaign.id))
        self.use_buttons(form.buttons, tr("Restore"))
        self.allow_accept(bool(self._restorers))
        form.entries.setVisible(bool(self._restorers))
        form.empty.setVisible(not self._restorers)
        form.entries.setCurrentRow(0)
        form.entries.doubleClicked.connect(self.accept)

    def accept(self) -> None:
        with refusals_told(self):
            self._restorers[self.form.entries.currentRow()]()
            super().accept()

    def _add(self, name: str, detail: str, restore: Callable[[], None]) -> None:
        self.form.entries.addItem(f"{name}\n{detail}")
        self._restorers.append(restore)


def bin_campaign(parent: QWidget, shelf: Shelf) -> None:
    """Ask whether to move the open campaign to the bin."""
    assert shelf.play
    campaign = shelf.play.table.campaign

    def move() -> None:
        with refusals_told(parent):
            shelf.bin_campaign(campaign.id)

    question = tr(
        "Move “{name}” to the bin? You can restore it from there at any time.", name=campaign.name
    )
    ask(parent, question, {tr("Move to the bin"): move})
