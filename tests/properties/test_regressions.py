"""Minimal reproductions of the failures that the property tests have found."""

from contextlib import closing

import pytest

from bot.services.validation import validate_campaign
from cogs.dispatch.finalization import WITHHELD_MESSAGE
from rules.errors import UserError
from tests.properties.fuzzer import WEAK_FOES
from tests.support.command_session import ANN, CHANNEL_ID, GM, CommandSession


@pytest.fixture
async def harness(request, create_harness):
    """Return a harness in a new campaign. An indirect parameter is the key of its game."""
    harness = await create_harness()
    await harness.start_campaign(getattr(request, "param", "troopers"))
    return harness


def get_public_text(result):
    return "\n".join(output.text for output in result.outputs if output.recipient_id is None)


async def prepare_unarmed_attack(harness):
    """Create the known NPC Krell, and drop Ann's gear, so that a miss changes nothing."""
    await harness.run_command(GM, "/gm npc", name="Krell", kind="Guard AC 10 HP 99", known=True)
    ann = harness.session.create_context(ANN).roster.resolve_actor()
    for stack in ann.gear.list_items().values():
        await harness.run_command(ANN, "/gear drop", item=stack.name, quantity="all")


async def test_gm_can_deduct_credits(harness):
    await harness.run_command(GM, "/party credits", amount="-1000")
    assert harness.session.create_context().containers.hold.credits == 4000


async def test_miss_with_physical_dice_can_be_adjusted(harness):
    await prepare_unarmed_attack(harness)
    miss = await harness.run_command(ANN, "/attack", target="Krell", rolled=2)
    await harness.run_command(GM, "/attack", character="Bob", target="Krell")
    prompt = await harness.click_button(
        GM, await harness.click_button(GM, miss, "Details"), "Adjust"
    )
    assert "Ann misses Krell" in prompt.outputs[0].text


async def test_hit_adjusted_to_miss_can_be_undone(harness):
    await prepare_unarmed_attack(harness)
    hit = await harness.run_command(ANN, "/attack", target="Krell", modifier=30, rolled=15)
    expected_state = harness.session.query_state()
    prompt = await harness.click_button(
        GM, await harness.click_button(GM, hit, "Details"), "Adjust"
    )
    miss = await harness.click_button(GM, prompt, "Miss")
    assert harness.session.query_state() != expected_state
    await harness.click_button(GM, miss, "Undo")
    assert harness.session.query_state() == expected_state


async def test_redone_turn_change_has_no_adjust_button(harness):
    await harness.run_command(GM, "/combat start", foe=WEAK_FOES["troopers"])
    await harness.run_command(GM, "/combat next")
    undo = await harness.run_command(GM, "/undo")
    redo = await harness.click_button(GM, undo, "Redo")
    assert not redo.error
    assert not redo.find_button("Adjust")


async def test_undo_of_automatic_advance_is_rejected_or_can_be_redone(harness):
    harness.queue_faces(1, 6)  # the foes have the initiative
    await harness.run_command(GM, "/combat start", foe="Guard AC 10 HP 99")
    addition_entry_number = harness.session.get_next_entry_number()
    await harness.run_command(GM, "/combat add", foe="Brute AC 10 HP 99")
    for name in "Ann", "Bob", "Guard":
        await harness.run_command(GM, "/combat next", character=name)
    await harness.run_command(GM, "/undo", change=str(addition_entry_number))
    [[advance_entry_number]] = harness.session.db.execute(
        "SELECT number FROM journal WHERE summary = '**The fight moves on**'"
    )
    undo = await harness.try_command(GM, "/undo", change=str(advance_entry_number))
    if not undo.error:
        redo = await harness.click_button(GM, undo, "Redo")
        assert not redo.error


async def test_secret_throw_with_physical_dice_can_be_shown_to_gm(harness):
    throw = await harness.run_command(ANN, "/throw", what="DEX", visibility="gm", rolled=15)
    assert throw.outputs[0].text != WITHHELD_MESSAGE
    disclosure = await harness.click_button(GM, throw, "Show the GM")
    assert "15" in disclosure.outputs[0].text


