"""The `wazir` command."""

import signal
import sys

from ._native import command


def main() -> int:
    """Runs the command on this process's arguments, and gives its exit status."""
    # Python's own handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["wazir", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
