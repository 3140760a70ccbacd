"""The `lastmove` command."""

import signal
import sys

from . import _core


def main() -> int:
    # Python's own handler would only note a Ctrl-C, for a moment that never comes.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Without the empty first entry of `sys.path`, no file of the user's can stand in for a module.
    relaunch = (
        "import sys; sys.path = [entry for entry in sys.path if entry];"
        "from lastmove.__main__ import main; sys.exit(main())"
    )
    return _core.command(sys.argv, [sys.executable, "-c", relaunch])


if __name__ == "__main__":
    sys.exit(main())
