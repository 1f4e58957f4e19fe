from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tahur
from tahur import camicia, poker

SPOTS = [
    {"ranges": ["AhKh", "QsQc"], "board": "2h7hQd"},
    {"ranges": ["AhKh", "7d6d", "2c2d"]},
]


def equities(sweep):
    rows = pd.DataFrame(sweep.tables["sweep"])
    return rows.query("subject == '1' and metric == 'equity'").value.tolist()


@pytest.mark.parametrize(
    "form",
    [list, iter, pd.DataFrame, pl.DataFrame, lambda spots: pd.DataFrame(spots).to_dict("list")],
)
def test_cases_are_the_single_runs_in_any_form(form):
    sweep = tahur.sweep(poker.equity, form(SPOTS), exact=True)
    singly = [poker.equity(**spot, exact=True)[1, "equity"].value for spot in SPOTS]
    assert equities(sweep) == pytest.approx(singly, abs=1e-12)
    assert sweep.tables["sweep"]["ranges"][0] == "AhKh | QsQc"


def test_variables_give_the_programs_table(program):
    program("sweep --vary n=4..8:2 -- camicia stats --deck 1,1,1,1,{n} --deals 1k --seed 1 --out a")
    Path("cases.csv").write_text("n\n4\n6\n8\n")
    sources = [
        {"vary": {"n": range(4, 9, 2)}},
        {"vary": "n=4..8:2"},
        {"cases": "cases.csv"},
        {"cases": {"n": np.arange(4, 9, 2)}},
    ]
    for number, source in enumerate(sources):
        out = Path(f"b{number}")
        run = tahur.sweep(camicia.stats, **source, deck="1,1,1,1,{n}", deals=1e3, seed=1, out=out)
        assert (out / "sweep.csv").read_bytes() == Path("a/sweep.csv").read_bytes()
        assert run.tables["sweep"]["n"].dtype == np.int64


def test_a_missing_cell_has_the_value_that_the_cases_share():
    singly = poker.equity("AhKh", "7d6d", "2c2d", board="Ks8h7h")[1, "equity"].value
    sweep = tahur.sweep(poker.equity, pd.DataFrame(SPOTS), board="Ks8h7h")
    assert equities(sweep)[1] == pytest.approx(singly, abs=1e-12)


def test_a_note_that_looks_like_an_option_is_named():
    Path("cases.csv").write_text("hero,board\nAhKh,2h7hQd\n")
    with pytest.warns(UserWarning, match="the column board is only a note"):
        tahur.sweep(poker.equity, "cases.csv", ranges=["{hero}", "QsQc"])


def test_a_note_goes_along_where_the_options_name_their_columns():
    cases = [{"villain": "QsQc", "note": "a set"}]
    sweep = tahur.sweep(poker.equity, cases, ranges=["AhKh", "{villain}"], board="2h7hQd")
    assert sweep.tables["sweep"]["note"][0] == "a set"


@pytest.mark.parametrize(
    ("run", "cases", "message"),
    [
        (camicia.stats, [{"deck": 32, "dekc": 40}], 'column "dekc"'),
        (camicia.stats, [{"seed": 1}], 'column "seed"'),
        (camicia.stats, [{"deck": 32}, {"deck": "some"}], "the case deck=some"),
        (camicia.stats, pd.DataFrame({"deck": [32, None]}), "the case deck=: "),
        (camicia.stats, {"deck": [32], "top": [1, 2]}, "differ in length"),
        (camicia.stats, {"deck": 32}, "expected a list of dicts"),
        (camicia.stats, [32, 40], "expected a list of dicts"),
        (camicia.stats, [], "no case"),
        (camicia.stats, None, "needs cases or vary"),
        (camicia.play, [{"deck": 32}], "the function of a run"),
        ("camicia stats", [{"deck": 32}], "the function of a run"),
    ],
)
def test_bad_cases_are_refused(run, cases, message):
    with pytest.raises(ValueError, match=message):
        tahur.sweep(run, cases, deals=100)
