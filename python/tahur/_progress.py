"""Progress and warnings, through `sys.stderr` and `warnings`, where a notebook shows them."""

import sys
import time
import warnings

# The seconds before a run shows anything, and between two drawings of a line that is redrawn.
_BEFORE_SHOWING = 1.0
_REDRAWING = 0.25
# In a log, the lines come ever further apart, between these limits.
_SHORTEST_INTERVAL = 5.0
_LONGEST_INTERVAL = 600.0


class Listener:
    """What the engine tells of a run, as a context manager that takes its line away at the end."""

    def __init__(self, quiet: bool, depth: int) -> None:
        """`depth` counts the package's frames that lie between the user's call and the engine."""
        self._quiet = quiet
        self._depth = depth
        self._began = time.monotonic()
        self._next_line = _BEFORE_SHOWING
        self._latest_news: list[str] = []
        self._drawn = 0
        self._warned: set[str] = set()

    def __enter__(self) -> "Listener":
        return self

    def __exit__(self, *_exception: object) -> None:
        self._clear()

    def warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self._clear()
            warnings.warn(text, stacklevel=self._depth + 2)

    def show(self, status: str, news: list[str]) -> None:
        self._latest_news = news[-1:] or self._latest_news
        elapsed = time.monotonic() - self._began
        if self._quiet or elapsed < self._next_line or sys.stderr is None:
            return
        if self._latest_news:
            self._clear()
            print(self._latest_news.pop(), file=sys.stderr)
        if sys.stderr.isatty() or "ipykernel" in sys.modules:
            print(f"\r{status:<{self._drawn}}", end="", file=sys.stderr, flush=True)
            self._drawn = max(self._drawn, len(status))
            # A saved notebook keeps every drawing.
            self._next_line = elapsed + min(max(elapsed / 20, _REDRAWING), _SHORTEST_INTERVAL)
        else:
            print(status, file=sys.stderr, flush=True)
            self._next_line = elapsed + min(max(elapsed / 4, _SHORTEST_INTERVAL), _LONGEST_INTERVAL)

    def _clear(self) -> None:
        if self._drawn:
            print(f"\r{'':<{self._drawn}}\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0
