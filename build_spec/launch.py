"""Where the built program starts."""

import os
import sys

from tableside.cli import main

if sys.platform == "linux":
    # PyInstaller points these at our Qt, which would break a browser or a file manager that we
    # start. The loader has read its path by now, and Qt finds its plugins beside itself.
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
