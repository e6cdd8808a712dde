"""Skills and effects: every branch of Proselytize, and the forms that make more."""

import pytest
from PySide6.QtWidgets import QLabel

from tableside.widgets.effect_chip import EffectChip


@pytest.fixture
def table(laptop):
    """Wren, about to proselytize the maester at a net +2."""
    laptop.begin("Adventum").click("Proselytize")
    laptop.aim("Maester Orrin")
    return laptop


def effects(laptop, name="Wren"):
    return [each.rule.name for each in laptop.character(name).effects]


def dice_thrown(laptop, *faces):
    laptop.roll(*faces)
    return [die.face for die in laptop.view.outcome.record.dice if die.kept]


@pytest.mark.parametrize(("face", "word"), [(15, "Success"), (20, "Crit")])
def test_converted(table, face, word):
    table.roll(face)
    assert table.outcome[0] == word
    assert table.view.outcome.form.text.text().startswith("They convert")
    table.click("Accept effect")

    table.click("Intimidating")
    assert table.view.roll_panel.form.attribute.text() == "Clever +6"
    assert "Leverage (Converted)" in table.status
    assert table.view.roll_panel.form.odds.chances[-1].chance * 400 == 39
    assert dice_thrown(table, 4, 9) == [9]
    assert "Leverage (Converted)" in table.working
    table.click(table.view.roll_panel.form.attribute)
    table.click("Strong −2")
    assert dice_thrown(table, 4) == [4]

    table.click("Persuading")
    table.click("Lost leverage")
    assert dice_thrown(table, 7) == [7]
    table.click("Leverage")
    assert dice_thrown(table, 2, 3) == [3]
    table.click("Hiding")
    assert dice_thrown(table, 5) == [5]

    table.aim("Gate guard")
    table.click("Intimidating")
    assert table.view.roll_panel.form.attribute.text() == "Holy +1"
    assert dice_thrown(table, 6) == [6]
    assert effects(table) == ["Converted"]

    table.select("Maester Orrin")
    (chip,) = (each for each in table.view.sheet.findChildren(EffectChip) if each.isVisible())
    assert chip.words.text().startswith("Wren · Converted")
    table.click(chip.remove)
    assert effects(table) == []


def test_snag_bans_another_attempt_until_overruled(table):
    table.roll(5)
    table.click("Accept effects")
    assert table.status == "Not allowed: Not for a long while."
    assert not table.view.roll_panel.form.roll.isEnabled()
    table.press("Space")
    assert len(table.log) == 1

    table.press("2")
    table.click("Awareness")
    assert "Warmed" not in table.status
    table.press("1")
    table.click("Proselytize")
    table.aim("Gate guard")
    assert table.view.roll_panel.form.roll.isEnabled()
    table.aim("Maester Orrin")
    table.click("Overrule")
    table.roll(5)
    assert table.outcome == ("Snag", "9")
    assert "Not for a long while overruled" in table.working
    assert effects(table) == ["Not for a long while"]
    assert not table.view.roll_panel.form.roll.isEnabled()


def test_failure_costs_the_next_social_roll_its_leverage(table):
    table.roll(4)
    assert table.outcome == ("Failure", "6")
    table.click("Accept effects")
    table.click("Hiding")
    assert dice_thrown(table, 10) == [10]
    table.click("Persuading")
    assert dice_thrown(table, 20, 3) == [3]
    assert dice_thrown(table, 10) == [10]
    table.restart()
    assert effects(table) == ["Never again"]


def test_with_no_target_it_asks_who(laptop):
    laptop.begin("Adventum").click("Proselytize")
    laptop.roll(15)
    laptop.click("Accept effect…")
    laptop.click("Someone new…")
    laptop.type("Ferryman")
    laptop.press("Return")
    assert laptop.character("Wren").effects[0].npc == laptop.character("Ferryman").id
    assert laptop.view.sheet.form.name.text() == "Wren"