async def test_fall_does_not_disclose_damage_reduction(harness):
    await harness.run_command(GM, "/combat start", foe="Guard AC 10 HP 99 DR 83")
    fall = await harness.run_command(
        GM, "/troopers hazard", kind="falling", target="Guard", amount="10"
    )
    assert "Guard falls" in get_public_text(fall)
    assert "83" not in get_public_text(fall)


@pytest.mark.parametrize(
    ("command_name", "options"), [("/throw", {"what": "STR"}), ("/negotiate", {})]
)
async def test_opposed_throw_does_not_name_unshared_creature(harness, command_name, options):
    await harness.run_command(GM, "/gm homebrew", name="Grue", kind="creature", stats="AC 14 HD 2")
    throw = await harness.run_command(GM, command_name, character="Ann", against="Grue", **options)
    assert "Grue" not in get_public_text(throw)


async def test_hidden_npc_can_be_targeted_after_player_reuses_name_in_other_case(harness):
    await harness.run_command(GM, "/gm npc", name="Krell", kind="Guard AC 10 HP 99")
    await harness.run_command(ANN, "/character create", name="KRELL", quick=True)
    completion = await harness.run_autocomplete(GM, "/damage", "target", "Krell", {})
    [npc_choice] = [choice for choice in completion.choices if choice.startswith("Krell")]
    damage = await harness.run_command(GM, "/damage", target=npc_choice, amount="1")
    assert not get_public_text(damage)


@pytest.mark.parametrize("harness", ["traveller"], indirect=True)
async def test_redo_does_not_restore_field_that_later_change_reset(harness):
    damage = await harness.run_command(GM, "/damage", target="Ann", amount="1")
    await harness.run_command(GM, "/combat start", foe=WEAK_FOES["traveller"])
    expected_state = harness.session.query_state()
    undo = await harness.click_button(GM, damage, "Undo")
    if not undo.error:
        await harness.click_button(GM, undo, "Redo")
    assert harness.session.query_state() == expected_state


async def test_undo_of_edit_to_ended_effect_leaves_sheet_valid(harness):
    effect_options = {"target": "Ann", "name": "Netted"}
    await harness.run_command(GM, "/combat effect", **effect_options, helpless=True)
    edit = await harness.run_command(GM, "/combat effect", **effect_options)
    await harness.run_command(GM, "/combat effect", **effect_options, end=True)
    await harness.click_button(GM, edit, "Undo")
    validate_campaign(harness.session.create_context(), {CHANNEL_ID})


def test_undo_conflicts_with_later_changes_that_restore_same_value():
    session = CommandSession.start_campaign()
    with closing(session.db):
        first_entry_number = session.get_next_entry_number()
        for notes in "first", "second", "first":
            session.run_command(GM, "/character edit", character="Ann", notes=notes)
        state_before = session.query_state()
        with pytest.raises(UserError, match=f"Change #{first_entry_number + 2} conflicts"):
            session.run_command(GM, "/undo", change=str(first_entry_number))
        assert session.query_state() == state_before


def test_missile_lock_on_foe_leaves_sheet_public():
    session = CommandSession.start_campaign(game="vitality")
    with closing(session.db):
        launcher = "Launcher 3d6 piercing missile range 100"
        session.run_command(GM, "/vitality weapon", add=launcher, character="Ann")
        session.run_command(GM, "/combat start", foe="Guard AC 17 HP 77 attack 5 damage 1d8")
        lock_options = {"target": "Guard", "weapon": "Launcher", "mode": "lock", "rolled": 20}
        session.run_command(GM, "/attack", character="Ann", **lock_options)
        reply = session.run_command(ANN, "/sheet")
    assert not reply.is_private
    assert "**Missile lock** on Guard" in reply.lines
