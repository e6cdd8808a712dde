"""Imports PySide without the parts of it that only describe its methods.

PySide compiles those from source at every start, though they serve only to word a TypeError or to
answer `help`. Each is loaded here when it is first used instead. That leans on how one release of
PySide starts, so any other release starts in its own way.
"""

import builtins
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

_RELEASE = "6.7.3"
_PACKAGE = "shibokensupport.signature"
_PARTS = "mapping errorhandler layout parser lib.tool lib.enum_sig lib.pyi_generator"


def import_pyside() -> None:
    plain_import = builtins.__import__

    def watchful_import(name: str, *details: Any, **named: Any) -> Any:
        if name == _PACKAGE and details[2:3] == (("mapping",),):
            builtins.__import__ = plain_import
            if sys.modules["PySide6"].__version__ == _RELEASE:
                _put_off_parts()
        return plain_import(name, *details, **named)

    builtins.__import__ = watchful_import
    try:
        import_module("PySide6.QtCore")
    finally:
        # PySide hooks every import to look in its source for `__feature__`, which we never use.
        builtins.__import__ = plain_import
    # For each of its classes, PySide searches the whole call stack, which is still short here.
    for name in ("QtGui", "QtWidgets"):
        import_module(f"PySide6.{name}")


def _put_off_parts() -> None:
    for part in _PARTS.split():
        _put_off(f"{_PACKAGE}.{part}")
    # PySide's C++ takes this one straight from the module's dictionary.
    mapping = sys.modules[f"{_PACKAGE}.mapping"]
    vars(mapping)["update_mapping"] = lambda: mapping.Reloader().update()


def _put_off(name: str) -> None:
    spec: Any = find_spec(name)
    module = sys.modules[name] = module_from_spec(spec)

    def load(wanted: str) -> Any:
        if wanted.startswith("__"):
            raise AttributeError(wanted)
        del vars(module)["__getattr__"]
        # PySide has since renamed it, and its loader knows only the first name.
        spec.name = name
        spec.loader.exec_module(module)
        return getattr(module, wanted)

    vars(module)["__getattr__"] = load
