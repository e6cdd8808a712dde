"""The odds equal icepool's and known values, and they stop when asked or when too costly."""

from fractions import Fraction
from math import comb, sqrt

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from tableside.dice import Abandoned, DiceError, Pool, TooCostly, distribution, parse
from tableside.dice.odds.pools import pools_of


def odds(text):
    return distribution(parse(text), {})


def assert_equal(text, die, tolerance=0):
    ours, theirs = odds(text), {int(total): weight for total, weight in die.items()}
    whole = die.denominator()
    gaps = (
        abs(ours.weights.get(total, 0) * whole - theirs.get(total, 0) * ours.denominator)
        for total in {*ours.weights, *theirs}
    )
    assert Fraction(max(gaps), whole * ours.denominator) <= tolerance
    assert sum(ours.weights.values()) == ours.denominator
    if not tolerance:
        assert (ours.mean, ours.min, ours.max) == (die.mean(), min(theirs), max(theirs))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2d20k1", Fraction("13.825")),
        ("4d6kh3", Fraction(15869, 1296)),
        ("d6!", Fraction(21, 5)),
        ("3d6!!*2-1", Fraction(121, 5)),
        ("d10!cs>=8", Fraction(1, 3)),
        ("2d6kh1!", Fraction(161, 36) + Fraction(11, 36) * Fraction(21, 5)),
        ("(d6!)d6", Fraction(21, 5) * Fraction(7, 2)),
        ("1000d6", 3500),
    ],
)
def test_exact_means(text, mean):
    assert odds(text).mean == mean


@pytest.mark.parametrize(
    ("text", "least", "greatest"),
    [
        ("10-d6", 4, 9),
        ("d6-d6", -5, 5),
        ("1d4 − 1", 0, 3),
        ("d6!", 1, None),
        ("5-d6!", None, 4),
        ("d6!-d6!", None, None),
        ("dF!!<0", None, 1),
        ("d6!*0", 0, 0),
        ("6/d6!", 0, 6),
        ("min(d6!, 1000)", 1, 1000),
        ("2d6!!max1000", 2, 2000),
        ("d6!kl1", 1, 5),
        ("d6!kh50", 1, 300),
        ("4d6!dl1", 3, None),
        ("3d6!cs>=5", 0, None),
        ("3d6!cs1", 0, 3),
        ("3d6!!cs>=500", 0, 3),
        ("d6max5!", 1, 5),
        ("(d6!)d6", 1, None),
        ("(d6!)d6kh1", 1, 6),
        ("d(d6!)", 1, None),
        ("{d8!!,d6}kl1", 1, 6),
        ("{d8!!,d6,d4}kh2", 2, None),
    ],
)
def test_ranges(text, least, greatest):
    assert (odds(text).min, odds(text).max) == (least, greatest)


def test_chances_and_spread():
    two = odds("2d6")
    assert (two.chance(7), two.chance(1)) == (Fraction(1, 6), 0)
    assert (two.at_least(10), two.at_least(-5), two.at_least(13)) == (Fraction(1, 6), 1, 0)
    assert (two.at_most(4), two.at_most(1), two.at_most(99)) == (Fraction(1, 6), 0, 1)
    assert two.spread == pytest.approx(sqrt(35 / 6))
    assert odds("d6!").at_least(13) == Fraction(1, 36)


@pytest.mark.parametrize(("text", "chance"), [("d2!", 1 / 2), ("d20!", 1 / 20)])
def test_explosions_go_as_deep_as_they_matter(text, chance):
    explosions = max(odds(text).weights) // round(1 / chance)
    assert 1e-20 < chance**explosions < 1e-12


EACH_DIE = {
    "": lambda die: die,
    "ro1": lambda die: die.reroll([1], depth=1),
    "ro>2": lambda die: die.reroll(lambda face: face > 2, depth=1),
    "rr2": lambda die: die.reroll([2], depth="inf"),
    "min3": lambda die: die.clip(3, None),
    "max3": lambda die: die.clip(None, 3),
}
SCORES = {
    "": lambda face: face,
    "cs>=3": lambda face: int(face >= 3),
    "cs2f>2": lambda face: (face == 2) - (face > 2),
}


@st.composite
def terms(draw, most=9):
    count, sides = draw(st.integers(1, most)), draw(st.sampled_from([3, 4, 6, 10]))
    each, score = draw(st.sampled_from([*EACH_DIE])), draw(st.sampled_from([*SCORES]))
    low = draw(st.integers(0, count - 1) | st.just(0))
    high = draw(st.integers(0, count - 1 - low) | st.just(0))
    text = f"{count}d{sides}{each}" + f"dl{low}" * bool(low) + f"dh{high}" * bool(high) + score
    pool = EACH_DIE[each](d(sides)).pool(count)
    return text, pool[low : count - high].sum(SCORES[score])


