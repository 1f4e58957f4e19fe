"""Slot machines: bandit policies, built in or your own, compared on the same days.

`help(tahur)` describes the options of every run, from `seed` to `quiet`.
"""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tahur._options import Count, Duration, FilePath
from tahur._result import Result
from tahur._runs import run

__all__ = ["Policy", "stats"]


class Policy(Protocol):
    """A policy of your own, which plays many days at once. It need not inherit from this.

    Its class is called as `Class(days, machines, pulls, rng)` for each batch of days, and is
    reported by its name. `functools.partial` gives it further keywords. For a
    reproducible run, take all chance from `rng`, a NumPy `Generator`.
    """

    def choose(self, pull: int) -> ArrayLike:
        """A machine for each day. Pulls and machines count from 0."""

    def observe(self, chosen: NDArray[np.int64], coins: NDArray[np.float64]) -> None:
        """Takes in the machine that each day pulled, and what it paid."""


_NameOrClass: TypeAlias = str | Callable[[int, int, int, np.random.Generator], Policy]


def stats(
    *,
    days: Count | None = None,
    policy: _NameOrClass | Sequence[_NameOrClass] | None = None,
    arms: str | None = None,
    sd: float | None = None,
    machines: FilePath | None = None,
    rewards: FilePath | None = None,
    machine_column: str | None = None,
    reward_column: str | None = None,
    skip: str | Sequence[str] | None = None,
    pulls: Count | None = None,
    season: Count | None = None,
    curve: Literal["linear", "log"] | None = None,
    each: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """Compares policies on the same days. A policy's rows have its name as the subject.

    Its tables are "summary" and "regret". With a `Policy` of your own, `threads` is 1 by default.

    Args:
        days: Plays this many days.
        policy: Names such as "thompson" or "epsilon-greedy:0.1", "all", or classes of `Policy`.
        arms: The machines, such as "bernoulli:0.9,0.8" or "gaussian:10xnormal". By default they are
            those of the judge's game.
        sd: The standard deviation of Gaussian arms: 1 by default.
        machines: A CSV file with a row for each machine.
        rewards: A CSV log of pulls, whose frequencies are the machines.
        machine_column: If the log has a row for each pull, the column of the machine.
        reward_column: And that of the reward.
        skip: The columns of the log to leave out.
        pulls: The pulls in a day: 1,000 by default.
        season: The days after which the learner forgets everything: 50 by default.
        curve: How the points of the table "regret" are spaced.
        each: Gives only the table "each", with a row for each day and policy.
    """
    return run("slots stats", locals())
