import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from tahur import camicia, poker

FORMS = [
    np.asfortranarray,
    lambda rows: rows.astype(np.int64),
    lambda rows: rows.astype(">u2"),
    lambda rows: np.repeat(rows, 2, axis=1)[:, ::2],
    lambda rows: rows.tolist(),
    lambda rows: pd.DataFrame(rows).astype("Int64"),
    lambda rows: pl.DataFrame(rows, orient="row"),
]


def shuffled(cards, rows):
    return np.random.default_rng(1).permuted(np.tile(np.uint8(cards), (rows, 1)), axis=1)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_strengths_are_those_of_eval(size, program):
    hands = shuffled(range(52), 300)[:, :size]
    names = np.array([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"])
    Path("hands.txt").write_text("".join(" ".join(hand) + "\n" for hand in names[hands]))
    rows = pd.read_csv(io.StringIO(program("poker eval --file hands.txt --format csv").stdout))
    assert poker.evaluate(hands).tolist() == rows.strength.tolist()
    for form in FORMS:
        assert poker.evaluate(form(hands)).tolist() == rows.strength.tolist()


def test_strengths_run_from_the_worst_hand_to_a_royal_flush():
    assert poker.evaluate([[0, 4, 8, 12, 21], [51, 47, 43, 39, 35]]).tolist() == [1, 7462]
    assert poker.evaluate(np.empty((0, 7), np.uint8)).shape == (0,)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]], "row 1"),
        (np.uint8([[0, 1, 2, 3, 52]]), "row 0"),
        ([[0, 1, 2, 3, 260]], "cards[0, 4] is 260"),
        ([[0, 1, 2, 3, -1]], "cards[0, 4] is -1"),
        ([0, 1, 2, 3, 4], "shape"),
        ([[0, 1, 2, 3]], "5"),
        (np.empty((3, 0), np.uint8), "5"),
        ([[0, 1, 2, 3, 4], [0, 1]], "differ in length"),
        ([[0, 1, 2, 3, 4.5]], "float64"),
        ([[0, 1, 2, 3, np.nan]], "missing"),
        ([[0, 1, 2, 3, None]], "missing"),
        (np.ma.masked_equal([[0, 1, 2, 3, 4]], 4), "missing"),
        ([["As", "Ks", "Qs", "Js", "Ts"]], "expected integers"),
    ],
)
def test_bad_hands_are_refused(cards, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        poker.evaluate(cards)


@pytest.mark.parametrize("deck", [[1, 1, 0, 0, 0, 0, 0], [1, 2, 3, 4] * 4 + [0] * 36])
def test_games_are_those_of_play(deck, program):
    # More than are played together.
    decks = shuffled(deck, 9000)
    half = (len(deck) + 1) // 2
    texts = ["".join(row) for row in np.array(list("-JQKA"))[decks]]
    texts = [f"{text[:half]}/{text[half:]}" for text in texts]
    Path("deals.txt").write_text("\n".join(texts))
    printed = program("camicia play --file deals.txt --format csv").stdout
    expected = pd.read_csv(io.StringIO(printed)).fillna({"winner": ""})

    for form in (list, iter, np.array, pd.Series, pl.Series):
        pd.testing.assert_frame_equal(pd.DataFrame(camicia.play(form(texts))), expected)
    for form in FORMS:
        games = camicia.play(form(decks))
        pd.testing.assert_frame_equal(pd.DataFrame(games), expected.drop(columns="deal"))
        assert pl.DataFrame(games)["winner"].to_list() == expected.winner.tolist()


def test_one_deal_or_none_will_do():
    game = [column[0] for column in camicia.play("J--/-J-").values()]
    assert game == ["loop", 8, 3, "", 6, 2, "J../.J."]
    assert camicia.play("23/44", notation="digits")["deal"][0] == "QK/AA"
    assert len(camicia.play([])["cards"]) == 0


@pytest.mark.parametrize(
    ("deals", "message"),
    [
        (["J-/-J", "X-/--"], "deal 2: "),
        (["J-/-J", None], "deal 2: expected text"),
        (pd.Series(["J-/-J", None]), "deal 2: expected text"),
        (np.uint8([[0, 1], [5, 0]]), "deals[1, 0] is 5"),
        ([[1]], "B's hand has 0 cards"),
        (np.zeros((1, 30_000), np.uint8), "expected 1 to 10000"),
        ([0, 1, 0, 1], "shape"),
        (None, "expected integers"),
    ],
)
def test_bad_deals_are_refused(deals, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        camicia.play(deals)
