"""From keywords to the values that the library reads. It alone judges what they mean."""

import json
import math
import os
from collections.abc import Callable, Iterator, KeysView, Mapping, ValuesView
from datetime import date, timedelta
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

from tahur._naming import name_of, version_of

Count: TypeAlias = int | float | str
"""A whole number, such as 10**8, 1e8 or "100M"."""
Duration: TypeAlias = float | timedelta | str
"""Seconds, a timedelta, or text such as "10m"."""
FilePath: TypeAlias = str | os.PathLike[str]

Plain: TypeAlias = "bool | int | float | str | list[Plain] | None"
"""What JSON can hold of an option."""

_OF_EVERY_RUN = ("seed", "threads", "time", "first", "shard")


class Call(NamedTuple):
    """A run, as the engine takes it."""

    command: str
    options: str
    """A JSON object."""
    shared: list[tuple[str, str]]
    """The options of every run, each as it would be typed."""
    out: str | None
    policies: list[tuple[str, str, Callable[..., Any]]]
    """The user's own: the name that stands for each in `options`, its version, and its class."""


class Options:
    """The keywords of a call, sorted into the command's own options and those of every run."""

    def __init__(self, keywords: Mapping[str, object]) -> None:
        given = {name: value for name, value in keywords.items() if value is not None}
        self._policies: dict[str, Callable[..., Any]] = {}
        self._out = path_of("out", given.pop("out")) if "out" in given else None
        self._shared = [
            (name, self._as_typed(name, given.pop(name))) for name in _OF_EVERY_RUN if name in given
        ]
        self.quiet = flag_of("quiet", given.pop("quiet", False))
        self.each = flag_of("each", given.pop("each", False))
        # An option that is a keyword of Python's, as `from` is, takes an underscore.
        self.own = {
            name.removesuffix("_"): self.plain(name, value) for name, value in given.items()
        }

    def call(self, command: str, options: Mapping[str, object]) -> Call:
        shared = self._shared
        if self._policies and "threads" not in dict(shared):
            # More would mostly wait for the GIL.
            shared = [*shared, ("threads", "1")]
        policies = [(name, version_of(policy), policy) for name, policy in self._policies.items()]
        return Call(command, json.dumps(options), shared, self._out, policies)

    def plain(self, name: str, value: object) -> Plain:
        """The value of an option, which may be of NumPy's types, in those of JSON."""
        if value is None or isinstance(value, (str, bool)):
            return value
        if isinstance(value, (list, tuple, range, Iterator, KeysView, ValuesView)):
            items = [self.plain(name, item) for item in value]
            return ",".join(map(str, items)) if name == "deck" else items
        if isinstance(value, date):
            return str(value)
        if isinstance(value, Integral):
            return int(value)
        if isinstance(value, Real) and math.isfinite(value):
            number = float(value)
            return int(number) if number.is_integer() else number
        if isinstance(value, os.PathLike):
            return path_of(name, value)
        if name == "policy" and callable(value):
            return self._name_of(value)
        if not isinstance(value, Real) and hasattr(value, "tolist"):
            return self.plain(name, value.tolist())
        if hasattr(value, "to_list"):
            return self.plain(name, value.to_list())
        expected = "a name or a class" if name == "policy" else "text or a finite number"
        raise refusal(name, value, expected)

    def _as_typed(self, name: str, value: object) -> str:
        if name == "time" and hasattr(value, "dtype") and hasattr(value, "astype"):
            # NumPy's lengths of time pass for integers.
            value = value.astype("m8[us]").item() if value.dtype.kind == "m" else value
        if name == "time" and isinstance(value, timedelta):
            value = value.total_seconds()
        plain = self.plain(name, value)
        if name == "time" and isinstance(plain, int | float) and not isinstance(plain, bool):
            return f"{plain:f}s"
        return str(plain)

    def _name_of(self, policy: Callable[..., Any]) -> str:
        name = name_of(policy)
        if name is None:
            raise refusal("policy", policy, "a name or a class")
        known = self._policies.setdefault(name, policy)
        if getattr(known, "func", known) is not getattr(policy, "func", policy):
            raise ValueError(f"two different policies are named {name}")
        return name


def flag_of(name: str, value: object) -> bool:
    if str(value) not in ("True", "False"):
        raise refusal(name, value, "True or False")
    return str(value) == "True"


def path_of(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise refusal(name, value, "a path")
    return os.path.expanduser(os.fsdecode(value))


def refusal(name: str, value: object, expected: str) -> ValueError:
    return ValueError(f"invalid value {value!r:.80} for {name}: expected {expected}")
