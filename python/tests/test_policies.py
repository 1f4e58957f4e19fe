import pickle
from functools import partial

import numpy as np
import pytest

import tahur
from tahur import slots


class ExploreCommit:
    """Pulls each machine five times, and then the best of them."""

    def __init__(self, days, machines, pulls, rng):
        self.sums = np.zeros((days, machines))
        self.days = np.arange(days)
        self.exploring = 5 * machines

    def choose(self, pull):
        self.pull = pull
        if pull < self.exploring:
            return np.full(len(self.days), pull % self.sums.shape[1], np.int8)
        return self.sums.argmax(axis=1)

    def observe(self, chosen, coins):
        if self.pull < self.exploring:
            self.sums[self.days, chosen] += coins


class Random:
    def __init__(self, days, machines, pulls, rng):
        self.choose = lambda pull: rng.integers(machines, size=days)

    def observe(self, chosen, coins):
        pass


@pytest.mark.parametrize("arms", [None, "gaussian:10xnormal", "bernoulli:100xuniform"])
def test_a_policy_plays_the_days_of_the_built_in_ones(arms):
    policies = ["explore-commit:5", ExploreCommit]
    run = slots.stats(days=100, pulls=600, arms=arms, policy=policies, seed=1)
    for metric in ("coins_per_day", "regret_per_day", "best_machine_share"):
        assert run[ExploreCommit, metric].value == run["explore-commit:5", metric].value


def test_a_seed_fixes_a_policys_own_chance_on_any_threads_and_across_a_stop():
    options = {"days": 10_000, "pulls": 20, "policy": [Random, "random"]}
    whole = slots.stats(**options, seed=1)
    with pytest.warns(UserWarning, match="partial"):
        slots.stats(**options, seed=1, first=5000, out="run")
    assert str(slots.stats(**options, out="run", threads=3)) == str(whole)
    assert str(tahur.open("run")) == str(pickle.loads(pickle.dumps(whole))) == str(whole)

    own, built_in = (whole[name, "regret_per_day"] for name in ("Random", "random"))
    assert own.value == pytest.approx(built_in.value, rel=0.02)
    assert own != slots.stats(**options, seed=2)["Random", "regret_per_day"]


def test_a_sweep_takes_a_policy():
    sweep = tahur.sweep(slots.stats, {"pulls": [60, 80]}, days=50, policy=ExploreCommit, seed=1)
    rows = sweep.tables["sweep"]
    single = slots.stats(pulls=80, days=50, policy=ExploreCommit, seed=1)
    coins = rows["value"][rows["metric"] == "coins_per_day"]
    assert coins[1] == pytest.approx(single[ExploreCommit, "coins_per_day"].value)


class Fixed:
    MACHINE = 0

    def __init__(self, days, machines, pulls, rng, step=0):
        self.choose = lambda pull: np.full(days, (self.MACHINE + step * pull) % machines)

    def observe(self, chosen, coins):
        pass


def test_a_partial_is_named_with_its_keywords():
    run = slots.stats(days=5, pulls=10, policy=[Fixed, partial(Fixed, step=1)])
    assert run["Fixed:step=1", "best_machine_share"].value == 0.1
    assert (partial(Fixed, step=1), "days") in run


def test_the_days_of_a_policy_do_not_pass_for_those_of_an_edited_one(monkeypatch):
    options = {"days": 5, "pulls": 10, "policy": Fixed, "out": "run"}
    assert str(slots.stats(**options)) == str(slots.stats(**options))
    for name, edited in [("MACHINE", 1), ("observe", lambda self, chosen, coins: len(coins))]:
        with monkeypatch.context() as patch:
            patch.setattr(Fixed, name, edited)
            with pytest.raises(ValueError, match="policy_versions"):
                slots.stats(**options)


def choosing(choose):
    class Faulty:
        def __init__(self, days, machines, pulls, rng):
            self.choose = lambda pull: choose(days) if pull == 7 else np.zeros(days, int)

        def observe(self, chosen, coins):
            pass

    return Faulty


@pytest.mark.parametrize(
    ("choose", "error", "message"),
    [
        (lambda days: 1 / 0, ZeroDivisionError, "division"),
        (lambda days: np.full(days, 10), ValueError, r"Faulty.choose\(7\)\[0\] is 10"),
        (lambda days: np.full(days, -1), ValueError, "is -1; expected 0 to 9"),
        (lambda days: np.zeros(days + 1, int), ValueError, "a machine for each day"),
        (lambda days: np.zeros(days), ValueError, "expected integers"),
        (lambda days: None, ValueError, "missing"),
    ],
)
def test_a_fault_reaches_the_caller_and_its_days_do_not_count(choose, error, message):
    with pytest.raises(error, match=message):
        slots.stats(days=10**6, policy=["ucb1", choosing(choose)], out="run")
    with pytest.warns(UserWarning, match="partial"):
        assert tahur.open("run").trials == 0


def test_what_is_no_policy_is_refused():
    with pytest.raises(ValueError, match="a name or a class"):
        slots.stats(days=1, policy=ExploreCommit(1, 1, 1, None))
    with pytest.raises(ValueError, match="two different policies are named Faulty"):
        slots.stats(days=1, policy=[choosing(None), choosing(None)])
