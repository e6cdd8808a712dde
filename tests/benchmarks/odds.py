"""Exact odds beside icepool, and parse-and-roll beside the d20 package.

Run `python tests/benchmarks/odds.py` with the `benchmark` extra installed.
"""

import platform
import random
from fractions import Fraction
from importlib.metadata import version
from time import thread_time

import d20
import icepool
from icepool import d
from icepool.evaluator import sum_evaluator

from tableside.dice import RandomFaces, distribution, parse, throw

# icepool explodes to a fixed depth. These leave out under 1e-12, as our odds do.
ODDS = {
    "d20+3": lambda: d(20) + 3,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "8d6": lambda: 8 @ d(6),
    "100d6": lambda: 100 @ d(6),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "20d20kl10": lambda: d(20).lowest(20, 10),
    "50d10kh25": lambda: d(10).highest(50, 25),
    "50d10kl25": lambda: d(10).lowest(50, 25),
    "100d20kh50": lambda: d(20).highest(100, 50),
    "100d20kl50": lambda: d(20).lowest(100, 50),
    "100d6dl1": lambda: d(6).highest(100, 99),
    "10d6!": lambda: 10 @ d(6).explode(depth=16),
    "30d10cs>=8": lambda: 30 @ (d(10) >= 8),
    "{d8!!,d6!!}kh1": lambda: icepool.highest(d(8).explode(depth=13), d(6).explode(depth=15)),
    "50d100+50d20": lambda: 50 @ d(100) + 50 @ d(20),
    "100d100": lambda: 100 @ d(100),
    "1000d6": lambda: 1000 @ d(6),
}
ROLLS = {
    "d20+3": "d20+3",
    "4d6kh3": "4d6kh3",
    "8d6+2d8[fire]+5": "8d6+2d8[fire]+5",
    "10d6!": "10d6e6",
    "100d6": "100d6",
}


def forget_answers():
    """icepool remembers its results. It may keep its dice and its binomial tables."""
    for sides in (6, 8, 10, 20, 100):
        d(sides)._sum_cache.clear()
    vars(sum_evaluator).pop("_cache", None)


def best_of(*runs, seconds=1.0):
    """The least CPU time of each function, taken in turns, and its result."""
    best, results, stop = [float("inf")] * len(runs), [None] * len(runs), thread_time() + seconds
    while thread_time() < stop:
        for place, run in enumerate(runs):
            for _ in range(3):
                forget_answers()
                start = thread_time()
                results[place] = run()
                best[place] = min(best[place], thread_time() - start)
                if best[place] > seconds:
                    break
    return best, results


def by_addition(count, sides):
    """The plainest possible sum, to check the rows that icepool gives up on."""
    weights = [1]
    for _ in range(count):
        padded, window, weights = weights + [0] * (sides - 1), 0, []
        for place, weight in enumerate(padded):
            window += weight - (padded[place - sides] if place >= sides else 0)
            weights.append(window)
    return icepool.Die(dict(enumerate(weights, count)))


def gap(ours, theirs):
    whole = theirs.denominator()
    other = {int(total): weight for total, weight in theirs.items()}
    differences = (
        abs(ours.weights.get(total, 0) * whole - other.get(total, 0) * ours.denominator)
        for total in {*ours.weights, *other}
    )
    return Fraction(max(differences), whole * ours.denominator)


def odds_row(text, oracle):
    def attempt():
        try:
            return oracle()
        except RecursionError:
            return None

    (ours, theirs), (odds, die) = best_of(lambda: distribution(parse(text), {}), attempt)
    difference = gap(odds, by_addition(*map(int, text.split("d"))) if die is None else die)
    assert difference < Fraction(1, 10**12) if "!" in text else difference == 0, text
    if die is None:
        return f"| `{text}` | {ours * 1e3:.3f} | gives up | |"
    return f"| `{text}` | {ours * 1e3:.3f} | {theirs * 1e3:,.3f} | {theirs / ours:,.1f} |"


def roll_row(text, theirs):
    source, roller, parsed = RandomFaces(random.Random(1)), d20.Roller(), parse(text)

    def many(run):
        return lambda: [run() for _ in range(100)]

    def uncached():
        roller._parse_cache.clear()
        return str(roller.roll(theirs))

    times, _ = best_of(
        many(lambda: throw(parse(text), {}, source)),
        many(uncached),
        many(lambda: throw(parsed, {}, source)),
        many(lambda: str(roller.roll(theirs))),
    )
    cells = [
        f"{ours * 1e4:.0f} | {other * 1e4:.0f} | {other / ours:.1f}"
        for ours, other in (times[:2], times[2:])
    ]
    return f"| `{text}` | {' | '.join(cells)} |"


def main():
    print(platform.machine(), "Python", platform.python_version())
    print(f"\n| expression | Tableside, ms | icepool {version('icepool')}, ms | times faster |")
    for text, oracle in ODDS.items():
        print(odds_row(text, oracle), flush=True)
    columns = f"Tableside, µs | d20 {version('d20')}, µs | times faster"
    print(f"\n| expression | from text: {columns} | already parsed: {columns} |")
    for text, theirs in ROLLS.items():
        print(roll_row(text, theirs), flush=True)


if __name__ == "__main__":
    main()
