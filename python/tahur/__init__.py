"""A fast, exact and reproducible batch engine for three games of chance.

The modules `camicia`, `poker` and `slots` have a function for each command of the program. It
takes the command's options as keywords, and returns a `Result`:

    from tahur import camicia

    run = camicia.stats(deals=10**6, seed=1)
    run["all", "mean_cards"].value

An option that is left as None has the program's default. Any value may also be text, as it would
be typed. Bad input raises ValueError with the program's message. Every run takes these:

    seed      By default the one that is stored in `out`, or else a random one.
    threads   By default every core.
    time      Stops after this long: seconds, a timedelta, or text such as "10m". It may replace a
              count.
    first     Stops after so many trials, as if the time were up.
    out       Saves the run in this folder, or continues the one that is there. On Ctrl-C the run is
              saved before KeyboardInterrupt is raised.
    shard     Does only a share of the run, such as "0/4".
    quiet     Shows no progress.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from tahur._engine import VERSION as __version__
from tahur._result import Estimate, Result
from tahur._runs import merge, open
from tahur._sweep import sweep

__all__ = [
    "Estimate",
    "Result",
    "__version__",
    "camicia",
    "merge",
    "open",
    "poker",
    "slots",
    "sweep",
]

if TYPE_CHECKING:
    from tahur import camicia, poker, slots
else:

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> ModuleType:
        """Imports a game when it is first used, so that the command starts without NumPy."""
        if name in __all__:
            return importlib.import_module(f"tahur.{name}")
        raise AttributeError(f"module 'tahur' has no attribute {name!r}")
