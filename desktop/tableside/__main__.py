"""Lets `python -m tableside` start the program."""

import sys

from tableside.cli import main

sys.exit(main())
