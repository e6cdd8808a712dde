"""One of the rolls that the odds explorer compares: typed dice, or a roll of the game."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QLineEdit, QSpinBox, QToolButton, QWidget

from tableside.campaign.attempt import find_action
from tableside.campaign.plan import Plan
from tableside.controllers import notation
from tableside.controllers.odds_study import GameRoll, Subject
from tableside.controllers.play import Play
from tableside.dice import DiceError, Fix
from tableside.errors import InputError
from tableside.language import plain_number, signed, tr
from tableside.rules.part import LARGEST
from tableside.rules.rolls import Input
from tableside.views.forms import load_form
from tableside.widgets.choices import Segments
from tableside.widgets.controls import flag, restyle


class _Form:
    kind: QComboBox
    remove: QToolButton
    dice: QLineEdit
    attribute: QSpinBox
    modifier: QSpinBox
    step: QComboBox
    difficulty: QSpinBox
    advantage: QComboBox
    note: QLabel
    fixes: Segments


class OddsCard(QFrame):
    changed = Signal()

    def __init__(self, parent: QWidget, play: Play, dice: str | None) -> None:
        """With no dice, it starts on what the roll panel has."""
        super().__init__(parent)
        self.form = form = load_form("odds_card", _Form, self)
        self._play = play
        self.subject: Subject | None = None
        self._fixes: tuple[Fix, ...] = ()
        self._plans = [None, *self._plans_to_offer()]
        form.kind.addItems([plan.title if plan else tr("Any dice") for plan in self._plans])
        form.kind.setCurrentIndex(int(dice is None and len(self._plans) > 1))
        form.dice.setText(dice or "")
        self._choose()
        form.kind.currentIndexChanged.connect(self._choose)
        form.dice.textChanged.connect(self._read)
        form.fixes.picked.connect(lambda index: form.dice.setText(self._fixes[index].text))
        for signal in (
            form.attribute.valueChanged,
            form.modifier.valueChanged,
            form.step.currentIndexChanged,
            form.difficulty.valueChanged,
            form.advantage.currentIndexChanged,
        ):
            signal.connect(self._read)

    def say(self, text: str, look: str = "muted") -> None:
        self.form.note.setText(text[:300])
        self.form.note.setVisible(bool(text))
        restyle(self.form.note, "look", look)

    def _plans_to_offer(self) -> Iterator[Plan]:
        """The roll panel's first."""
        setup, game = self._play.setup, self._play.table.game
        if not setup.plan or not setup.sheet:
            return
        yield setup.plan
        wanted = [(each, None) for each in (*game.actions.values(), *setup.sheet.skills)]
        bare = find_action(game, "")
        alone = [
            (bare, replace(setup.chosen, action=bare.id, attribute=key, weapon="", against=""))
            for key in game.attributes
            if bare and not bare.name
        ]
        for action, chosen in (*wanted, *alone):
            try:
                plan = setup.plan_for(setup.sheet, action, chosen)
            except InputError:
                continue
            if plan.title != setup.plan.title:
                yield plan

    def _choose(self) -> None:
        form, plan = self.form, self._plans[self.form.kind.currentIndex()]
        controls = (form.attribute, form.modifier, form.step, form.difficulty, form.advantage)
        for control in controls:
            control.hide()
            control.blockSignals(True)
        form.dice.setVisible(not plan)
        if plan and (given := plan.roll.input("attribute")):
            field = plan.game.attributes.get(plan.attempt.attribute)
            _ask(form.attribute, given, plan.attribute_name or given.name, plan.inputs[given.id])
            form.attribute.setSingleStep(field.by if field else 1)
        if plan and (given := plan.roll.input("modifier")):
            _ask(form.modifier, given, given.name, plan.inputs[given.id])
        if plan and (given := plan.roll.input("difficulty")):
            value = given.start if self._play.setup.conceals(plan) else plan.inputs[given.id]
            if ladder := plan.game.ladders.get(given.ladder):
                steps = {at: ladder.label(at) for at in (*ladder.steps.values(), value)}
                _offer(form.step, given, steps, value)
            else:
                _ask(form.difficulty, given, given.name, value)
        if plan and (given := plan.roll.input("advantage")):
            value = plan.inputs[given.id]
            names = {each.value: each.name for each in given.choices}
            names.setdefault(value, f"{given.name} {signed(value)}")
            _offer(form.advantage, given, names, value)
        for control in controls:
            control.blockSignals(False)
        self._read()

    def _read(self) -> None:
        form, plan = self.form, self._plans[self.form.kind.currentIndex()]
        self.subject, self._fixes, problem = None, (), ""
        self.say("")
        if plan:
            self.subject = self._game_roll(plan)
            if self._play.setup.conceals(plan):
                self.say(tr("The hidden difficulty is not used here."))
        elif text := form.dice.text().strip():
            table = self._play.table
            try:
                reading = notation.read(table, table.sheet(table.state.selected), text)
            except DiceError as error:
                problem, self._fixes = str(error), error.fixes
                self.say(problem, "error")
            else:
                self.subject = None if reading.secret else reading
                if reading.secret:
                    self.say(tr("The numbers are hidden, and so are the odds."))
        flag(form.dice, problem)
        form.fixes.show_choices([f"{fix.label}: {fix.text}" for fix in self._fixes], None)
        form.fixes.setVisible(bool(self._fixes))
        self.changed.emit()

    def _game_roll(self, plan: Plan) -> GameRoll:
        form, inputs = self.form, dict(plan.inputs)
        difficulty, advantage = plan.roll.input("difficulty"), plan.roll.input("advantage")
        title = [plan.action.name or ("" if plan.attribute_name else plan.title)]
        if modifier := plan.roll.input("modifier"):
            inputs[modifier.id] = form.modifier.value()
        if attribute := plan.roll.input("attribute"):
            value = inputs[attribute.id] = form.attribute.value()
            field = plan.game.attributes.get(plan.attempt.attribute)
            if value == plan.inputs[attribute.id]:
                title += [plan.attribute_label] if plan.attribute_name else []
            elif field and plan.attribute_name:
                title.append(f"{plan.attribute_name} {field.number(value)}")
            else:
                title.append(f"{attribute.name} {plain_number(value)}")
        title += [
            f"{each.name} {plain_number(inputs[each.id])}"
            for each in plan.roll.inputs.values()
            if each.kind in ("modifier", "spend", "number") and each.shown and inputs[each.id]
        ]
        choices = []
        if difficulty and form.step.isHidden():
            inputs[difficulty.id] = form.difficulty.value()
            choices.append(form.difficulty.text())
        elif difficulty:
            inputs[difficulty.id] = form.step.currentData()
            choices.append(form.step.currentText())
        if advantage:
            inputs[advantage.id] = form.advantage.currentData()
            choices += [form.advantage.currentText()] if inputs[advantage.id] else []
        joined = ", ".join(filter(None, title))
        return GameRoll(", ".join((joined, *choices)), joined, plan.game, plan.roll, inputs)


def _ask(box: QSpinBox, given: Input, name: str, current: int) -> None:
    box.setRange(
        min(current, -LARGEST if given.least is None else given.least),
        max(current, LARGEST if given.most is None else given.most),
    )
    box.setValue(current)
    box.setPrefix(f"{name[:16]} ")
    box.setAccessibleName(name)
    box.show()


def _offer(combo: QComboBox, given: Input, names: dict[int, str], current: int) -> None:
    combo.clear()
    for value, name in names.items():
        combo.addItem(name, value)
    combo.setCurrentIndex(list(names).index(current))
    combo.setAccessibleName(given.name)
    combo.show()
