"""The page that offers the games, to start a campaign of one."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from tableside.language import tr
from tableside.rules.load import Listing, game_text, listings, read_game
from tableside.theme import app_icon
from tableside.views.chances import chances_of
from tableside.views.forms import load_form
from tableside.views.popup import Popup
from tableside.widgets.flow import Flow
from tableside.widgets.odds_bar import OddsBar
from tableside.widgets.tiles import ActionTile


class _Form:
    emblem: QLabel
    games: Flow
    more: Flow
    starting_points: Flow
    back: QPushButton
    import_file: QPushButton


class _CardForm:
    name: QLabel
    summary: QLabel
    roll: QLabel
    odds: OddsBar
    sample: QPushButton
    empty: QPushButton


def _ways_to_start(name: str) -> tuple[str, str]:
    return (
        tr("Play {game} with a sample party", game=name),
        tr("Start {game} with no characters", game=name),
    )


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
        for button, name in zip((form.sample, form.empty), _ways_to_start(game.name), strict=True):
            button.setAccessibleName(name)


class GameChooser(QWidget):
    chosen = Signal(str, bool)
    """The game's text, and whether to start with its sample party."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.form = form = load_form("game_chooser", _Form, self)
        form.emblem.setPixmap(app_icon().pixmap(QSize(56, 56), self.devicePixelRatioF()))
        for flow, lines, gap in ((form.games, 14, 14), (form.more, 14, 8)):
            flow.fit, flow.column_lines, flow.gap = "columns", lines, gap
        form.starting_points.fit, form.starting_points.gap = "columns", 8
        form.starting_points.column_lines = 12
        for listing in listings():
            if listing.shelf == "featured":
                self._add_card(listing.id)
            else:
                self._add_tile(listing)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _add_card(self, game_id: str) -> None:
        card = self.form.games.add(GameCard(game_text(game_id)))
        card.form.sample.clicked.connect(lambda: self._choose(game_id, True))
        card.form.empty.clicked.connect(lambda: self._choose(game_id, False))

    def _add_tile(self, listing: Listing) -> None:
        tile = ActionTile()
        tile.show_action(listing.name, "", None, listing.summary)
        tile.clicked.connect(lambda: self._offer(listing, tile))
        (self.form.more if listing.shelf == "more" else self.form.starting_points).add(tile)

    def _offer(self, listing: Listing, tile: QWidget) -> None:
        menu = Popup(self)
        for text, sample in zip(_ways_to_start(listing.name), (True, False), strict=True):
            menu.offer(text, partial(self._choose, listing.id, sample))
        menu.show_under(tile)

    def _choose(self, game_id: str, sample: bool) -> None:
        self.chosen.emit(game_text(game_id), sample)
