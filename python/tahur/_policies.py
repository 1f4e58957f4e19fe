"""A user's policy, as the engine plays it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tahur._arrays import check_range, integers
from tahur._naming import name_of


class CheckedPolicy:
    """Builds a user's policy for some days, and holds it to a machine for each of them."""

    def __init__(
        self, make: Callable[..., Any], days: int, machines: int, pulls: int, seed: list[int]
    ) -> None:
        self._name = name_of(make)
        self._days = days
        self._machines = machines
        self._policy = make(days, machines, pulls, np.random.default_rng(seed))
        for method in ("choose", "observe"):
            if not callable(getattr(self._policy, method, None)):
                raise ValueError(f"the policy {self._name} has no method {method}")

    def choose(self, pull: int) -> NDArray[np.int64]:
        name = f"{self._name}.choose({pull})"
        machines = integers(self._policy.choose(pull), name)
        if machines.shape != (self._days,):
            raise ValueError(
                f"{name}: expected a machine for each day, in the shape ({self._days},), "
                f"not {machines.shape}"
            )
        check_range(machines, name, self._machines - 1)
        return np.require(machines, np.int64, ["C", "A"])

    def observe(self, chosen: NDArray[np.int64], coins: NDArray[np.float64]) -> None:
        self._policy.observe(chosen, coins)
