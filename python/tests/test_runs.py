import inspect
import multiprocessing
import pickle
import re
from datetime import timedelta
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tahur
from tahur import camicia, poker, slots

RUNS = {
    "camicia stats --deals 2e4 --by jacks": partial(camicia.stats, deals=2e4, by="jacks"),
    "camicia stats --all --deck 1,1,0,0,8": partial(camicia.stats, all=True, deck="1,1,0,0,8"),
    "camicia search --deals 2e4 --method sample": partial(
        camicia.search, deals="20k", method="sample"
    ),
    "camicia loops --rounds 1 --deck 2,0,0,0,12": partial(
        camicia.loops, rounds=1, deck="2,0,0,0,12"
    ),
    "poker count": poker.count,
    "poker stats --deals 1e4 --players 3": partial(poker.stats, deals=np.int32(10_000), players=3),
    "poker equity QQ+,AK 15% --board Ks8h7d --by next --player 2": partial(
        poker.equity, "QQ+,AK", "15%", board="Ks8h7d", by="next", player=2
    ),
    "poker equity AA random --game omaha --trials 1e4": partial(
        poker.equity, ranges=["AA", "random"], game="omaha", trials=10**4
    ),
    "poker hits 15% --board Ks8h7h": partial(poker.hits, "15%", board="Ks8h7h"),
    "slots stats --days 200 --pulls 50 --policy ucb1,thompson": partial(
        slots.stats, days=200, pulls=50, policy=["ucb1", "thompson"]
    ),
}


def assert_same_tables(one, other):
    assert list(one.tables) == list(other.tables)
    for name in one.tables:
        pd.testing.assert_frame_equal(*(pd.DataFrame(run.tables[name]) for run in (one, other)))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("command", RUNS)
def test_a_run_is_the_programs(command, program):
    printed = program(f"{command} --seed 5 --out theirs").stdout
    run = RUNS[command](seed=5, out=Path("ours"))

    files = sorted(Path("theirs").glob("*.csv"))
    assert sorted(file.stem for file in files) == sorted(run.tables)
    for file in files:
        assert file.read_bytes() == Path("ours", file.name).read_bytes()
        table = run.tables[file.stem]
        texts = {name: str for name, column in table.items() if column.dtype.kind in "OU"}
        read = pd.read_csv(file, dtype=texts)
        pd.testing.assert_frame_equal(pd.DataFrame(table), read, check_dtype=False)
        assert pl.DataFrame(table).shape == read.shape
    assert str(run) == printed.rstrip()
    assert_same_tables(tahur.open("theirs"), run)


@pytest.mark.parametrize("function", {getattr(run, "func", run): None for run in RUNS.values()})
def test_a_function_has_the_options_of_its_command(function, program):
    command = f"{function.__module__.removeprefix('tahur.')} {function.__name__}"
    flags = re.findall(r"^ {2,6}--([a-z-]+)", program(f"{command} --help").stdout, re.MULTILINE)
    keywords = {
        name.strip("_").replace("_", "-")
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
    }
    assert keywords - {"ranges"} == set(flags) - {"format"}


def test_estimates_have_an_interval_unless_they_are_exact():
    mean = camicia.stats(deals=10**4, seed=1)["all", "mean_cards"]
    assert mean.low < mean.value < mean.high
    assert mean.value == pytest.approx(254.7, abs=10)

    spot = poker.equity("AhKh", "QsQc", board="2h7hQd")
    assert spot[1, "equity"] == spot["1", "equity"] == (pytest.approx(253 / 990), None, None)
    assert (spot.kind, spot.seed, spot.share_done) == ("poker equity", None, 1)
    with pytest.raises(KeyError, match="1 has no equty, but equity, win"):
        spot[1, "equty"]


def test_each_gives_the_programs_rows(program):
    Path("rows.csv").write_text(program("camicia stats --each --deals 500 --seed 1").stdout)
    rows = camicia.stats(deals=500, seed=1, each=True).tables["each"]
    pd.testing.assert_frame_equal(pd.DataFrame(rows), pd.read_csv("rows.csv"))


