"""Throws the dice of one term and applies its modifiers in order."""

from collections.abc import Callable

import msgspec

from tableside.dice.term import Clamp, Explode, Keep, Reroll, Term, kept_places
from tableside.language import plain_number


class Landed(msgspec.Struct):
    """A physical die, which a later modifier may still strike out."""

    term: Term
    face: int
    wave: int
    kept: bool = True


class Slot(msgspec.Struct):
    """A die as the rules see it: rerolls replace its value, and `!!` adds to it."""

    value: int
    dice: list[Landed]
    text: str
    replaced: str = ""
    kept: bool = True

    def strike_out(self) -> None:
        for die in self.dice:
            die.kept = False


class Handful:
    def __init__(self, term: Term, draw: Callable[[int, int], list[Landed]]) -> None:
        """`draw` takes a number of dice and their wave."""
        self._term = term
        self._draw = draw
        self._wave = 0
        self._slots = self._new_slots(term.count) if term.count else []
        for step in term.steps:
            match step:
                case Keep():
                    self._keep(step)
                case Reroll():
                    self._reroll(step)
                case Explode():
                    self._explode(step)
                case Clamp():
                    self._clamp(step)

    def kept(self) -> list[Slot]:
        return [slot for slot in self._slots if slot.kept]

    def __str__(self) -> str:
        return ", ".join([slot.replaced + self._shown(slot) for slot in self._slots])

    def _shown(self, slot: Slot) -> str:
        if not slot.kept:
            return f"({slot.text})"
        if self._term.success is None:
            return slot.text
        return slot.text + {1: "✓", 0: "", -1: "✗"}[self._term.score(slot.value)]

    def _new_slots(self, count: int) -> list[Slot]:
        dice = self._draw(count, self._wave)
        self._wave += 1
        return [Slot(die.face, [die], plain_number(die.face)) for die in dice]

    def _keep(self, step: Keep) -> None:
        slots = self.kept()
        staying = set(kept_places([step], [slot.value for slot in slots]))
        for place, slot in enumerate(slots):
            if place not in staying:
                slot.kept = False
                slot.strike_out()

    def _reroll(self, step: Reroll) -> None:
        slots = self.kept()
        while slots := [slot for slot in slots if slot.value in step.on]:
            for slot, new in zip(slots, self._new_slots(len(slots)), strict=True):
                slot.strike_out()
                slot.replaced += f"({slot.text})→"
                slot.value, slot.dice, slot.text = new.value, new.dice, new.text
            if step.once:
                return

    def _explode(self, step: Explode) -> None:
        slots = [slot for slot in self.kept() if slot.value in step.on]
        while slots:
            again = []
            for slot, new in zip(slots, self._new_slots(len(slots)), strict=True):
                slot.text += "!"
                if step.same_die:
                    slot.value += new.value
                    slot.dice += new.dice
                    slot.text += new.text if new.value < 0 else "+" + new.text
                else:
                    self._slots.append(new)
                if new.value in step.on:
                    again.append(slot if step.same_die else new)
            slots = again

    def _clamp(self, step: Clamp) -> None:
        for slot in self.kept():
            if step(slot.value) != slot.value:
                slot.value = step.limit
                slot.text += "→" + plain_number(step.limit)
