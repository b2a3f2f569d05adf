from bot.crowd import budgets
from bot.crowd.budgets import Allowance, Budgets

THREE = Allowance(3, 10)


def taken(budget, times, key=1):
    return [budget.take(THREE, key) for _ in range(times)]


def test_a_budget_is_spent_at_once_and_comes_back_one_at_a_time(clock):
    budget = Budgets(clock)
    assert taken(budget, 5) == [True, True, True, False, False]
    assert taken(budget, 1, key=2) == [True]
    clock.advance(seconds=10)  # the two refusals cost nothing
    assert taken(budget, 2) == [True, False]
    clock.advance(hours=1)
    assert taken(budget, 4) == [True, True, True, False]


def test_only_recent_users_take_up_memory(clock, monkeypatch):
    monkeypatch.setattr(budgets, "MOST_KEYS", 50)
    budget = Budgets(clock)
    for user in range(100):
        budget.take(THREE, user)
    assert len(budget) == 50
    clock.advance(seconds=11)
    budget.take(THREE, 0)
    assert len(budget) == 1
