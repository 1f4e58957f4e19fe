"""One run for many cases."""

import csv
import io
import math
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tahur import _engine
from tahur._options import FilePath, Options, Plain, path_of, refusal
from tahur._progress import Listener
from tahur._result import Result

_GAMES = ("tahur.camicia", "tahur.poker", "tahur.slots")
_EXPECTED_CASES = "a list of dicts, a DataFrame, a dict of columns or the path of a CSV file"


def sweep(
    run: Callable[..., Result],
    cases: Iterable[Mapping[str, Any]] | Mapping[str, Any] | FilePath | Any = None,
    *,
    vary: str | Iterable[str] | Mapping[str, Iterable[Any]] | None = None,
    **options: Any,
) -> Result:
    """Runs many cases on every core, into one table: `tables["sweep"]`.

    That has a column for each variable, and then those of a run's summary.

        tahur.sweep(camicia.stats, [{"deck": 32}, {"deck": 40}], deals=10**6)
        tahur.sweep(poker.equity, vary="top=5..50:5", ranges=["77", "{top}%"], exact=True)

    Args:
        run: The function of a run, such as `poker.equity`.
        cases: A dict for each case, a DataFrame, a dict of columns, or the path of a CSV file. A
            column that is named as an option is that option, except in a file. Any column fills in
            its `{name}` in `options`. NaN is an empty cell, unless `options` has a value for it.
        vary: Variables and their values, such as "n=20..60:4" or {"n": [20, 30]}, each for its
            `{name}` in `options`. Several give every combination.
        options: Those of `run` that all the cases share. `seed`, `time`, `out` and the other
            options of every run apply to the sweep as a whole.
    """
    game = getattr(run, "__module__", None)
    if game not in _GAMES or run.__annotations__.get("return") is not Result:
        raise refusal("run", run, "the function of a run, such as poker.equity")
    if cases is None and vary is None:
        raise ValueError("a sweep needs cases or vary")

    given = Options(options)
    if given.each:
        raise ValueError("each gives no summary, so a sweep cannot take it")
    if isinstance(vary, Mapping):
        vary = [_spelt(name, values, given) for name, values in vary.items()]
    request: dict[str, object] = {
        "command": f"{game.removeprefix('tahur.')} {run.__name__}",
        "options": given.own,
        "vary": given.plain("vary", [] if vary is None else vary),
    }
    if isinstance(cases, str | os.PathLike):
        request["cases"] = path_of("cases", cases)
    elif cases is not None:
        request["table"] = _table_of(cases, given)
    with Listener(given.quiet, depth=1) as listener:
        return Result(_engine.run(given.call("sweep", request), listener))


def _spelt(name: str, values: Iterable[object], options: Options) -> str:
    """A variable as `--vary` takes it, where the values are a row of CSV."""
    listed = values if _is_list(values) else [values]
    row = io.StringIO()
    csv.writer(row).writerow(options.plain(name, value) for value in listed)
    return f"{name}={row.getvalue().rstrip()}"


def _table_of(cases: Any, options: Options) -> dict[str, object]:
    columns = _columns_of(cases)
    if len({len(cells) for cells in columns.values()}) > 1:
        raise ValueError("the columns of the cases differ in length")

    def plain(name: str, cell: object) -> Plain:
        if isinstance(cell, float) and math.isnan(cell):
            return options.own.get(name, "")
        return options.plain(name, cell)

    cells = ([plain(name, cell) for cell in column] for name, column in columns.items())
    return {"columns": list(columns), "rows": list(zip(*cells, strict=True))}


def _columns_of(cases: Any) -> dict[str, list[object]]:
    if hasattr(cases, "shape") and hasattr(cases, "columns"):
        if len(set(cases.columns)) < len(cases.columns):
            raise ValueError("a column of the cases comes twice")
        return {str(name): _cells_of_series(cases[name]) for name in cases.columns}
    if isinstance(cases, Mapping):
        if not all(_is_list(column) for column in cases.values()):
            raise refusal("cases", cases, _EXPECTED_CASES)
        return {str(name): list(column) for name, column in cases.items()}

    rows = list(cases) if _is_list(cases) else [None]
    dicts = [row for row in rows if isinstance(row, Mapping)]
    if len(dicts) < len(rows):
        raise refusal("cases", cases, _EXPECTED_CASES)
    names = dict.fromkeys(name for row in dicts for name in row)
    return {str(name): [row.get(name) for row in dicts] for name in names}


def _cells_of_series(series: Any) -> list[object]:
    """A column of pandas or of Polars, with NaN wherever it has no value."""
    are_missing = series.isna() if hasattr(series, "isna") else series.is_null()
    cells = zip(series.to_list(), are_missing, strict=True)
    return [math.nan if is_missing else cell for cell, is_missing in cells]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)
