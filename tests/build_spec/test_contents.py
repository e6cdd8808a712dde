"""Pruning, on files laid out as PyInstaller collects them for each system."""

from pathlib import PurePath

from contents import our_modules, pruned


def kept(system, binaries, others=(), absent=()):
    """`binaries` gives the names that each one links to."""
    entries = [
        (place, place, "EXTENSION" if ".abi3" in place or ".pyd" in place else "BINARY")
        for place in binaries
    ]

    def links(source):
        return {name.lower(): name not in absent for name in binaries[source].split()}

    return [place for place, _, _ in pruned([*entries, *others], links, system)]


def names(places):
    return {PurePath(place).name for place in places}


LINUX = {
    "PySide6/QtGui.abi3.so": "libQt6Gui.so.6",
    "PySide6/Qt/lib/libQt6Gui.so.6": "libQt6DBus.so.6 libfontconfig.so.1",
    "PySide6/Qt/lib/libQt6DBus.so.6": "",
    "PySide6/Qt/lib/libQt6Quick.so.6": "libQt6Gui.so.6",
    "PySide6/Qt/plugins/platforms/libqxcb.so": "libxcb-cursor.so.0",
    "PySide6/Qt/plugins/platforms/libqvnc.so": "",
    "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so": "libQt6Quick.so.6",
    "PySide6/Qt/plugins/imageformats/libqwebp.so": "libwebp.so.6",
    "libpython3.11.so.1.0": "",
    "libxcb-cursor.so.0": "",
    "libfontconfig.so.1": "",
    "libstdc++.so.6": "",
}


def test_linux_keeps_what_is_loaded_and_leaves_the_desktops_libraries():
    links = [
        (name, f"PySide6/Qt/lib/{name}", "SYMLINK")
        for name in ("libQt6Gui.so.6", "libQt6Quick.so.6")
    ]
    places = kept("linux", LINUX, links)
    assert "libQt6Gui.so.6" in places
    assert names(places) == {
        *("QtGui.abi3.so", "libQt6Gui.so.6", "libQt6DBus.so.6", "libqxcb.so", "libqwebp.so"),
        *("libpython3.11.so.1.0", "libxcb-cursor.so.0"),
    }


def test_a_webp_plugin_that_could_never_load_is_left_out():
    assert "libqwebp.so" not in names(kept("linux", LINUX, absent={"libwebp.so.6"}))


def test_windows_keeps_its_runtime_and_only_qt_bases_translations():
    binaries = {
        "PySide6/QtCore.pyd": "Qt6Core.dll",
        "PySide6/Qt6Core.dll": "",
        "PySide6/Qt6Pdf.dll": "",
        "PySide6/opengl32sw.dll": "",
        "PySide6/plugins/platforms/qwindows.dll": "",
        "PySide6/plugins/imageformats/qpdf.dll": "Qt6Pdf.dll",
        "VCRUNTIME140.dll": "",
    }
    words = [(f"PySide6/translations/{name}_de.qm", "", "DATA") for name in ("qtbase", "qt_help")]
    assert names(kept("win32", binaries, words)) == {
        *("QtCore.pyd", "Qt6Core.dll", "qwindows.dll", "VCRUNTIME140.dll", "qtbase_de.qm")
    }


def test_a_macos_framework_stays_or_goes_whole():
    def framework(name):
        root = f"PySide6/Qt/lib/{name}.framework"
        return [
            (f"{root}/Versions/A/Resources/Info.plist", "", "DATA"),
            (f"{root}/Versions/Current", "A", "SYMLINK"),
            (f"{root}/Resources", "Versions/Current/Resources", "SYMLINK"),
            (f"{root}/{name}", f"Versions/Current/{name}", "SYMLINK"),
            (name, f"{root}/Versions/A/{name}", "SYMLINK"),
        ]

    binaries = {
        "PySide6/QtCore.abi3.so": "QtCore",
        "PySide6/Qt/lib/QtCore.framework/Versions/A/QtCore": "",
        "PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml": "QtCore",
    }
    places = kept("darwin", binaries, framework("QtCore") + framework("QtQml"))
    assert set(places) == {*list(binaries)[:2], *(place for place, _, _ in framework("QtCore"))}


def test_modules_that_are_imported_late_are_collected():
    assert {"tableside.views.help.about", "tableside.widgets.tray.widget"} <= set(our_modules())
