"""A whole game, as its file describes it."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from tableside.rules.fields import (
    CreationStep,
    DamageRules,
    Field,
    GearRules,
    Initiative,
    Ladder,
    SheetRules,
    TableRow,
)
from tableside.rules.part import Formula, Ids, Part
from tableside.rules.rolls import Action, Roll, Tag
from tableside.rules.rulings import HouseRules, Note, Ruling

FORMAT = 1


# Compared by identity, so that a game can be the key of a cache.
class Game(Part, frozen=True, kw_only=True, eq=False, dict=True):
    format: int = FORMAT
    id: str
    name: str
    summary: str = ""
    credit: str = ""
    link: str = ""
    game_master: str = "GM"
    ladders: dict[str, Ladder] = {}
    tables: dict[str, tuple[TableRow, ...]] = {}
    character: SheetRules = SheetRules()
    npc: SheetRules = SheetRules()
    rolls: dict[str, Roll]
    actions: dict[str, Action] = {}
    attribute_action: str = ""
    """What clicking an attribute rolls: this action, or else the first roll."""
    skills: dict[str, Action] = {}
    tags: dict[str, Tag] = {}
    gear: GearRules = GearRules()
    damage: DamageRules = DamageRules()
    initiative: Initiative = Initiative()
    creation: tuple[CreationStep, ...] = ()
    rulings: dict[str, Ruling] = {}
    reference: tuple[Note, ...] = ()

    @cached_property
    def attributes(self) -> dict[str, Field]:
        return {
            key: each for key, each in self.character.fields.items() if each.kind == "attribute"
        }

    @cached_property
    def ruling_formulas(self) -> dict[str, Formula]:
        return {key: ruling.formula for key, ruling in self.rulings.items() if not ruling.pick}

    def roll_of(self, action: Action) -> Roll:
        return self.rolls.get(action.roll) or next(iter(self.rolls.values()))

    def expand(self, ids: Iterable[str]) -> Ids:
        """The ids, with each ruling among them replaced by the list that answers it."""
        expanded: list[str] = []
        for each in ids:
            answer = self.rulings[each].answer if each in self.rulings else None
            expanded += answer if isinstance(answer, tuple) else [each]
        return tuple(dict.fromkeys(expanded))

    def tags_of(self, action: Action) -> set[str]:
        listing = (tag.id for tag in self.tags.values() if action.id in self.expand(tag.actions))
        return {*action.tags, *listing}

    def with_house_rules(self, house: HouseRules) -> "Game":
        """This game as one table plays it. An override that no longer fits is passed over."""
        ladders = {
            key: ladder.with_steps(house.steps[key]) if key in house.steps else ladder
            for key, ladder in self.ladders.items()
        }
        rulings = {
            key: replace(ruling, answer=house.rulings[key])
            if key in house.rulings and ruling.accepts(house.rulings[key])
            else ruling
            for key, ruling in self.rulings.items()
        }
        return replace(self, ladders=ladders, rulings=rulings)
