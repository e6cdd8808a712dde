"""The limits of the dice language, as docs/notation.md states them."""

MAX_CHARACTERS = 1_000
MAX_NESTING = 50
# Operators between brackets deepen the tree too, and every walk of it must fit Python's stack.
MAX_TREE_HEIGHT = 160
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_REPEAT = 100

# Totals stay exact in JSON readers that hold numbers as doubles.
MAX_NUMBER = 10**15
MAX_DENOMINATOR = 10**100

# Explosions and rerolls: the average is refused beforehand, a freak run while it is rolled.
MAX_AVERAGE_EXTRA_PER_DIE = 100
MAX_AVERAGE_EXTRA_DICE = 5_000
MAX_EXTRA_DICE = 10_000
