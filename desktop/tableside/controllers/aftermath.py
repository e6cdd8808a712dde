"""What the table does with a roll once it is made: accept its offers, amend it, void it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tableside.campaign import amending
from tableside.campaign.amending import Posting
from tableside.campaign.attempt import Attempt, aimed
from tableside.campaign.change import Change
from tableside.campaign.character import Effect
from tableside.campaign.damage import damage, most_soak
from tableside.campaign.plan import Plan
from tableside.campaign.record import Offered, Record
from tableside.campaign.rolling import chances_left, roll_notation, roll_plan
from tableside.controllers.rolls import Job, RollController
from tableside.dice import Expression, FaceSource, parse
from tableside.errors import InputError
from tableside.language import tr
from tableside.models.edits import edit_character, one_step, take_offer
from tableside.models.table import Table
from tableside.rules.rolls import Outcome, SecondChance

APPLY = "apply"
"""The key under which a roll's total is taken as damage."""


class Aftermath:
    def __init__(self, table: Table, rolls: RollController) -> None:
        self._table, self._rolls = table, rolls

    # Offers

    def accept(self, record: Record, offer: Offered, *, npc: str = "", amount: int = 0) -> None:
        """`npc` is for effects tied to one, if the roll had no target; `amount`, if it is open."""
        target = self._table.character(npc or (record.attempt.target if record.attempt else ""))
        tie = {"npc": target.id, "npc_name": target.name} if target else {}
        gained = tuple(
            replace(Effect(rule=rule, roll=record.number), **(tie if rule.with_target else {}))
            for rule in offer.effects
            if target or not rule.with_target
        )
        counters = {offer.counter: amount} if offer.counter else {}
        if sheet := self._table.sheet(record.character):
            moves = {key: to - sheet.numbers.get(key, 0) for key, to in offer.set.items()}
            counters |= {key: sheet.moved(key, by) for key, by in (offer.add | moves).items()}
        change = Change(character=record.character, counters=counters, gained=gained)
        take_offer(
            self._table, record, offer.key, [change] if counters or gained else [], offer.name
        )

    def roll_damage(self, record: Record, offer: Offered) -> None:
        """The character's player throws it, whoever deals it."""
        roller = self._table.sheet(record.character)
        taken = record.character in offer.victims
        dealer = self._table.sheet(record.attempt.target) if taken and record.attempt else roller
        title = tr("Damage") if taken else tr("{weapon} damage", weapon=record.title)

        def make(source: FaceSource) -> list[Posting]:
            thrown = roll_notation(parse(offer.notation), dealer, source)
            unknown = bool(dealer and dealer.character.npc and not dealer.character.known)
            # Dice on the table are plain to see. It is what is added to them that is a secret.
            adds = thrown.total != sum(die.face for die in thrown.dice if die.kept)
            damage_roll = replace(
                self._as_damage(thrown, title, offer.victims), npc_dice=unknown and adds
            )
            parent = self._table.record(record.number) or record
            taken = parent.taken | {offer.key: ()}
            return [
                Posting(replace(damage_roll, follows=record.number, secret=record.secret)),
                Posting(replace(parent, taken=taken, followed_by=self._table.last_roll + 1)),
            ]

        character = roller.character if roller else None
        self._rolls.start([Job(character, bool(character and character.real_dice), make)])

    def unhurt_failures(self, group: Sequence[Record]) -> list[Record]:
        """Those of a group who failed, and have had no damage for it yet."""
        failed = [each for each in group if _fails(each)]
        hurt = {each.followed_by: self._table.record(each.followed_by) for each in failed}
        return [each for each in failed if not (harm := hurt[each.followed_by]) or harm.void]

    def roll_damage_for(
        self, victims: Sequence[str], dice: Expression, failed: Sequence[Record] = ()
    ) -> None:
        """Damage that nobody deals, such as a trap's. `failed` are the rolls to blame for it."""

        def make(source: FaceSource) -> list[Posting]:
            return self._shared_damage(roll_notation(dice, None, source), victims, failed)

        self._rolls.start([Job(None, False, make)])

    def damage_for_failing(
        self, failed: Sequence[Record], amount: int, changes: Sequence[Change]
    ) -> None:
        """It gets a line in the log, so that amending one of the failed rolls can take it back."""
        time = self._rolls.clock().isoformat(timespec="seconds")
        plain = Record(title="", total=amount, time=time, secret=failed[0].secret)
        self._table.post_at_once(
            *self._shared_damage(plain, [each.character for each in changes], failed)
        )
        self.apply_damage(self._table.record(self._table.last_roll), changes)

    def _shared_damage(
        self, record: Record, victims: Sequence[str], failed: Sequence[Record]
    ) -> list[Posting]:
        number = self._table.last_roll + 1
        blamed = (replace(each, followed_by=number) for each in failed if each.character in victims)
        return [Posting(self._as_damage(record, tr("Damage"), victims)), *map(Posting, blamed)]

    def apply_damage(self, record: Record | None, changes: Sequence[Change]) -> None:
        if record:
            take_offer(self._table, record, APPLY, changes, tr("Apply damage"))
            return
        with one_step(self._table, tr("Apply damage")):
            for change in changes:
                if sheet := self._table.sheet(change.character):
                    edit_character(self._table, change.applied_to(sheet), "")

    def plain_damage(self, record: Record, offer: Offered) -> list[Change]:
        """The damage to the offer's victims, if there is nothing to ask about it."""
        victims = [sheet for each in offer.victims if (sheet := self._table.sheet(each))]
        if all(each.damage_counter and not most_soak(each, record.total) for each in victims):
            return [damage(each, record.total) for each in victims]
        return []

    def _as_damage(self, record: Record, title: str, victims: Sequence[str]) -> Record:
        names = [each.name for victim in victims if (each := self._table.character(victim))]
        offer = Offered(key=APPLY, name=tr("Apply damage"), victims=tuple(victims))
        return replace(record, title=title, target_name=", ".join(names), offers=(offer,))

    # Amending

    def plan_of(
        self, record: Record, attempt: Attempt | None = None, *, paying: bool = False
    ) -> Plan | None:
        """Nothing if the roll can no longer be worked out again."""
        sheet, attempt = self._table.sheet(record.character), attempt or record.attempt
        if not sheet or not attempt or record.void:
            return None
        try:
            return amending.replan(record, sheet, attempt, paying=paying)
        except InputError:
            return None

    def second_chances(self, record: Record) -> list[SecondChance]:
        """Those that the character can take and pay for now."""
        plan = self.plan_of(record, paying=True)
        try:
            return chances_left(plan, record) if plan and plan.roll.second_chances else []
        except InputError:
            return []

    def take_second_chance(self, record: Record, chance: SecondChance) -> None:
        if record.attempt and chance in self.second_chances(record):
            taken = (*record.attempt.second_chances, chance.id)
            self.amend(record, replace(record.attempt, second_chances=taken), paying=True)

    def amend(self, record: Record, attempt: Attempt, *, paying: bool = False) -> None:
        """Work the roll out again with other choices. Only dice that it now lacks are thrown."""
        plan = self.plan_of(record, attempt, paying=paying)
        character = self._table.character(record.character)
        if not plan or not character:
            return
        target = self._table.sheet(attempt.target)

        def make(source: FaceSource) -> list[Posting]:
            now = self._table.record(record.number) or record
            again = roll_plan(plan, character, target, source, record.thrown)
            return self._carried_through(now, amending.amended(now, again))

        self._rolls.start([Job(character, record.real_dice, make)])

    def set_difficulty(self, record: Record, input_id: str, value: int) -> None:
        """Those who rolled together had one difficulty, so it changes for them all."""
        others = [each for each in self._table.group_of(record) if each.number != record.number]
        for each in (*others, record):
            if each.attempt and (each.attempt.inputs.get(input_id) != value or each.overruled):
                self.amend(each, replace(each.attempt.with_input(input_id, value), against=""))

    def retarget(self, record: Record, npc_id: str) -> None:
        """The new target's number becomes the difficulty, as it would have at the time."""
        if plan := self.plan_of(record):
            attempt, target = replace(plan.attempt, target=npc_id), self._table.sheet(npc_id)
            plain = replace(attempt, against="")
            self.amend(record, aimed(plan.game, plan.action, attempt, target) if target else plain)

    def overrule(self, record: Record, outcome: Outcome) -> None:
        plan, sheet = self.plan_of(record), self._table.sheet(record.character)
        if plan and sheet:
            target = self._table.sheet(plan.attempt.target)
            posting = amending.overruled(record, outcome, plan, sheet, target)
            self._table.post_at_once(*self._carried_through(record, posting))

    def void(self, record: Record) -> None:
        self._rolls.cancel()
        postings = self._carried_through(record, amending.voided(record))
        parent = self._table.record(record.follows)
        if parent and parent.followed_by == record.number:
            rolled = {offer.key for offer in parent.offers if offer.notation}
            taken = {key: done for key, done in parent.taken.items() if key not in rolled}
            postings.append(Posting(replace(parent, taken=taken, followed_by=0)))
        self._table.post_at_once(*postings)

    def reveal(self, record: Record) -> None:
        self._table.post_at_once(Posting(amending.revealed(record)))

    def add_note(self, record: Record, note: str) -> None:
        self._table.post_at_once(Posting(replace(record, note=note.strip())))

    def _carried_through(self, old: Record, posting: Posting) -> list[Posting]:
        """What a changed roll means for other rolls.

        A hit that is no longer a hit takes its damage with it. An effect is given back only if
        the roll that gave it still stands.
        """
        changes = (
            replace(change, gained=tuple(filter(self._still_granted, change.gained)))
            for change in posting.changes
        )
        posting = posting._replace(changes=tuple(changes))
        follow_up = self._table.record(old.followed_by)
        if not follow_up or follow_up.void or posting.record.followed_by:
            return [posting]
        if follow_up.follows == old.number:
            return [posting, amending.voided(follow_up)]
        if _fails(posting.record):
            return [posting._replace(record=replace(posting.record, followed_by=follow_up.number))]
        return [posting, self._sparing(follow_up, old.character)]

    def _sparing(self, shared: Record, character: str) -> Posting:
        """Damage to several, less one who turns out not to have failed."""
        victims = [each for offer in shared.offers for each in offer.victims if each != character]
        taken = {
            key: tuple(each for each in changes if each.character != character)
            for key, changes in shared.taken.items()
        }
        healed = tuple(each.inverse for each in shared.consequences if each.character == character)
        return Posting(replace(self._as_damage(shared, shared.title, victims), taken=taken), healed)

    def _still_granted(self, effect: Effect) -> bool:
        source = self._table.record(effect.roll)
        return not source or any(effect in change.gained for change in source.consequences)


def _fails(record: Record) -> bool:
    return bool(record.outcome and record.outcome.tone.fails and not record.void)
