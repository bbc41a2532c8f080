"""Limits on the work of one command, and on the storage of a campaign."""

import pytest

from bot import budget
from rules.core import name_matching
from rules.dice.rng import create_seeded_roller
from rules.errors import BudgetExceededError, UserError
from rules.markdown import format_lines
from tests.support.command_session import ANN, GM
from tests.support.command_tree import COMMANDS, build_handler

LARGEST_ROLL = "20#1000d1000000ro<999999"


def query_journal_size(session):
    """Return the number of characters in the text and the dice faces of all journal entries."""
    query = "SELECT total(length(summary || detail || coalesce(faces, ''))) FROM journal"
    [[size]] = session.db.execute(query)
    return size


def roll_maximum_faces(die_count, side_count):
    return [side_count] * die_count


@pytest.mark.parametrize(
    ("notation", "expected_message"),
    [
        ("20#1000d2" + "mi2ma1" * 80, "10 operators"),
        ("20#1000d2mi2ma1mi2ma1", "3,000 dice × operators"),
        ("20#d1000000rr>2000+d1000000rr>2000", "1,000 rerolls"),
    ],
    ids=["operators", "dice times operators", "rerolls"],
)
def test_a_roll_that_exceeds_a_limit_names_it_and_stores_nothing(
    session, notation, expected_message
):
    size_before = query_journal_size(session)
    with pytest.raises(UserError, match=expected_message):
        session.run_command(ANN, "/roll", dice=notation)
    assert query_journal_size(session) == size_before


def test_inline_rolls_share_one_dice_budget(session):
    with pytest.raises(BudgetExceededError, match="40,000 dice"):
        session.run_command(ANN, "/say", text=f"[[{LARGEST_ROLL}]] " * 10)
    entries = "; ".join(["[[20#1000d6]]"] * 200)
    with pytest.raises(BudgetExceededError, match="40,000 dice"):
        session.run_command(GM, "/table save", name="Big", entries=entries)


def test_the_largest_roll_stores_under_four_kilobytes(session):
    size_before = query_journal_size(session)
    session.run_command(ANN, "/roll", dice=LARGEST_ROLL)
    assert query_journal_size(session) - size_before < 4_000
    assert "200 × d1000000" in format_lines(session.run_command(ANN, "/log luck").lines)


def test_a_command_is_aborted_at_its_cpu_budget(monkeypatch):
    thread_times = iter([0.0, budget.MAX_CPU_SECONDS + 0.1])
    monkeypatch.setattr(budget.time, "thread_time", lambda: next(thread_times))
    limited_dice = budget.limit_cpu_time(create_seeded_roller(1))
    with pytest.raises(BudgetExceededError, match="1 s of work"):
        [limited_dice(1, 6) for _ in range(16)]


@pytest.mark.parametrize(
    ("session", "command_name", "options"),
    [
        ("troopers", "/combat start", {"foe": "Mercenary 30", "count": 58}),
        ("traveller", "/traveller citizen", {"count": 20, "filters": "Medical-15"}),
    ],
    indirect=["session"],
)
def test_slow_rules_require_a_worker_process(session, command_name, options):
    handler = build_handler(COMMANDS[command_name], options)
    with pytest.raises(budget.WorkerRequiredError):
        handler(session.create_context())


def test_foes_created_in_a_worker_join_the_combat(session):
    session.run_command(GM, "/combat start", foe="Gangboy", count=30)
    combat = session.create_context().combats.require_current()
    assert len(combat.list_active_combatants("foes")) == 30


def test_a_campaign_at_its_storage_limit_rejects_only_new_kinds_of_item(session, monkeypatch):
    session.run_command(GM, "/party add", item="Rope", quantity=2)
    monkeypatch.setattr("bot.store.transaction.MAX_BYTES_PER_CAMPAIGN", 100)
    with pytest.raises(UserError, match="40,000 kinds of item"):
        session.run_command(GM, "/party add", item="Flare")
    session.run_command(GM, "/party credits", amount="50")
    session.run_command(GM, "/character create", name="Cy", quick=True)
    session.run_command(GM, "/combat start", foe="Mercenary 3", count=9)
    session.run_command(GM, "/party add", item="Rope")
    session.run_command(GM, "/party remove", item="Rope", quantity=3)


def test_an_undo_that_exceeds_the_inventory_delta_limit_is_rejected(session, monkeypatch):
    for item_name in "Rope", "Flare", "Gem":
        session.run_command(GM, "/party add", item=item_name)
    monkeypatch.setattr("bot.store.history.MAX_TOGGLED_MOVEMENTS", 2)
    state_before = session.query_state()
    with pytest.raises(BudgetExceededError, match="Undo fewer steps"):
        session.run_command(GM, "/undo", steps=3)
    assert session.query_state() == state_before
    session.run_command(GM, "/undo", steps=2)


def test_name_normalization_does_not_cache_long_text():
    miss_count = name_matching._normalize_cached.cache_info().misses
    assert name_matching.normalize_name("A b" * 2_000) == "ab" * 2_000
    assert name_matching._normalize_cached.cache_info().misses == miss_count


def test_retired_hirelings_count_toward_their_players_character_limit(session):
    session.dice = roll_maximum_faces  # every offer of employment is accepted
    for index in range(49):
        session.run_command(ANN, "/troopers hire", name=f"Gus {index}", job="Guard", modifier=100)
        session.run_command(ANN, "/character retire", character=f"Gus {index}")
    with pytest.raises(UserError, match="50 characters and hirelings"):
        session.run_command(ANN, "/troopers hire", name="Hal", job="Guard", modifier=100)


def test_finished_context_releases_its_recorded_dice(session):
    with session.create_context() as context:
        context.dice(1000, 6)
        assert context.dice.recorded_count == 1000
    assert context.dice.recorded_count == 0