def test_a_run_that_was_cut_short_says_so_and_continues():
    with pytest.warns(UserWarning, match="partial") as warned:
        assert camicia.stats(deals=10**5, seed=1, first=30_000, out="run").share_done == 0.3
    assert warned[0].filename == __file__
    assert_same_tables(camicia.stats(deals=10**5, out="run"), camicia.stats(deals=10**5, seed=1))


@pytest.mark.filterwarnings("ignore:partial")
def test_shards_and_seeds_merge():
    camicia.stats(deals=10**5, seed=1, shard="0/2", out="shards")
    with pytest.raises(ValueError, match="give --partial"):
        tahur.merge("shards")
    assert tahur.merge("shards", out="half", partial=True).share_done < 1
    camicia.stats(deals=10**5, seed=1, shard="1/2", out="shards")
    assert_same_tables(tahur.merge("shards"), camicia.stats(deals=10**5, seed=1))

    camicia.stats(deals=1000, seed=2, out="other")
    assert tahur.merge(["shards", "other"], out="both")["all", "deals"].value == 101_000


@pytest.mark.parametrize(
    "time", [0.05, timedelta(milliseconds=50), np.timedelta64(5 * 10**7, "ns"), "50ms"]
)
def test_a_time_replaces_a_count(time):
    assert camicia.stats(time=time).trials > 0


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (camicia.stats, "camicia stats"),
        (lambda: camicia.stats(deals=0), "camicia stats --deals 0"),
        (lambda: camicia.stats(deals=2.5), "camicia stats --deals 2.5"),
        (lambda: camicia.stats(deals=1, seed=-1), "camicia stats --deals 1 --seed=-1"),
        (lambda: camicia.stats(deals=1, threads=9999), "camicia stats --deals 1 --threads 9999"),
        (lambda: camicia.loops(from_="no.csv"), "camicia loops --from no.csv"),
        (lambda: poker.equity("AhKh", "AhQd"), "poker equity AhKh AhQd"),
        (lambda: poker.equity("AA", "KK", board="Ks8"), "poker equity AA KK --board Ks8"),
        (lambda: slots.stats(days=1, policy="best"), "slots stats --days 1 --policy best"),
        (lambda: tahur.open("nowhere"), "report nowhere"),
        (lambda: tahur.merge(["a", "b"]), "merge a b"),
    ],
)
def test_a_refusal_has_the_programs_message(call, command, program):
    message = program(command, code=2).stderr.removeprefix("error: ").strip()
    with pytest.raises(ValueError, match=f"^{re.escape(message)}$"):
        call()


@pytest.mark.parametrize(
    "keywords",
    [
        {"deals": float("nan")},
        {"deals": True},
        {"deals": [1, 2]},
        {"deals": 10**30},
        {"deals": 1, "deck": object()},
        {"deals": 1, "by": pd.NA},
        {"all": "no"},
        {"deals": 1, "quiet": np.arange(3)},
        {"deals": 1, "out": 3},
        {"time": -1},
    ],
)
def test_a_value_of_the_wrong_type_is_refused(keywords):
    with pytest.raises(ValueError, match="invalid value"):
        camicia.stats(**keywords)


def test_a_table_without_rows_joins_one_with_some():
    runs = [camicia.stats(deals=100, deck=deck, seed=1) for deck in (52, (2, 0, 0, 0, 4))]
    none, some = (pl.DataFrame(run.tables["loops"]) for run in runs)
    assert (len(none), len(pl.concat([none, some])) > 0) == (0, True)


def test_a_notebook_gets_the_page():
    frame = camicia.stats(deals=1000)._repr_html_()
    assert frame.startswith('<iframe srcdoc="<!DOCTYPE html>')
    assert "<svg" in frame
    assert frame.count('"') == 6


def reopened(folder):
    return tahur.open(folder), camicia.stats(deals=10**5, seed=1, threads=2)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_runs_and_sends_its_results_back():
    camicia.loops(rounds=1, deck="2,0,0,0,12", out="hunt")
    here = reopened("hunt")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        there = pool.apply_async(reopened, ["hunt"]).get(timeout=60)
    for ours, theirs in zip(here, there, strict=True):
        again = pickle.loads(pickle.dumps(theirs))
        assert_same_tables(ours, again)
        assert ours["all", "deals"] == again["all", "deals"]
        assert (str(ours), ours._repr_html_()) == (str(again), again._repr_html_())
