"""Poker: equities, how ranges hit, exact counts, and the strengths of hands.

Ranges and cards are text, as the program takes them. `help(tahur)` describes the options of every
run, from `seed` to `quiet`.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tahur import _engine
from tahur._arrays import rows_of_cards
from tahur._options import Count, Duration, FilePath
from tahur._result import Result
from tahur._runs import run

__all__ = ["count", "equity", "evaluate", "hits", "stats"]

_ACE_OF_SPADES = 51


def equity(
    *players: str | Sequence[str],
    ranges: Sequence[str] | None = None,
    game: str | None = None,
    board: str | None = None,
    dead: str | None = None,
    by: Literal["hand", "combo", "next", "flop", "class"] | None = None,
    player: int | None = None,
    exact: bool = False,
    trials: Count | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """The equity of hands and ranges. A player's rows have their number, from 1, as the subject.

        poker.equity("QQ+,AK", "15%", board="Ks8h7d")[1, "equity"]

    Without `exact`, `trials` or `precision` it is exact where that is quick, and otherwise a sample
    of about a second.

    Args:
        players: A hand or a range for each, such as "AhKh", "QQ+,AK", "random" or "@FILE".
        ranges: The same as one list, as the cases of a sweep give them.
        game: "holdem", the default, "shortdeck", "shortdeck-trips", "omaha", "omaha5", "omaha6",
            "omaha8" or "bigo".
        board: Up to five cards, such as "Ks8h7d".
        dead: Cards that are out of the deck.
        by: Also gives one player's figures for each such part.
        player: Whose: the first's by default.
        exact: Enumerates every deal.
        trials: Samples this many deals.
        precision: Samples until every interval is within this share, such as 0.001.
    """
    options = dict(locals())
    if options.pop("players"):
        if ranges is not None:
            raise ValueError("give the ranges one by one or as ranges, not both")
        options["ranges"] = players[0] if len(players) == 1 else players
    return run("poker equity", options)


def hits(
    range: str,
    *,
    board: str | None = None,
    dead: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """How a Hold'em range hits a board: the exact "share" of each class, such as "top_pair".

    Args:
        range: Such as "QQ+,AK" or "@FILE".
        board: Three to five cards. Without it, the shares are over all flops.
        dead: Cards that are out of the deck.
    """
    return run("poker hits", locals())


def stats(
    *,
    deals: Count | None = None,
    players: int | None = None,
    rules: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """Five cards to each player: how often each category comes, and how often it wins.

    Args:
        deals: Plays this many deals.
        players: From 2 to 10, the default.
        rules: How hands are ranked: "standard" by default.
    """
    return run("poker stats", locals())


def count(
    *,
    cards: int | None = None,
    rules: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time: Duration | None = None,
    first: Count | None = None,
    out: FilePath | None = None,
    shard: str | None = None,
    quiet: bool = False,
) -> Result:
    """The hands of each category, counted exactly.

    Args:
        cards: The cards in a hand: 5, the default, 6 or 7.
        rules: How hands are ranked: "standard" by default.
    """
    return run("poker count", locals())


def evaluate(cards: ArrayLike) -> NDArray[np.int16]:
    """The strength of each hand, from 1 to 7,462 for a royal flush, on one thread without the GIL.

    Args:
        cards: Integers in the shape (n, 5), (n, 6) or (n, 7). A card is 4 * rank + suit, with the
            suits in the order c, d, h, s: so 2c is 0, 2d is 1 and As is 51. A contiguous array of
            uint8 is read in place.
    """
    hands = rows_of_cards(cards, "cards", _ACE_OF_SPADES)
    strengths = np.empty(len(hands), np.uint16)
    _engine.strengths(hands, strengths)
    # Signed, so that the difference of two does not wrap round.
    return strengths.view(np.int16)
