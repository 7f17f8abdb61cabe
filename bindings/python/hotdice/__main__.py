"""The `hotdice` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command with the arguments of this process, and gives its exit status."""
    # Python's own handler would only take note of Ctrl-C, and the command would run on.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["hotdice", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
