"""The calls that give a `Result`."""

from collections.abc import Iterable, Mapping

from tahur import _engine
from tahur._options import FilePath, Options, flag_of, path_of
from tahur._progress import Listener
from tahur._result import KeptAnswer, Result


def run(command: str, keywords: Mapping[str, object]) -> Result:
    """Runs `command` with the keywords that its function was given."""
    options = Options(keywords)
    call = options.call(command, options.own)
    with Listener(options.quiet, depth=2) as listener:
        if not options.each:
            return Result(_engine.run(call, listener))
        table, rows = _engine.run_each(call, listener)
    text = f"{command}: the rows of {rows['trials']:,} trials are in tables['each']"
    counts = (rows["trials"], rows["seed"], rows["share_done"])
    return Result(KeptAnswer(command, *counts, {}, {"each": table}, text, ""))


def open(path: FilePath) -> Result:
    """Reads a stored run, which may still be under way, and writes nothing.

    Args:
        path: Its folder, or its `run.json`. The program or any earlier version may have written it.
    """
    with Listener(quiet=True, depth=1) as listener:
        return Result(_engine.open(path_of("path", path), listener))


def merge(
    paths: FilePath | Iterable[FilePath], *, out: FilePath | None = None, partial: bool = False
) -> Result:
    """Joins the shards of a run, or pools runs of one experiment under different seeds.

    Args:
        paths: Each a folder of shards, a run's folder, or a `run.json`.
        out: Where to write: by default the folder, if there is only one.
        partial: Merges what there is, though shards are missing or unfinished.
    """
    listed = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    runs = [path_of("paths", path) for path in listed]
    folder = None if out is None else path_of("out", out)
    with Listener(quiet=True, depth=1) as listener:
        return Result(_engine.merge(runs, folder, flag_of("partial", partial), listener))
