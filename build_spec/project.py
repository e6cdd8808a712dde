"""What every part of the build knows: names, places, and how to run a tool."""

import platform
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "desktop" / "tableside"
INSTALLERS = ROOT / "build_spec" / "installers"
WORK = ROOT / "build"
DIST = ROOT / "dist"
PROGRAM = DIST / "tableside"

VERSION: str = runpy.run_path(str(PACKAGE / "__init__.py"))["__version__"]
METADATA = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MAKERS = "The Tableside maintainers"


def download(system: str, ending: str) -> Path:
    """Where a file that players download goes."""
    return DIST / f"tableside-{VERSION}-{system}-{platform.machine().lower()}{ending}"


def tool(*command: str | Path, cwd: Path | None = None) -> str:
    """Run a program and return its output. If it fails, so does the build."""
    try:
        done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, errors="replace")
    except FileNotFoundError:
        sys.exit(f"The build needs {command[0]}. See docs/building.md.")
    if done.returncode:
        sys.exit(f"{done.stdout}{command[0]} failed with status {done.returncode}.")
    return done.stdout
