"""Builds Tableside for this system: the program in `dist/tableside/`, its installers in `dist/`."""

import argparse
import importlib.util
import os
import shutil
import sys

from project import DIST, ROOT, WORK, tool

if sys.platform == "win32":
    import windows as system
elif sys.platform == "darwin":
    import macos as system
else:
    import linux as system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder-only", action="store_true", help="make no installers")
    options = parser.parse_args()
    if not all(map(importlib.util.find_spec, ("PyInstaller", "PIL", "PySide6"))):
        sys.exit('First install the build tools: python -m pip install ".[build]"')

    if DIST.exists():
        shutil.rmtree(DIST)
    system.prepare()
    spec = ROOT / "build_spec" / "tableside.spec"
    places = ("--workpath", WORK, "--distpath", DIST)
    # The downloads are compressed as a whole, and a module that is not needs no unpacking.
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"
    tool(sys.executable, "-m", "PyInstaller", "--clean", "--log-level", "WARN", *places, spec)
    system.finish()
    if not options.folder_only:
        for made in system.package():
            print(f"{made.relative_to(ROOT)}  {made.stat().st_size / 2**20:.1f} MiB")


if __name__ == "__main__":
    main()
