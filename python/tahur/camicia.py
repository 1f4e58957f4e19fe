"""Camicia, also called Beggar-My-Neighbour: statistics, hunts, and games of your own.

`help(tahur)` describes the options of every run, from `seed` to `quiet`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tahur import _engine
from tahur._arrays import out_of_range, rows_of_cards
from tahur._options import Count, Duration, FilePath, refusal
from tahur._result import Column, Result, Table
from tahur._runs import run

__all__ = ["loops", "play", "search", "stats"]

_ACE = 4
_ARE_DIGITS = {None: None, "ranks": False, "digits": True}


def stats(
    *,
    deals: Count | None = None,
    all: bool = False,
    deck: int | str | Sequence[int] | None = None,
    pattern: str | None = None,
    by: str | None = None,
    top: Count | None = None,
    each: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """Statistics over random deals, or over all the deals of a small deck.

    Its tables are "summary", "cards", "tricks", "longest" and "loops".

    Args:
        deals: Plays this many random deals.
        all: Plays every deal of the deck, or of the pattern.
        deck: Its size, 52 by default, or its jacks, queens, kings, aces and number cards, as in
            "4,4,4,4,36".
        pattern: Plays only deals like this one, with ? for any card.
        by: Also gives the figures for each number of such cards that A is dealt, such as "jacks".
        top: How many of the longest games to list: 10 by default.
        each: Gives only the table "each", with a row for each deal.
    """
    return run("camicia stats", locals())


def search(
    *,
    deals: Count | None = None,
    deck: int | str | Sequence[int] | None = None,
    top: Count | None = None,
    by: Literal["cards", "tricks"] | None = None,
    method: Literal["clone", "sample"] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """Searches for the longest games.

    Its tables are "summary", "longest", "loops" and "cycles".

    Args:
        deals: Plays this many deals or clones. Without it or `time`, the search goes on until
            Ctrl-C, and only `out` keeps what it found.
        deck: As for `stats`.
        top: How many families to list: by default as the stored run does, or 10.
        by: What makes a game long: its cards by default.
        method: By default that of the stored run, or cloning if the deck allows it.
    """
    return run("camicia search", locals())


def loops(
    *,
    rounds: Count | None = None,
    deck: int | str | Sequence[int] | None = None,
    from_: FilePath | None = None,
    column: str | None = None,
    scratch: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """Hunts for games that never end.

    Its tables are "summary", "loops" and "cycles".

    Args:
        rounds: Hunts for this many rounds. Without it or `time`, the hunt goes on until Ctrl-C.
        deck: As for `stats`.
        from_: Starts from the loops in this file, and not from the published ones.
        column: The column of that file that holds the loops, if it is not "deal".
        scratch: Starts from no known loop.
    """
    return run("camicia loops", locals())


def play(
    deals: str | Iterable[str] | ArrayLike, *, notation: Literal["ranks", "digits"] | None = None
) -> Table:
    """Plays deals of your own, on one thread and without the GIL.

    Args:
        deals: Strings such as "--K-/-J--", or integers in the shape (n, cards). There 0 is a number
            card and 1 to 4 are J, Q, K and A. A takes the first half of a row, top card first, and
            the extra card of an odd one.
        notation: What the digits in a string mean, where they could be either.

    Returns:
        The columns "status" ("finished" or "loop"), "cards", "tricks", "winner" ("A", "B" or ""),
        "period_cards" and "period_tricks" (NaN unless it loops). Strings also get "deal". If no
        game loops, the status and the periods are read-only views of one value.
    """
    if notation not in tuple(_ARE_DIGITS):
        raise refusal("notation", notation, "ranks or digits")
    given = _texts_or_decks(deals)
    outcomes = _Outcomes.empty(len(given))
    if isinstance(given, list):
        spelt = _engine.play_texts(given, _ARE_DIGITS[notation], outcomes)
        return {**outcomes.table(), "deal": spelt}
    if not _engine.play_decks(given, outcomes):
        raise out_of_range(given, "deals", _ACE)
    return outcomes.table()


def _texts_or_decks(deals: Any) -> list[str] | NDArray[np.uint8]:
    if isinstance(deals, str):
        return [deals]
    is_flat = not hasattr(deals, "__array__") or np.ndim(deals) == 1
    if is_flat and isinstance(deals, Iterable):
        deals = listed = list(deals)
        if not listed or any(isinstance(deal, str) for deal in listed):
            for number, deal in enumerate(listed, start=1):
                if not isinstance(deal, str):
                    raise ValueError(f"deal {number}: expected text, not {deal!r:.80}")
            return listed
    return rows_of_cards(deals, "deals", _ACE)


class _Outcomes(NamedTuple):
    """The arrays that the engine fills. A winner is a code point, or 0 for a game with a period."""

    cards: NDArray[np.int64]
    tricks: NDArray[np.int64]
    winner: NDArray[np.uint32]
    period_cards: NDArray[np.float64]
    period_tricks: NDArray[np.float64]

    @classmethod
    def empty(cls, deals: int) -> "_Outcomes":
        return cls(
            cards=np.empty(deals, np.int64),
            tricks=np.empty(deals, np.int64),
            winner=np.empty(deals, np.uint32),
            period_cards=np.empty(deals),
            period_tricks=np.empty(deals),
        )

    def table(self) -> Table:
        is_loop = self.winner == 0

        def unless_loop(usual: str | float, of_loops: ArrayLike) -> Column:
            if is_loop.any():
                return np.where(is_loop, of_loops, usual)
            # Filling three such columns would take a sixth as long as the games.
            return np.broadcast_to(usual, is_loop.shape)

        return {
            "status": unless_loop("finished", "loop"),
            "cards": self.cards,
            "tricks": self.tricks,
            "winner": self.winner.view("U1"),
            "period_cards": unless_loop(np.nan, self.period_cards),
            "period_tricks": unless_loop(np.nan, self.period_tricks),
        }
