"""Points editable installs at the worktree. Otherwise tests would load the checkout's copy, and pass on it."""

import json
import os
import sys


def _redirect(checkout, worktree, sources):
    def moved(path):
        real = os.path.realpath(path) + os.sep
        environment = os.path.realpath(sys.prefix) + os.sep
        if not real.startswith(checkout + os.sep) or real.startswith(environment):
            return path
        return os.path.normpath(os.path.join(worktree, real[len(checkout) + 1 :]))

    sys.path[:] = [moved(path) if os.path.isabs(path) else path for path in sys.path]
    installed = [index for index, path in enumerate(sys.path) if path.endswith(("site-packages", "dist-packages"))]
    first = installed[0] if installed else len(sys.path)
    sys.path[first:first] = [path for path in sources if os.path.isdir(path)]
    for name, finder in list(sys.modules.items()):
        if name.startswith("__editable__"):
            for package, path in getattr(finder, "MAPPING", {}).items():
                finder.MAPPING[package] = moved(path)
            for package, paths in getattr(finder, "NAMESPACES", {}).items():
                finder.NAMESPACES[package] = [moved(path) for path in paths]


if "MPL_PYTHON_RUN" in os.environ:
    _redirect(**json.loads(os.environ["MPL_PYTHON_RUN"]))
