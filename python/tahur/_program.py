"""The `tahur` command that the wheel installs."""

import os
import signal
import sys

from tahur import _engine


def main() -> int:
    # The program answers Ctrl-C itself, where Python would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.main(os.path.abspath(sys.argv[0]), sys.argv)
