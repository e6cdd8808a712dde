"""The game master's private notes on a sheet."""

from tableside.campaign.sheet import Sheet
from tableside.controllers.play import Play
from tableside.language import tr
from tableside.views.sheet.section import SheetSection
from tableside.widgets.growing_text import GrowingText


class PrivateSection(SheetSection):
    def __init__(self, play: Play) -> None:
        super().__init__(play, tr("Private notes"))
        self.form.note.setText(tr("gone while secrets are hidden"))
        self.edit = GrowingText()
        self.edit.setAccessibleName(tr("Private notes"))
        self.edit.setPlaceholderText(
            tr("For the {who}'s eyes only", who=play.table.game.game_master)
        )
        self.edit.edited.connect(self._store)
        self.form.body.addWidget(self.edit)

    def show_sheet(self, sheet: Sheet, editing: bool) -> None:
        character, hidden = sheet.character, self.play.table.state.secrets_hidden
        wanted = character.npc or character.private_notes or editing or self.edit.hasFocus()
        self.setVisible(bool(wanted) and not hidden)
        self.edit.show_text("" if hidden else character.private_notes)

    def _store(self, text: str) -> None:
        self.play.sheet.edit(tr("Change private notes"), merge=True, private_notes=text)
