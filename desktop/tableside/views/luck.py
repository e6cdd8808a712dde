"""Says how lucky the roll on show was."""

from tableside.campaign.record import Record
from tableside.controllers.play import Play
from tableside.widgets.elided import ElidedLabel


class LuckLabel(ElidedLabel):
    def bind(self, play: Play) -> None:
        self._play = play

    def show_record(self, record: Record | None) -> None:
        """Nothing while dice roll, or while the roll's numbers are a secret."""
        self.clear()
