"""The `tahur` command that the wheel installs, which is also `python -m tahur`."""

import os
import signal
import sys
import sysconfig

from tahur import _engine


def main(program: str | None = None) -> int:
    # The program answers Ctrl-C itself, where Python would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _engine.main(program or os.path.abspath(sys.argv[0]), ["tahur", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main(os.path.join(sysconfig.get_path("scripts"), "tahur")))
