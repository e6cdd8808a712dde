"""What differs between two versions of a game, in a player's words."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from tableside.language import tr
from tableside.rules.check import check_game
from tableside.rules.game import Game
from tableside.rules.mistakes import Findings
from tableside.rules.part import Named
from tableside.rules.rolls import Action

_LISTED = ("name", "character", "npc", "rolls", "actions", "skills", "ladders")


def changes(old: Game, new: Game) -> list[str]:
    """Nothing if only comments or layout differ."""
    told = [tr("It is now called {name}.", name=new.name)] if old.name != new.name else []
    told += _compared(tr("Fields"), old.character.fields, new.character.fields)
    told += _compared(tr("NPC fields"), old.npc.fields, new.npc.fields)
    told += _compared(tr("Rolls"), old.rolls, new.rolls)
    told += _compared(tr("Actions"), old.actions, new.actions)
    told += _compared(tr("Skills"), old.skills, new.skills)
    told += _compared(tr("Ladders"), old.ladders, new.ladders)
    if (old.character.sections, old.npc.sections) != (new.character.sections, new.npc.sections):
        told.append(tr("The sheet is arranged differently."))
    rest = (key for key in Game.__struct_fields__ if key not in _LISTED)
    if any(getattr(old, key) != getattr(new, key) for key in rest):
        told.append(tr("Other rules or wording have changed."))
    return told


def _compared(what: str, old: Mapping[str, Named], new: Mapping[str, Named]) -> Iterator[str]:
    def listed(names: list[str]) -> str:
        return ", ".join(names[:6]) + ("…" if names[6:] else ".")

    def written(part: Named) -> bytes:
        return msgspec.json.encode(part)

    if added := [each.name for key, each in new.items() if key not in old]:
        yield tr("{parts} added: {names}", parts=what, names=listed(added))
    if gone := [each.name for key, each in old.items() if key not in new]:
        yield tr("{parts} removed: {names}", parts=what, names=listed(gone))
    if other := [v.name for key, v in new.items() if written(old.get(key, v)) != written(v)]:
        yield tr("{parts} changed: {names}", parts=what, names=listed(other))


def fitted(skill: Action, game: Game) -> Action:
    """A table's own skill, less the formulas and offers that this game could not work out."""
    if not skill.inputs and not any(each.offers for each in skill.outcomes.values()):
        return skill
    findings = Findings()
    tried = replace(skill, roll=game.roll_of(skill).id)
    check_game(replace(game, skills=game.skills | {skill.id: tried}), findings)
    unfit = [each.path[2:] for each in findings.found if each.path[:2] == ("skills", skill.id)]
    return replace(
        skill,
        inputs={key: each for key, each in skill.inputs.items() if ("inputs", key) not in unfit},
        outcomes={
            key: replace(each, offers=())
            if any(path[:3] == ("outcomes", key, "offers") for path in unfit)
            else each
            for key, each in skill.outcomes.items()
        },
    )
