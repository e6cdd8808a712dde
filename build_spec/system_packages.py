"""Finds the libraries and fonts that a Linux machine lacks, and installs them where it may."""

from __future__ import annotations

import ctypes
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple


class Package(NamedTuple):
    """What one package is called by each package manager."""

    apt: str
    dnf: str
    pacman: str
    zypper: str


class Manager(NamedTuple):
    name: str
    commands: tuple[str, ...]
    """Run in order; the last takes the packages."""


MANAGERS = (
    Manager("apt", ("apt-get update", "apt-get install -y --no-install-recommends")),
    Manager("dnf", ("dnf install -y",)),
    Manager("pacman", ("pacman -S --needed --noconfirm",)),
    Manager("zypper", ("zypper --non-interactive install",)),
)

QT_LIBRARIES = {
    "libGL.so.1": Package("libgl1", "libglvnd-glx", "libglvnd", "Mesa-libGL1"),
    "libEGL.so.1": Package("libegl1", "libglvnd-egl", "libglvnd", "Mesa-libEGL1"),
    "libglib-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2", "libglib-2_0-0"),
    "libgthread-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2", "libgthread-2_0-0"),
    "libfontconfig.so.1": Package("libfontconfig1", "fontconfig", "fontconfig", "libfontconfig1"),
    "libdbus-1.so.3": Package("libdbus-1-3", "dbus-libs", "dbus", "libdbus-1-3"),
    "libxkbcommon.so.0": Package("libxkbcommon0", "libxkbcommon", "libxkbcommon", "libxkbcommon0"),
    "libgssapi_krb5.so.2": Package("libgssapi-krb5-2", "krb5-libs", "krb5", "krb5"),
}
WINDOW_LIBRARIES = {
    "libxcb-cursor.so.0": Package(
        "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor", "libxcb-cursor0"
    ),
    "libxcb-icccm.so.4": Package("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm", "libxcb-icccm4"),
    "libxcb-keysyms.so.1": Package(
        "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms", "libxcb-keysyms1"
    ),
    "libxcb-shape.so.0": Package("libxcb-shape0", "libxcb", "libxcb", "libxcb-shape0"),
    "libxkbcommon-x11.so.0": Package(
        "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11", "libxkbcommon-x11-0"
    ),
    "libSM.so.6": Package("libsm6", "libSM", "libsm", "libSM6"),
}
# The build copies some of these, and reads the others to name the .deb's dependencies.
BUILD_LIBRARIES = {
    "libcups.so.2": Package("libcups2", "cups-libs", "libcups", "libcups2"),
    "libwayland-cursor.so.0": Package(
        "libwayland-cursor0", "libwayland-cursor", "wayland", "libwayland-cursor0"
    ),
    "libwayland-egl.so.1": Package(
        "libwayland-egl1", "libwayland-egl", "wayland", "libwayland-egl1"
    ),
    "libxcb-randr.so.0": Package("libxcb-randr0", "libxcb", "libxcb", "libxcb-randr0"),
    "libxcb-sync.so.1": Package("libxcb-sync1", "libxcb", "libxcb", "libxcb-sync1"),
    "libxcb-xfixes.so.0": Package("libxcb-xfixes0", "libxcb", "libxcb", "libxcb-xfixes0"),
}
_BINUTILS = Package("binutils", "binutils", "binutils", "binutils")
_DPKG_TOOLS = Package("dpkg-dev", "dpkg-dev", "dpkg", "dpkg")

_FONTCONFIG = Package("fontconfig", "fontconfig", "fontconfig", "fontconfig")
_NOTO = Package("fonts-noto-core", "google-noto-sans-fonts", "noto-fonts", "noto-sans-fonts")
# By fontconfig's names for languages.
WINDOW_FONTS = {"en": _NOTO}
TEST_FONTS = {
    "pl": _NOTO,
    "ru": _NOTO,
    "ar": Package(
        "fonts-noto-core", "google-noto-sans-arabic-fonts", "noto-fonts", "noto-sans-arabic-fonts"
    ),
    "zh-tw": Package(
        "fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk", "noto-sans-cjk-fonts"
    ),
}

_VENV = Package(
    f"python3.{sys.version_info.minor}-venv",
    "python3-libs",
    "python",
    f"python3{sys.version_info.minor}-base",
)


def missing_libraries(libraries: dict[str, Package]) -> list[Package]:
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def missing_fonts(fonts: dict[str, Package]) -> list[Package]:
    if not shutil.which("fc-list"):
        return [_FONTCONFIG, *fonts.values()]
    return [
        package
        for language, package in fonts.items()
        if not subprocess.run(["fc-list", f":lang={language}"], capture_output=True).stdout
    ]


def missing_packages(*, window: bool, tests: bool) -> list[Package]:
    """What Qt and `venv` lack here, with what a window or the tests need besides."""
    missing = missing_libraries(QT_LIBRARIES)
    if window:
        missing += missing_libraries(WINDOW_LIBRARIES) + missing_fonts(WINDOW_FONTS)
    if tests:
        missing += missing_fonts(TEST_FONTS)
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        missing.append(_VENV)
    return missing


def missing_for_build() -> list[Package]:
    missing = missing_libraries(QT_LIBRARIES | WINDOW_LIBRARIES | BUILD_LIBRARIES)
    if not shutil.which("objdump"):
        missing.append(_BINUTILS)
    if shutil.which("dpkg-deb") and not shutil.which("dpkg-shlibdeps"):
        missing.append(_DPKG_TOOLS)
    return missing


def install(packages: list[Package]) -> None:
    """Install the packages, or exit with the line that would."""
    manager = next((m for m in MANAGERS if shutil.which(m.commands[0].split()[0])), None)
    if manager is None:
        # Systems such as NixOS keep libraries where only the programs that need them look.
        names = " ".join(dict.fromkeys(package.apt for package in packages))
        print(f"Tableside may need what Debian calls: {names}", file=sys.stderr)
        return
    commands = [command.split() for command in manager.commands]
    commands[-1] += dict.fromkeys(getattr(package, manager.name) for package in packages)
    sudo = [] if _is_root() else ["sudo"]
    line = " && ".join(shlex.join(sudo + command) for command in commands)
    if not sudo or _sudo_needs_no_password():
        print(f"Installing system packages: {line}", file=sys.stderr)
        # One unreachable source fails an update, so only the last command's status counts.
        statuses = [subprocess.call(sudo + command, stdout=sys.stderr) for command in commands]
        if statuses[-1] == 0:
            return
    sys.exit(f"Tableside needs some system packages. Run this, then try again:\n\n    {line}\n")


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _sudo_needs_no_password() -> bool:
    if not shutil.which("sudo"):
        return False
    return subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode == 0
