"""Damage, soaking it, and the refill of a new game night."""

import math

from tableside.campaign.change import Change
from tableside.campaign.character import Character
from tableside.campaign.sheet import Sheet


def most_soak(sheet: Sheet, amount: int) -> int:
    """How many points the character can usefully spend against this much damage."""
    rules = sheet.game.damage
    worth = sheet.work_out(rules.soak_worth)
    if sheet.character.npc or not rules.soak or worth <= 0:
        return 0
    return max(0, min(sheet.numbers[rules.soak], math.ceil(amount / worth)))


def damage(sheet: Sheet, amount: int, *, counter: str = "", soak: int = 0) -> Change:
    """Take the damage off a counter, less what `soak` points absorb. It never heals."""
    rules = sheet.game.damage
    soak = min(soak, most_soak(sheet, amount))
    counters = {rules.soak: -soak} if soak else {}
    if tally := sheet.tallies.get(counter or sheet.damage_counter):
        harm = amount - soak * sheet.work_out(rules.soak_worth)
        paid = counters.get(tally.key, 0)
        if tally.least is not None:
            harm = min(harm, tally.value + paid - tally.least)
        counters[tally.key] = paid - max(0, harm)
    return Change(character=sheet.character.id, counters=counters)


def refilled(sheet: Sheet) -> Character:
    character = sheet.character
    for field in sheet.fields.values():
        if field.refill:
            limit = sheet.limit(field)
            character = character.with_value(
                field.id, (field.start or 0) if limit is None else limit
            )
    return character
