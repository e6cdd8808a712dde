"""The Windows downloads: an installer for one user, and a portable zip."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from project import DIST, INSTALLERS, MAKERS, PROGRAM, VERSION, WORK, download, tool

PROGRAMS = {"Tableside": False, "tableside-cli": True}
"""Each one's name, and whether it has a console. A windowed program has no standard output."""


def prepare() -> None:
    """NSIS is not on the path after its own installation."""
    os.environ["PATH"] += os.pathsep + os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")


def finish() -> None:
    _sign(*(PROGRAM / f"{name}.exe" for name in PROGRAMS))


def package() -> Iterator[Path]:
    yield Path(shutil.make_archive(str(download("windows", "")), "zip", DIST, PROGRAM.name))
    yield _installer(download("windows", "-setup.exe"))


def _installer(path: Path) -> Path:
    names = {
        "VERSION": VERSION,
        "MAKERS": MAKERS,
        "PROGRAM": PROGRAM,
        "ICON": WORK / "tableside.ico",
        "OUTPUT": path,
    }
    defines = (f"-D{name}={value}" for name, value in names.items())
    tool("makensis", "-WX", *defines, INSTALLERS / "windows.nsi")
    _sign(path)
    return path


def version_resource(name: str) -> object:
    """What Explorer shows under Properties, and as the program's name in Open With."""
    from PyInstaller.utils.win32 import versioninfo as info  # type: ignore[import-untyped]

    numbers = (*map(int, VERSION.split(".")), 0)
    words = {
        "CompanyName": MAKERS,
        "FileDescription": "Tableside",
        "FileVersion": VERSION,
        "LegalCopyright": MAKERS,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Tableside",
        "ProductVersion": VERSION,
    }
    english, unicode = 0x0409, 1200
    strings = [info.StringStruct(key, value) for key, value in words.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([info.StringTable(f"{english:04X}{unicode:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )


def _sign(*files: Path) -> None:
    if thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT"):
        stamp = ("/tr", "http://timestamp.digicert.com", "/td", "SHA256")
        tool("signtool", "sign", "/sha1", thumbprint, "/fd", "SHA256", *stamp, *files)
