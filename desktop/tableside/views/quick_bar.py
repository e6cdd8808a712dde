"""The bar that rolls notation, or finds an action by name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from tableside.controllers.play import Play
from tableside.dice import DiceError, parse
from tableside.rules.spelling import key_of


class QuickBar(QLineEdit):
    finished = Signal()
    """It has done what was asked, or was dismissed: the keyboard can go back to the table."""

    def bind(self, play: Play) -> None:
        self._play = play
        self.returnPressed.connect(self._enter)

    def _enter(self) -> None:
        actions = {key_of(each.name): each for each in self._play.table.game.actions.values()}
        if action := actions.get(key_of(self.text())):
            self._play.setup.choose_action(action.id)
        else:
            try:
                self._play.rolls.roll_notation(parse(self.text()))
            except DiceError as error:
                self._play.rolls.refused.emit(str(error))
                return
        self.clear()
        self.finished.emit()
