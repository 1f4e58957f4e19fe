"""Times the package on one thread, in CPU time: `python python/benches/speeds.py`.

With eval7 installed, it also times that in a loop.
"""

import importlib.util
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tahur import camicia, poker

ROUNDS = 7
ROWS = 2_000_000
CALLS = 2000
STANDARD_DECK = [1, 2, 3, 4] * 4 + [0] * 36


def best_rates(*timed: tuple[int, Callable[[], object]]) -> list[float]:
    """The items a second of each piece of work. They run in turn, and the best round counts."""
    rates = [0.0] * len(timed)
    for _ in range(ROUNDS):
        for number, (items, work) in enumerate(timed):
            began = time.process_time()
            work()
            rates[number] = max(rates[number], items / (time.process_time() - began))
    return rates


def shuffled(cards: list[int]) -> NDArray[np.uint8]:
    return np.random.default_rng(1).permuted(np.tile(np.array(cards, np.uint8), (ROWS, 1)), axis=1)


def time_evaluate() -> None:
    hands = np.ascontiguousarray(shuffled(list(range(52)))[:, :7])
    ours = (ROWS, lambda: poker.evaluate(hands))
    if importlib.util.find_spec("eval7") is None:
        print(f"poker.evaluate: {best_rates(ours)[0] / 1e6:.0f} M hands/s")
        return
    import eval7

    deck = [eval7.Card(rank + suit) for rank in "23456789TJQKA" for suit in "cdhs"]
    lists = [[deck[card] for card in hand] for hand in hands[:100_000]]
    rate, theirs = best_rates(ours, (len(lists), lambda: list(map(eval7.evaluate, lists))))
    print(f"poker.evaluate: {rate / 1e6:.0f} M hands/s, {rate / theirs:.0f} times eval7")


def time_play() -> None:
    decks = shuffled(STANDARD_DECK)
    rate, of_stats = best_rates(
        (ROWS, lambda: camicia.play(decks)), (ROWS, lambda: camicia.stats(deals=ROWS, threads=1))
    )
    print(f"camicia.play: {rate / 1e6:.1f} M deals/s, {rate / of_stats:.0%} of camicia.stats")


def time_a_call() -> None:
    def spots() -> None:
        for _ in range(CALLS):
            poker.equity("AhKh", "QsQc", board="2h7hQd", exact=True)[1, "equity"]

    print(f"an exact flop spot: {1e6 / best_rates((CALLS, spots))[0]:.0f} µs a call")


if __name__ == "__main__":
    time_evaluate()
    time_play()
    time_a_call()
