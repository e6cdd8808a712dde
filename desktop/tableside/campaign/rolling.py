"""From a plan or some notation, and faces, to a record."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tableside.campaign.change import Change
from tableside.campaign.character import Character
from tableside.campaign.plan import Plan, name_of
from tableside.campaign.record import Offered, Record, Verdict
from tableside.campaign.sheet import Sheet
from tableside.dice import Die, DieKind, Expression, FaceSource, throw
from tableside.errors import InputError
from tableside.language import tr
from tableside.rules.resolve import resolve
from tableside.rules.rolls import Offer, Outcome
from tableside.rules.scope import Scope
from tableside.rules.tone import Tone
from tableside.rules.working import spell_out


class _OnTheTable:
    """Gives the faces already thrown first, and new ones only when those run out."""

    def __init__(self, dice: Sequence[Die], more: FaceSource) -> None:
        self.unused = list(dice)
        self._more = more

    def draw(self, kind: DieKind, count: int) -> Sequence[int]:
        reused = [die for die in self.unused if die.kind == kind][:count]
        for die in reused:
            self.unused.remove(die)
        fresh = self._more.draw(kind, count - len(reused)) if len(reused) < count else []
        return [*(die.face for die in reused), *fresh]


def roll_plan(
    plan: Plan,
    character: Character,
    target: Sheet | None,
    source: FaceSource,
    thrown: Mapping[str, Sequence[Die]] | None = None,
) -> Record:
    """`thrown` holds dice that are kept from an earlier version of the same roll."""
    tables = {pool: _OnTheTable((thrown or {}).get(pool, ()), source) for pool in plan.roll.dice}
    result = resolve(plan.game, plan.roll, plan.inputs, tables.__getitem__)
    attempt = plan.attempt
    used = tuple(effect for effect in plan.effects if effect.rule.lasts == "next_roll")
    spent = {counter: -amount for counter, amount in plan.spent.items()}
    weapon = character.item(attempt.weapon)
    remarks = [plan.advantage_note]
    remarks += [
        name_of(e) for e in plan.effects if not (e.rule.bonus or e.rule.advantage or e.rule.ban)
    ]
    remarks += [tr("{ban} overruled", ban=name_of(ban)) for ban in plan.bans]
    return Record(
        character=character.id,
        who=character.name,
        colour=character.colour,
        title=weapon.name if weapon else plan.title,
        target_name=target.character.name if target else "",
        dice=tuple(die for each in result.throws.values() for die in each.dice),
        total=result.total,
        working=spell_out(plan.game, plan.roll, result, plan.shares),
        remarks=tuple(filter(None, remarks)),
        needs=plan.needs,
        outcome=verdict_of(plan, result.outcome),
        flags=tuple(flag.name for flag in result.flags),
        odds=_odds_by_tone(plan),
        attempt=attempt,
        standing=plan.standing,
        inputs=plan.inputs,
        thrown={pool: (*each.dice, *tables[pool].unused) for pool, each in result.throws.items()},
        cost=Change(character=character.id, counters=spent, lost=used) if spent or used else None,
        offers=offers_of(plan, result.outcome, character, target, result.scope),
        hidden=attempt.hidden and plan.roll.input("difficulty") is not None,
        npc_number=bool(attempt.against and target and not target.character.known),
        secret=attempt.secret,
    )


def roll_notation(expression: Expression, sheet: Sheet | None, source: FaceSource) -> Record:
    names = sheet.names if sheet else {}
    throws = [throw(expression, names, source) for _ in range(expression.repeat)]
    outcome = None
    if len(throws) == 1 and throws[0].passed is not None:
        passed = Verdict(id="pass", name=tr("Pass"), tone=Tone.SUCCESS)
        outcome = (
            passed if throws[0].passed else Verdict(id="fail", name=tr("Fail"), tone=Tone.FAILURE)
        )
    tests = [each.passed for each in throws if each.passed is not None and not outcome]
    record = Record(
        title=expression.comment or str(expression),
        notation=expression.text,
        dice=tuple(die for each in throws for die in each.dice),
        total=sum(each.total for each in throws),
        totals=tuple(each.total for each in throws) if len(throws) > 1 else (),
        working="; ".join(each.breakdown for each in throws),
        remarks=(tr("{some} of {all} pass", some=sum(tests), all=len(tests)),) if tests else (),
        outcome=outcome,
    )
    if not sheet:
        return record
    character = sheet.character
    return replace(record, character=character.id, who=character.name, colour=character.colour)


def verdict_of(plan: Plan, outcome: Outcome) -> Verdict:
    text = plan.action.meaning(outcome).text or outcome.text
    return Verdict(id=outcome.id, name=outcome.name, tone=outcome.tone, text=text)


def offers_of(
    plan: Plan, outcome: Outcome, character: Character, target: Sheet | None, scope: Scope
) -> tuple[Offered, ...]:
    """What the outcome lets the table do next. `scope` holds the roll's names."""
    offers: list[Offered] = []
    if effects := plan.action.meaning(outcome).effects:
        name = tr("Accept effects") if len(effects) > 1 else tr("Accept effect")
        offers.append(Offered(key="effects", name=name, effects=effects))
    for index, offer in enumerate(outcome.offers):
        key = f"{outcome.id}.{index}"
        if not scope.holds(offer.when):
            continue
        if offer.damage:
            offers += _damage_offer(plan, offer, character, target)
        else:
            offers.append(
                Offered(
                    key=key,
                    name=offer.name,
                    effects=offer.effects,
                    counter=offer.add,
                    amount=scope.number(offer.amount) if offer.amount else None,
                    verdict=offer.verdict,
                )
            )
    return tuple(offers)


def scope_of(plan: Plan, record: Record) -> Scope:
    """The names of a roll that is already made."""
    tables = {pool: _OnTheTable(record.thrown.get(pool, ()), _NoDice()) for pool in plan.roll.dice}
    return resolve(plan.game, plan.roll, plan.inputs, tables.__getitem__).scope


class _NoDice:
    def draw(self, kind: DieKind, count: int) -> Sequence[int]:
        raise InputError(tr("The rules have changed since this roll was made."))


def _damage_offer(
    plan: Plan, offer: Offer, character: Character, target: Sheet | None
) -> list[Offered]:
    if offer.damage == "dealt":
        weapon = character.item(plan.attempt.weapon)
        notation, victim = weapon.damage if weapon else "", plan.attempt.target
    else:
        field = target.fields.get(plan.game.damage.npc_dice) if target else None
        notation, victim = target.text(field) if target and field else "", character.id
    if not notation.strip():
        return []
    return [
        Offered(
            key="damage",
            name=offer.name or tr("Roll damage"),
            notation=notation,
            victims=(victim,) if victim else (),
        )
    ]


def _odds_by_tone(plan: Plan) -> dict[Tone, float]:
    try:
        odds = plan.odds
    except InputError:
        return {}
    tones: dict[Tone, float] = {}
    for outcome in plan.roll.outcomes:
        tones[outcome.tone] = tones.get(outcome.tone, 0) + float(odds[outcome.id])
    return tones
