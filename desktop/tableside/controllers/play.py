"""Everything that one open campaign is played with."""

from PySide6.QtCore import QObject

from tableside.controllers.aftermath import Aftermath
from tableside.controllers.harm import Harm
from tableside.controllers.rolls import Clock, RollController
from tableside.controllers.setup import RollSetup
from tableside.dice import FaceSource
from tableside.models.sheet import SheetModel
from tableside.models.table import Table
from tableside.storage.library import Library


class Play(QObject):
    def __init__(
        self,
        library: Library,
        campaign_id: str,
        faces: FaceSource,
        clock: Clock,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self.faces, self.clock = faces, clock
        self.table = Table(library, campaign_id, self)
        # The sheet hears of each change first, so it is current by the time the setup tells of it.
        self.sheet = SheetModel(self.table, self)
        self.setup = RollSetup(self.table, self)
        self.rolls = RollController(self.table, self.setup, faces, clock, self)
        self.harm = Harm(self.table, self.rolls)
        self.aftermath = Aftermath(self.table, self.rolls, self.harm)
