"""The campaigns in the library: starting one, opening one, and bringing characters into them."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tableside.campaign.character import COLOURS, NPC_COLOUR, free_colour, new_id
from tableside.controllers import roster
from tableside.controllers.play import Play
from tableside.controllers.rolls import Clock
from tableside.dice import FaceSource
from tableside.errors import InputError
from tableside.language import tr
from tableside.models.edits import edit_campaign, one_step
from tableside.rules.load import read_game
from tableside.storage.library import Library


class Shelf(QObject):
    opened = Signal()
    """`play` is another campaign's now."""

    def __init__(
        self, library: Library, faces: FaceSource, clock: Clock, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.library, self._faces, self._clock = library, faces, clock
        self.play: Play | None = None

    def open_latest(self) -> None:
        for latest in self.library.campaigns()[:1]:
            self._switch_to(Play(self.library, latest.id, self._faces, self._clock, self))

    def open(self, campaign_id: str) -> Play:
        if self.play and self.play.table.campaign.id == campaign_id:
            return self.play
        self._save_before_leaving()
        play = Play(self.library, campaign_id, self._faces, self._clock, self)
        self.library.mark_opened(campaign_id)
        self._switch_to(play)
        return play

    def start(self, game_text: str, name: str = "", *, sample: bool = False) -> Play:
        from tableside.storage.samples import new_campaign

        self._save_before_leaving()
        campaign, party = new_campaign(game_text, name, sample=sample)
        self.library.save(campaign.id, campaign=campaign, characters=party)
        return self.open(campaign.id)

    def import_character(self, path: Path) -> None:
        """The character joins the latest campaign of its game, or a new one, and is selected."""
        from tableside.storage.character_file import read_character

        character, game_text, skills = read_character(path)
        game = read_game(game_text)
        latest = next((each for each in self.library.campaigns() if each.game == game.id), None)
        table = (self.open(latest.id) if latest else self.start(game_text)).table
        if here := table.character(character.id):
            if replace(character, order=here.order) == here:
                table.select(here.id)
                return
            character = replace(character, id=new_id())
        if character.colour == COLOURS[0]:
            colour = NPC_COLOUR if character.npc else free_colour(table.members(npc=False))
            character = replace(character, colour=colour)
        with one_step(table, tr("Import {name}", name=character.name)):
            edit_campaign(table, "", skills=skills | table.campaign.skills)
            roster.add(table, character)
        table.saver.flush()

    def close(self) -> None:
        if self.play:
            self.play.table.close()

    def _save_before_leaving(self) -> None:
        if self.play and not self.play.table.saver.flush():
            problem = tr("This campaign has changes that are not saved yet, so it stays open.")
            raise InputError(f"{problem} {self.play.table.saver.problem}")

    def _switch_to(self, play: Play) -> None:
        old, self.play = self.play, play
        self.opened.emit()
        if old:
            old.table.close()
            old.deleteLater()