def test_a_skill_is_typed_once_and_learnt_by_anyone(laptop):
    laptop.begin("Adventum").press("2")
    laptop.click("Learn a skill")
    laptop.click("Write a new skill…")
    laptop.type("Sea shanty")
    laptop.fill("Description", "Lift a room.")
    laptop.click("Irreverent")
    laptop.click("Social")
    laptop.fill("What Snag means", "They join in, badly.")
    laptop.click(laptop.dialog.cards["action", "snag"][1].effects.add)
    laptop.type("Hoarse")
    laptop.fill("Bonus", "-1")
    laptop.click("Any social roll")
    assert laptop.dialog.form.summary.text() == "−1 on the next social roll"
    laptop.click("Add")
    laptop.click("Save")
    laptop.fill("Irreverent", "2")
    laptop.click("Learn it")
    assert laptop.number("Brannock", "irreverent") == 2

    laptop.click("Sea shanty")
    laptop.roll(8)
    assert laptop.view.outcome.form.text.text() == "They join in, badly."
    laptop.click("Accept effect")
    laptop.roll(8)
    assert laptop.outcome == ("Snag", "9")

    laptop.restart()
    laptop.press("3")
    laptop.click("Learn a skill")
    laptop.click("Sea shanty")
    laptop.click("Learn it")
    assert laptop.character("Isolde").skills == laptop.character("Brannock").skills


def test_an_effect_by_hand_is_used_only_by_a_roll_that_it_fits(laptop):
    laptop.begin("Tales of Adventure").click("More for this character")
    laptop.click("Add an effect…")
    laptop.type("Oiled hinges")
    laptop.click("Advantage")
    laptop.click("Thievery", laptop.dialog.form.attributes)
    laptop.click("Add")
    laptop.click("Yes or no")
    laptop.roll(4)
    laptop.click("Body")
    laptop.roll(1, 2)
    assert effects(laptop, "Marigold") == ["Oiled hinges"]
    laptop.click("Thievery")
    assert dice_thrown(laptop, 1, 2, 3) == [2, 3]
    assert effects(laptop, "Marigold") == []


def test_gear_counts_only_while_equipped_and_bad_damage_loses_nothing(laptop):
    laptop.begin("Adreinn").click("Add an item")
    laptop.type("Pike")
    laptop.fill("Slots", "9")
    laptop.click("Add an effect")
    laptop.fill("Bonus", "-2")
    laptop.click("Save")
    laptop.click("Add")
    laptop.fill("Damage", "2d6d8")
    assert "2d6+d8" in laptop.dialog.form.problem.text()
    laptop.press("Return")
    laptop.fill("Damage", "D10 + might")
    laptop.click("Add")
    assert any(
        "13 of 12 slots: too many" in each.text() for each in laptop.view.sheet.findChildren(QLabel)
    )

    laptop.click("Inquiry")
    laptop.roll(10)
    assert laptop.outcome == ("Fail", "9")
    laptop.click("Pike is equipped")
    laptop.roll(10)
    assert laptop.outcome == ("Fail", "11")
    laptop.click("Pike")
    laptop.roll(10)
    laptop.dice.next = [6]
    laptop.click("Roll damage: D10 + might")
    assert laptop.outcome[1] == "8"


def test_house_rules(laptop):
    laptop.begin("Adventum").menu("house_rules")
    ladder = laptop.dialog.ladders["dd"]
    laptop.fill("Name of a step", "Tricky")
    assert ladder.form.problem.text() == "Tricky needs a number."
    assert not laptop.find("Save").isEnabled()
    laptop.fill(ladder.rows[0].number, "-2")
    laptop.click("They cancel one for one, and each one left adds a die")
    laptop.click("Magical")
    laptop.click("Hiding")
    laptop.click("Save")

    laptop.restart()
    steps = [each.text() for each in laptop.view.roll_panel.form.inputs.form.steps.items]
    assert steps[2:5] == ["Normal", "Tricky −2", "Difficult −4"]
    laptop.click("Proselytize")
    laptop.click(laptop.view.roll_panel.form.attribute)
    assert [each.text() for each in laptop.front.actions()] == [
        "Clever +6",
        "Holy +1",
        "Magical +0",
    ]
    laptop.press("Esc")
    laptop.aim("Gate guard")
    laptop.roll(15)
    laptop.click("Accept effect")
    laptop.click("Hiding")
    laptop.click("Leverage")
    assert dice_thrown(laptop, 1, 2, 3) == [3]

    laptop.press("Ctrl+Shift+N")
    laptop.begin("Adventum")
    assert "Tricky −2" not in [
        each.text() for each in laptop.view.roll_panel.form.inputs.form.steps.items
    ]
