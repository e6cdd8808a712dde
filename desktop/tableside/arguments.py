"""The command line: which command was asked for, and with what."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from tableside import __version__
from tableside.errors import InputError
from tableside.launch import launch
from tableside.storage.places import find_places

_USAGE = """\
tableside [FILE]                   open the window; with FILE, import it and show it
       tableside roll EXPR [--dice 4,2] [--seed N]
       tableside roll --game GAME ROLL [NAME=VALUE ...] [--dice ...]
       tableside odds EXPR
       tableside odds --game GAME ROLL [NAME=VALUE ...]
       tableside print FILE... -o OUT.pdf [--paper a4|letter]
       tableside print --blank GAME -o OUT.pdf
       tableside log [--csv]              the rolls of the campaign opened last
       tableside check GAME.toml          look for mistakes in a game file
       tableside self-test                see that nothing is missing from this installation"""

_COMMANDS = ("roll", "odds", "print", "log", "check")


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str = "", *, usage: str | None = None, helps: bool = True) -> None:
        prog = f"tableside {command}".strip()
        super().__init__(prog=prog, usage=usage, add_help=helps, allow_abbrev=False)
        self.add_argument("--data-dir", type=Path, metavar="DIR", help="keep all data in DIR")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")


def follow(arguments: Sequence[str]) -> int:
    shared, words = _Parser(helps=False).parse_known_args(arguments)
    places = find_places(shared.data_dir)
    if words and words[0] in _COMMANDS:
        from tableside.commands import COMMANDS

        # `-1+d6` and `--dice -1,0` are values. With a true minus, they don't look like options.
        values = [re.sub(r"^-(?=[\d(d{@ ])", "−", word) for word in words[1:]]
        COMMANDS[words[0]](_command_parser(words[0]).parse_intermixed_args(values), places)
        return 0
    if words[:1] == ["self-test"]:
        _Parser("self-test").parse_args(words[1:])
        from tableside.selftest import self_test

        self_test()
        return 0
    parser = _Parser(usage=_USAGE)
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a .tableside or .toml file"
    )
    parser.add_argument("--version", action="version", version=f"Tableside {__version__}")
    return launch(places, parser.parse_args(words).file)


def _command_parser(command: str) -> _Parser:
    parser = _Parser(command)
    if command in ("roll", "odds"):
        parser.add_argument("words", nargs="+", metavar="EXPR", help="or ROLL [NAME=VALUE ...]")
        parser.add_argument("--game", help="a game's id, or the path of a game file")
        parser.add_argument("--json", action="store_true", help="answer in JSON")
    if command == "roll":
        parser.add_argument("--dice", metavar="FACES", help="the faces of real dice, such as 4,2")
        parser.add_argument("--seed", metavar="N", help="the same seed gives the same roll")
    if command == "print":
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a .tableside file")
        parser.add_argument("--blank", metavar="GAME", help="a blank sheet of this game")
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
        parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"))
        parser.add_argument("--pencil", action="store_true", help="no counter values or effects")
        parser.add_argument("--rules-card", action="store_true", help="add the game's rules card")
    if command == "log":
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="answer in JSON")
        formats.add_argument("--csv", action="store_true", help="answer in CSV")
        parser.add_argument("--secrets", action="store_true", help="include secrets")
    if command == "check":
        parser.add_argument("game", metavar="GAME.toml")
    return parser
