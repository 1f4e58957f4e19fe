"""What a run returns."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from tahur._naming import name_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from tahur import _engine

Column: TypeAlias = "NDArray[Any]"
Table: TypeAlias = "dict[str, Column]"
Summary: TypeAlias = dict[tuple[str, str], tuple[float, float | None, float | None]]

# The page has styles of its own, so a notebook shows it in a frame, which grows to hold it.
_FRAME = (
    '<iframe srcdoc="{page}" style="width: 100%; height: 40rem; border: 0" '
    "onload=\"this.style.height = this.contentDocument.documentElement.scrollHeight + 'px'\">"
    "</iframe>"
)


class Estimate(NamedTuple):
    """A figure and its 95% interval.

    The ends are None where the value is exact, or rests on too few trials for an interval to hold.
    """

    value: float
    low: float | None
    high: float | None

    def __float__(self) -> float:
        return self.value


class Result:
    """The figures, tables and report of a run.

    `result[subject, metric]` is a row of its summary, as an `Estimate`. It prints as the program's
    table, a notebook shows its page, and it can be pickled.

    Attributes:
        kind: The name of its command, such as "poker equity".
        trials: How many deals, days or cases it holds.
        seed: None for an enumeration, and for runs of several seeds that were merged.
        share_done: 1 if it is whole, and less if it was cut short or lacks shards.
    """

    __module__ = "tahur"

    def __init__(self, answer: _engine.Answer | KeptAnswer) -> None:
        self._answer = answer
        self.kind: str = answer.kind
        self.trials: int = answer.trials
        self.seed: int | None = answer.seed
        self.share_done: float = answer.share_done

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Each CSV file of the run by its name, such as "summary", as a dict of columns."""
        return self._answer.tables()

    @cached_property
    def _summary(self) -> Summary:
        return self._answer.summary()

    def __contains__(self, key: tuple[object, str]) -> bool:
        return _row_named(key) in self._summary

    def __getitem__(self, key: tuple[object, str]) -> Estimate:
        """The row about a subject, such as "all", a player's number or a policy, and a metric."""
        subject, metric = _row_named(key)
        if (subject, metric) in self._summary:
            return Estimate(*self._summary[subject, metric])
        metrics = [known for its_subject, known in self._summary if its_subject == subject]
        if metrics:
            raise KeyError(f"{subject} has no {metric}, but {', '.join(metrics)}")
        subjects = ", ".join(dict.fromkeys(known for known, _ in self._summary))
        raise KeyError(f"the summary has no {subject}, but {subjects:.200}; see also tables")

    # Without this, Python would try to iterate by indexing with 0, 1, 2 and so on.
    __iter__ = None

    def __repr__(self) -> str:
        return self._answer.text().rstrip()

    def _repr_html_(self) -> str | None:
        page = self._answer.html().replace("&", "&amp;").replace('"', "&quot;")
        return _FRAME.format(page=page) if page else None

    def __reduce__(self) -> tuple[type[Result], tuple[KeptAnswer]]:
        answer = self._answer
        views = (self._summary, self.tables, answer.text(), answer.html())
        return Result, (KeptAnswer(self.kind, self.trials, self.seed, self.share_done, *views),)


def _row_named(key: tuple[object, str]) -> tuple[str, str]:
    if not isinstance(key, tuple) or len(key) != 2:
        raise KeyError(f"expected a subject and a metric, as in ['all', 'deals'], not {key!r}")
    subject, metric = key
    return name_of(subject) or str(subject), metric


@dataclass(frozen=True)
class KeptAnswer:
    """All that the engine's `Answer` can give, as plain data."""

    kind: str
    trials: int
    seed: int | None
    share_done: float
    kept_summary: Summary
    kept_tables: dict[str, Table]
    kept_text: str
    kept_html: str

    def summary(self) -> Summary:
        return self.kept_summary

    def tables(self) -> dict[str, Table]:
        return self.kept_tables

    def text(self) -> str:
        return self.kept_text

    def html(self) -> str:
        return self.kept_html
