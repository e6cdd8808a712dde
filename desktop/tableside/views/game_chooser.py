"""The page that offers the games, to start a campaign of one."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from tableside.language import tr
from tableside.rules.load import bundled_games, game_text, read_game
from tableside.theme import app_icon
from tableside.views.chances import chances_of
from tableside.views.forms import load_form
from tableside.widgets.flow import Flow
from tableside.widgets.odds_bar import OddsBar


class _Form:
    emblem: QLabel
    games: Flow
    back: QPushButton
    import_file: QPushButton


class _CardForm:
    name: QLabel
    summary: QLabel
    roll: QLabel
    odds: OddsBar
    sample: QPushButton
    empty: QPushButton


class GameCard(QFrame):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.form = form = load_form("game_card", _CardForm, self)
        self.game = game = read_game(text)
        roll = next(iter(game.rolls.values()))
        form.name.setText(game.name)
        form.summary.setText(game.summary)
        form.roll.setText(roll.summary)
        form.odds.show_odds(
            chances_of(game, roll, {key: each.start for key, each in roll.inputs.items()})
        )
        form.sample.setAccessibleName(tr("Play {game} with a sample party", game=game.name))
        form.empty.setAccessibleName(tr("Start {game} with no characters", game=game.name))


class GameChooser(QWidget):
    chosen = Signal(str, bool)
    """The game's text, and whether to start with its sample party."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.form = form = load_form("game_chooser", _Form, self)
        form.emblem.setPixmap(app_icon().pixmap(QSize(84, 84), self.devicePixelRatioF()))
        form.games.fit, form.games.column_lines, form.games.gap = "columns", 14, 14
        for game_id in bundled_games():
            self._add(game_text(game_id))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _add(self, text: str) -> None:
        card = self.form.games.add(GameCard(text))
        card.form.sample.clicked.connect(lambda: self.chosen.emit(text, True))
        card.form.empty.clicked.connect(lambda: self.chosen.emit(text, False))
