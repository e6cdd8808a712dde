"""The mistakes in a game that its shape alone does not show, each with its place."""

from collections.abc import Collection, Iterable, Mapping

from tableside.dice import DiceError, is_name
from tableside.language import tr
from tableside.rules.effects import EffectRule
from tableside.rules.fields import SheetRules
from tableside.rules.game import Game
from tableside.rules.part import Formula
from tableside.rules.rolls import Action, Roll
from tableside.rules.scope import parsed
from tableside.rules.spelling import suggestion

LONGEST_CHAIN = 12
"""How many formulas can depend on one another in a row."""


def mistakes(game: Game) -> list[str]:
    checker = _Checker(game)
    checker.whole_game()
    return list(dict.fromkeys(checker.found))


class _Checker:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.found: list[str] = []
        self.numbers = [key for key, field in game.character.fields.items() if field.numeric]
        self.counters = [
            key for key in self.numbers if game.character.fields[key].kind == "counter"
        ]

    def report(self, place: str, problem: str) -> None:
        self.found.append(f"{place}: {problem}".strip())

    def refers(self, place: str, ids: Iterable[str], known: Collection[str]) -> None:
        for each in ids:
            if each and each not in known:
                problem = tr("“{name}” is not known here.", name=each)
                self.report(place, f"{problem} {suggestion(each, known)}")

    def usable_names(self, place: str, ids: Iterable[str]) -> None:
        for each in ids:
            if each != each.lower() or not is_name(each) or each == "total":
                problem = tr("“{name}” cannot be a name. Use another lower-case word.", name=each)
                self.report(place, problem)

    def formula(
        self,
        place: str,
        formula: Formula,
        known: Collection[str],
        values: Mapping[str, Formula] | None = None,
        *,
        dice: bool = False,
    ) -> None:
        """Check a formula, and through it every named formula and ruling that it uses."""
        named = {key: [text] for key, text in (values or {}).items()}
        for key, ruling in self.game.rulings.items():
            if not ruling.pick:
                named.setdefault(key, [choice.value for choice in ruling.choices])
        depths: dict[str, int] = {}

        def follow(text: Formula, chain: tuple[str, ...]) -> None:
            try:
                expression = parsed(text)
            except DiceError as error:
                self.report(place, f"“{text}”: {error}")
                return
            if expression.has_dice and (chain or not dice):
                self.report(place, tr("“{formula}” cannot throw dice here.", formula=text))
            for name in sorted(expression.names):
                if name in chain:
                    loop = " → ".join((*chain, name))
                    self.report(place, tr("This formula is circular: {loop}.", loop=loop))
                elif name not in named:
                    self.refers(place, [name], [*known, *named])
                elif len(chain) >= LONGEST_CHAIN:
                    self.report(place, tr("Too many formulas depend on one another in a row."))
                elif depths.get(name, -1) < len(chain):
                    depths[name] = len(chain)
                    for inner in named[name]:
                        follow(inner, (*chain, name))

        if formula:
            follow(formula, ())

    def whole_game(self) -> None:
        game = self.game
        if not game.rolls:
            self.report("rolls", tr("A game needs at least one roll."))
            return
        self.sheet("character", game.character)
        self.sheet("npc", game.npc)
        for roll in game.rolls.values():
            self.roll(roll)
        for group, actions in (("actions", game.actions), ("skills", game.skills)):
            for action in actions.values():
                self.action(f"{group}.{action.id}", action)
        self.refers("attribute_action", [game.attribute_action], game.actions)
        for tag in game.tags.values():
            self.refers(f"tags.{tag.id}", game.expand(tag.actions), game.actions | game.skills)
        for key, rows in game.tables.items():
            if not rows or rows[-1].up_to is not None:
                self.report(f"tables.{key}", tr("The last row must have no “up_to”."))
        self.usable_names("rulings", game.rulings)
        for ruling in game.rulings.values():
            if not ruling.accepts(ruling.answer):
                self.report(f"rulings.{ruling.id}", tr("Its answer does not fit the question."))
        self.formula("initiative", game.initiative.dice, self.numbers, dice=True)
        self.formula("gear.slots", game.gear.slots, self.numbers)
        self.refers("damage", [game.damage.counter, game.damage.soak], self.counters)
        self.refers("damage", [game.damage.npc_counter, game.damage.npc_dice], game.npc.fields)
        self.formula("damage.soak_worth", game.damage.soak_worth, self.numbers)
        for index, step in enumerate(game.creation):
            known = game.character.fields if step.kind == "fill" else self.numbers
            self.refers(f"creation[{index}]", step.fields, known)
            self.formula(f"creation[{index}]", step.dice, (), dice=True)
            if step.kind == "roll" and not step.dice:
                self.report(f"creation[{index}]", tr("A step that rolls needs “dice”."))

    def sheet(self, place: str, sheet: SheetRules) -> None:
        numbers = [key for key, field in sheet.fields.items() if field.numeric]
        derived = {key: field.formula for key, field in sheet.fields.items() if field.formula}
        self.usable_names(f"{place}.fields", sheet.fields)
        for key, field in sheet.fields.items():
            here = f"{place}.fields.{key}"
            self.refers(here, [field.ladder], self.game.ladders)
            self.refers(here, [field.table], self.game.tables)
            for formula in (field.formula, field.limit, field.alert.when if field.alert else ""):
                self.formula(here, formula, numbers, derived)
            if field.start is not None and isinstance(field.start, int) != field.numeric:
                self.report(here, tr("Its start does not fit its kind."))
        for index, section in enumerate(sheet.sections):
            self.refers(f"{place}.sections[{index}]", section.fields, sheet.fields)

    def roll(self, roll: Roll) -> None:
        place = f"rolls.{roll.id}"
        names = [*roll.inputs, *roll.dice, *roll.values]
        self.usable_names(place, names)
        if len(set(names)) < len(names):
            self.report(place, tr("Its inputs, dice and values each need a name of their own."))
        npc_numbers = [key for key, field in self.game.npc.fields.items() if field.numeric]
        for key, given in roll.inputs.items():
            here = f"{place}.inputs.{key}"
            self.refers(here, [given.ladder], self.game.ladders)
            self.refers(here, self.game.expand(given.npc), npc_numbers)
            self.formula(here, given.sheet, self.numbers)
            if given.kind == "advantage":
                self.formula(here, given.combine, ("gains", "losses"))
                if not given.choices:
                    self.report(here, tr("Advantage needs “choices”."))
            if given.kind == "spend":
                self.refers(here, [given.counter or "counter"], self.counters)
        for pool in roll.dice:
            cases = roll.cases(pool)
            if not cases or cases[-1].when or not all(case.roll for case in cases):
                self.report(f"{place}.dice.{pool}", tr("It needs a last case with no “when”."))
            for case in cases:
                self.formula(f"{place}.dice.{pool}", case.when, roll.inputs, roll.values)
                self.formula(f"{place}.dice.{pool}", case.roll, roll.inputs, roll.values, dice=True)
        for key, formula in (("net", roll.net), ("needs", roll.needs)):
            self.formula(f"{place}.{key}", formula, roll.inputs, roll.values)
        thrown = [*roll.inputs, *roll.dice]
        self.formula(f"{place}.total", roll.total or " ", thrown, roll.values)
        self.formula(f"{place}.cap", roll.cap, thrown, roll.values)
        self.outcomes(place, roll, [*thrown, "total"])

    def outcomes(self, place: str, roll: Roll, known: Collection[str]) -> None:
        ids = [outcome.id for outcome in roll.outcomes]
        if not roll.outcomes or roll.outcomes[-1].when:
            self.report(f"{place}.outcomes", tr("It needs a last outcome with no “when”."))
        if len(set(ids)) < len(ids) or "" in ids:
            self.report(f"{place}.outcomes", tr("Each outcome needs an id of its own."))
        for flag in roll.flags:
            self.formula(f"{place}.flags.{flag.id}", flag.when, known, roll.values)
        for outcome in roll.outcomes:
            here = f"{place}.outcomes.{outcome.id}"
            self.formula(here, outcome.when, known, roll.values)
            self.refers(here, [outcome.like], ids)
            for offer in outcome.offers:
                self.formula(here, offer.when, known, roll.values)
                self.formula(here, offer.amount, known, roll.values)
                self.refers(here, [offer.add], self.counters)
                self.effects(here, offer.effects)

    def action(self, place: str, action: Action) -> None:
        game = self.game
        self.refers(place, [action.roll], game.rolls)
        self.refers(place, game.expand(action.attributes), game.attributes)
        self.refers(place, action.tags, game.tags)
        roll = game.roll_of(action)
        self.refers(place, action.inputs, roll.inputs)
        for formula in action.inputs.values():
            self.formula(place, formula, self.numbers)
        self.refers(place, action.outcomes, [outcome.id for outcome in roll.outcomes])
        for meaning in action.outcomes.values():
            self.effects(place, meaning.effects)

    def effects(self, place: str, effects: Iterable[EffectRule]) -> None:
        game = self.game
        for effect in effects:
            self.refers(place, effect.allow + effect.attributes, game.attributes)
            self.refers(place, effect.actions, game.actions | game.skills)
            self.refers(place, effect.tags, game.tags)