@given(terms())
def test_terms_equal_icepool(term):
    assert_equal(*term)


JOINS = {
    "{} + {}": lambda a, b: a + b,
    "{} - {}": lambda a, b: a - b,
    "{} * {}": lambda a, b: a * b,
    "{} / (abs({}) + 1)": lambda a, b: a // (abs(b) + 1),
    "({}) >= {}": lambda a, b: a >= b,
    "({}) ≠ {}": lambda a, b: a != b,
    "min({}, {})": icepool.lowest,
    "{{{}, {}, d12}}dl1": lambda a, b: icepool.highest(a, b, d(12), keep=2),
    "{{{}, {}, d12}}dl1dh1": lambda a, b: icepool.middle(a, b, d(12)),
}


@given(terms(4), terms(4), st.sampled_from([*JOINS]))
def test_arithmetic_equals_icepool(left, right, join):
    assert_equal(join.format(left[0], right[0]), JOINS[join](left[1], right[1]))


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("30d6-7d10+5d6+4dF", lambda: 35 @ d(6) - 7 @ d(10) + 4 @ (d(3) - 2)),
        ("20d20kh10", lambda: d(20).highest(20, 10)),
        ("20d20kl10", lambda: d(20).lowest(20, 10)),
        ("60d4dl2", lambda: d(4).highest(60, 58)),
        ("45d4ro1dh1", lambda: d(4).reroll([1], depth=1).lowest(45, 44)),
        ("45d4dl1cs2f3", lambda: d(4).pool(45)[1:].sum({1: 0, 2: 1, 3: -1, 4: 0})),
        ("(d6)d8", lambda: d(6) @ d(8)),
    ],
)
def test_large_pools_equal_icepool(text, oracle):
    assert_equal(text, oracle())


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("4d6!", lambda: 4 @ d(6).explode(depth=17)),
        ("3d6!>4", lambda: 3 @ d(6).explode([5, 6], depth=27)),
        ("3d6!1", lambda: 3 @ d(6).explode([1], depth=17)),
        ("3d6!!kh2", lambda: d(6).explode(depth=17).highest(3, 2)),
        ("3d6!!kl2", lambda: d(6).explode(depth=17).lowest(3, 2)),
        ("3d6!kh2", lambda: d(6).explode_to_pool(3, depth=17).highest(2).sum()),
        ("3d6!dl1", lambda: d(6).explode_to_pool(3, depth=17).lowest(drop=1).sum()),
        ("2d6!3kl2", lambda: d(6).explode_to_pool(2, [3], depth=17).lowest(2).sum()),
        ("3d6!cs>=5", lambda: d(6).explode_to_pool(3, depth=17).keep_outcomes([5, 6]).size()),
        ("{d8!!,d6!!}kh1", lambda: icepool.highest(d(8).explode(depth=15), d(6).explode(depth=17))),
    ],
)
def test_explosions_equal_icepool(text, oracle):
    assert_equal(text, oracle(), Fraction(1, 10**12))


def test_a_thousand_dice_match_the_textbook_count():
    above = 3500 - 1000
    ways = sum(
        (-1) ** over * comb(1000, over) * comb(above - 6 * over + 999, 999)
        for over in range(above // 6 + 1)
    )
    assert odds("1000d6").chance(3500) == Fraction(ways, 6**1000)


def test_a_possible_refusal_is_a_refusal_of_the_odds():
    with pytest.raises(DiceError, match="divide by zero"):
        odds("6/(d4-1)")
    with pytest.raises(DiceError, match="−1 dice"):
        odds("(d4-2)d6")


@pytest.mark.parametrize(
    "text", ["1000d1000000", "d10000*d10000", "(d1000)d1000", "1000d100kh500", "d1000000!"]
)
def test_costly_odds_are_refused_before_the_work(text):
    polls = []
    with pytest.raises(TooCostly, match="still roll"):
        distribution(parse(text), {}, lambda: polls.append(1))
    assert len(polls) < 500


@pytest.mark.parametrize("text", ["1000d100", "200d100kh100", "100d20dl25dh25", "d500*d500"])
def test_odds_can_be_abandoned_midway(text):
    answers = iter([False] * 50 + [True])
    with pytest.raises(Abandoned):
        distribution(parse(text), {}, lambda: next(answers))


def test_every_pool_of_a_throw():
    assert pools_of(parse("d2+1"), {}) == [(Pool(2, (1,)), 1), (Pool(3, (2,)), 1)]
    cases = dict(pools_of(parse("(dice)d6"), {"dice": 20}))
    assert (len(cases), sum(cases.values())) == (comb(25, 5), 6**20)
    assert cases[Pool(21, (1,) * 19 + (2,))] == 20
    with pytest.raises(TooCostly):
        pools_of(parse("20d20"), {})
