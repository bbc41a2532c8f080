"""No sequence of commands, undos, erasures and imports makes a campaign invalid.

Set PROPERTY_SEEDS to a range, such as 100-200, to run other seeds.
"""

from collections import Counter

import pytest

from rules.core.capabilities import Experience, Vehicles
from rules.core.combat_state import CombatState
from rules.registry import GAMES
from tests.properties.fakes import FakeAttachment
from tests.properties.fuzzer import USER_IDS, Fuzzer, list_seeds
from tests.properties.harness import THREAD_IDS
from tests.properties.invariants import UNDO_ACTIONS, InvariantChecker, assert_states_equal
from tests.support.command_session import CHANNEL_ID, GM, create_user

STEP_COUNT = 300
_COMMAND_WEIGHTS = {
    "/attack": 14, "/combat start": 4, "/combat add": 4, "/combat next": 6, "/combat effect": 4,
    "/combat remove": 2, "/combat end": 2, "/combat move": 2, "/character create": 3,
    "/character delete": 3, "/character edit": 3, "/gm npc": 5, "/gm request": 2, "/damage": 3,
    "/party containers": 4, "/party add": 2, "/party take": 2, "/party stow": 2,
    "/party credits": 2, "/gear give": 2, "/gear buy": 2, "/xp": 2, "/throw": 2,
    # These change which campaign a channel has, or who its GM is. Dedicated steps do that.
    "/campaign archive": 0, "/campaign delete": 0, "/campaign export": 0, "/campaign gm": 0,
    "/campaign import": 0, "/campaign link": 0, "/campaign start": 0, "/campaign unlink": 0,
    # These only read.
    "/combat forecast": 0, "/help": 0, "/lookup": 0, "/odds": 0, "/privacy": 0,
    "/traveller citizen": 0,
}  # fmt: skip
_REQUIRED_COVERAGE = {
    "/character create", "/character delete", "/party containers", "/party credits", "/party add",
    "/gm npc", "/gm request", "/combat start", "/combat add", "/combat effect", "/combat next",
    "/attack", "rejection", "gear change", "hidden NPC", "known NPC", "combat in a thread",
    "contested combat", "in-order undo", "out-of-order undo", "exact redo", "adjust.do",
    "privacy.erase", "/campaign import", "rejected duplicate",
}  # fmt: skip
_CHANNEL_ID_FIELDS = {"fight", "channel"}
"""The stored keys whose values an import replaces."""

# With fewer journal entries than these, the step could undo the start of the campaign.
_MIN_ENTRIES_FOR_UNDO_COMMAND = 10
_MIN_ENTRIES_FOR_UNDO_BUTTON = 60

_MAX_IN_ORDER_UNDOS = 3
_IN_ORDER_REDO_PROBABILITY = 0.7
_OUT_OF_ORDER_REDO_PROBABILITY = 0.5
_ADJUSTMENT_UNDO_PROBABILITY = 0.5


class ValidityFuzzer(Fuzzer):
    """Runs weighted random steps on one campaign, under an `InvariantChecker`."""

    def __init__(self, harness, game_key, seed):
        super().__init__(harness, game_key, seed)
        self.command_weights = [_COMMAND_WEIGHTS.get(name, 1) for name in self.command_names]
        self.checker = InvariantChecker(self.session, self.coverage)
        harness.listeners.append(self.checker.check_result)

    async def run_steps(self, step_count):
        step_weights = {
            self.run_random_command: 48,
            self.use_random_component: 20,
            self.advance_combat: 6,
            self.undo_in_order: 9,
            self.undo_out_of_order: 7,
            self.click_undo_or_redo: 4,
            self.undo_deletion_after_name_reuse: 1.5,
            self.adjust_attack: 5,
            self.erase_user: 0.7,
            self.export_and_import: 0.5,
        }
        final_steps = [
            self.undo_deletion_after_name_reuse,
            self.advance_combat_in_thread,
            self.erase_user,
            self.export_and_import,
        ]
        await self.harness.start_campaign(self.game_key)
        await self.populate_campaign()
        for run_step in self.random.choices([*step_weights], step_weights.values(), k=step_count):
            self.switch_to_random_channel()
            await run_step()
            await self.restore_gm()
        for run_step in final_steps:
            await run_step()
            await self.restore_gm()

    async def populate_campaign(self):
        """Make one change of each common kind, for later steps to conflict with."""
        if Vehicles in GAMES[self.game_key].__mro__:
            await self.harness.run_command(GM, "/party add", item="APC")
            await self.harness.run_command(GM, "/vehicle board", target="Bob")
        for command_name, options in [
            ("/party containers", {"add": "Ship"}),
            ("/party take", {"item": "Rope", "quantity": "3", "character": "Ann"}),
            ("/gear give", {"item": "Rope", "to": "Bob", "character": "Ann"}),
            ("/xp", {"amount": "100"}),
            ("/gm npc", {"name": "Krell", "kind": self.weak_foe}),
            ("/gm npc", {"name": "Mara", "kind": self.weak_foe, "known": True}),
            ("/gm npc", {"name": "Rook", "kind": self.weak_foe}),
            ("/character delete", {"character": "Rook"}),
            ("/gm request", {"what": self.get_throw_name()}),
            ("/combat start", {"foe": self.weak_foe}),
            ("/combat add", {"foe": self.weak_foe, "hidden": True}),
            ("/combat effect", {"target": "Ann", "name": "Dazed", "rounds": 2}),
            ("/combat next", {}),
        ]:
            result = await self.harness.try_command(GM, command_name, **options)
            assert not result.error or command_name == "/xp"  # not every game has XP

    async def restore_gm(self):
        """Reappoint `GM` after their erasure, or after an undo of their appointment."""
        if not self.session.create_context().is_gm:
            await self.harness.run_command(GM, "/campaign gm", member=create_user(GM))
            self.checker.undo_stack = []

    def count_journal_entries(self):
        return self.session.get_next_entry_number() - 1

    async def run_random_command(self):
        [command_name] = self.random.choices(self.command_names, self.command_weights)
        if command_name != "/undo" or self.count_journal_entries() >= _MIN_ENTRIES_FOR_UNDO_COMMAND:
            await self.fuzz_command(self.choose_user(command_name), command_name)

    async def use_random_component(self):
        await self.fuzz_random_component(lambda handler_key: handler_key != "undo")

    # Combat

    async def advance_combat(self):
        """Attack, or add what a contested combat lacks: a living party, the combat, or foes."""
        combat = self.load_combat()
        if not self.session.create_context().roster.list_party():
            await self.create_player_character()
        elif not combat:
            await self.harness.try_command(GM, "/combat start", foe=self.weak_foe, count=2)
        elif not combat.list_active_combatants("party"):
            result = await self.harness.run_command(GM, "/combat end")
            await self.fuzz_component(GM, result.outputs[0].components[0])
        elif not combat.is_contested:
            await self.harness.try_command(GM, "/combat add", foe=self.weak_foe)
        else:
            await self.attack_random_enemy(combat)

    async def advance_combat_in_thread(self):
        """Move a combat to a thread if there is one, and run `advance_combat` there."""
        self.harness.switch_channel(THREAD_IDS[0])
        await self.harness.try_command(GM, "/combat move")
        await self.advance_combat()

    async def create_player_character(self):
        user_id = self.choose_player()
        name = f"Recruit {self.session.get_next_entry_number()}"
        await self.harness.try_command(GM, "/campaign players", admit=create_user(user_id))
        await self.harness.try_command(user_id, "/campaign away", back=True)
        result = await self.harness.try_command(user_id, "/character create", name=name, quick=True)
        if approve_button := result.find_button("Approve"):
            await self.fuzz_component(GM, approve_button)

    async def attack_random_enemy(self, combat):
        attacker = self.random.choice(combat.list_current_combatants() or combat.visible_combatants)
        if enemies := combat.list_enemies(attacker):
            target = self.random.choice(enemies)
            await self.harness.try_command(
                GM, "/attack", character=attacker.character.name, target=target.character.name
            )

    async def adjust_attack(self):
        components = self.list_recent_components(message_count=15)
        buttons = [component for component in components if component.label == "Details"]
        details = await self.fuzz_component(GM, self.random.choice(buttons)) if buttons else None
        if not (details and (adjust_button := details.find_button("Adjust"))):
            await self.advance_combat()
            return
        result = await self.fuzz_component(GM, adjust_button)
        while result.action == "adjust" and not result.error:
            result = await self.fuzz_component(GM, self.random.choice(result.outputs[0].components))
        if self.random.random() < _ADJUSTMENT_UNDO_PROBABILITY:
            await self.undo_in_order()

    # Undo

    async def try_undo(self, entry_number):
        result = await self.harness.try_command(GM, "/undo", change=str(entry_number))
        if confirm_button := result.find_button("Yes, undo"):
            return await self.fuzz_component(GM, confirm_button)
        return result

    async def assert_redo_is_exact(self, undo_result, expected_state):
        result = await self.fuzz_component(GM, undo_result.require_button("Redo"))
        assert not result.error, "an immediate redo was rejected"
        assert_states_equal(expected_state, self.checker.state, "redo did not restore the state")
        self.coverage["exact redo"] += 1

    async def undo_in_order(self):
        """Undo a few of the latest changes, and usually redo them all."""
        original_stack = self.checker.undo_stack
        undo_count = min(len(original_stack), self.random.randint(1, _MAX_IN_ORDER_UNDOS))
        remaining_stack = list(original_stack)
        redo_stack = []
        for _ in range(undo_count):
            change = remaining_stack.pop()
            for entry_number in reversed(change.entry_numbers):
                state_before_undo = self.checker.state
                result = await self.try_undo(entry_number)
                assert not result.error, f"undo of the latest change, {entry_number}, was rejected"
                redo_stack.append((result, state_before_undo))
            assert_states_equal(
                change.state_before, self.checker.state, "undo did not restore the state"
            )
            self.coverage["in-order undo"] += 1
        if self.random.random() < _IN_ORDER_REDO_PROBABILITY:
            for result, state_before_undo in reversed(redo_stack):
                await self.assert_redo_is_exact(result, state_before_undo)
            remaining_stack = original_stack
        self.checker.undo_stack = remaining_stack

    async def undo_out_of_order(self):
        """Try to undo a change that is neither the latest nor the start of the campaign."""
        scope = self.session.create_context().journal.scope
        entry_numbers = [
            entry.number
            for entry, undone_by in self.checker.snapshot.undone_by.items()
            if entry.scope == scope and entry.number > 1
            if entry.kind == "change" and undone_by is None
        ]
        window_size = self.random.choice([4, 12, 200])
        if not (candidates := entry_numbers[-window_size:-1]):
            return
        state_before_undo = self.checker.state
        result = await self.try_undo(self.random.choice(candidates))
        if result.error:
            return
        self.coverage["out-of-order undo"] += 1
        # An undo of the GM's own appointment revokes their permission to redo.
        can_redo = self.session.create_context().is_gm
        if self.random.random() < _OUT_OF_ORDER_REDO_PROBABILITY and can_redo:
            await self.assert_redo_is_exact(result, state_before_undo)

    async def undo_deletion_after_name_reuse(self):
        """Try an undo that no field conflicts with, but that would duplicate a name."""
        name = f"Twin {self.session.get_next_entry_number()}"
        npc_options = {"name": name, "kind": self.weak_foe, "known": True}
        creation, deletion = self.random.choice(
            [
                (("/party containers", {"add": name}), ("/party containers", {"remove": name})),
                (("/gm npc", npc_options), ("/character delete", {"character": name})),
            ]
        )
        for command_name, options in creation, deletion, creation:
            result = await self.harness.try_command(GM, command_name, **options)
            if result.error:
                return
        deletion_entry_number = self.session.get_next_entry_number() - 2
        result = await self.try_undo(deletion_entry_number)
        if result.error:
            self.coverage["rejected duplicate"] += 1

    async def click_undo_or_redo(self):
        if self.count_journal_entries() >= _MIN_ENTRIES_FOR_UNDO_BUTTON:
            await self.fuzz_random_component(lambda handler_key: handler_key in UNDO_ACTIONS)

    # Erasure and import

    async def erase_user(self):
        user_id = self.random.choice(USER_IDS)
        result = await self.harness.run_command(user_id, "/privacy")
        for label in "Erase my data…", "Erase for good":
            result = await self.fuzz_component(user_id, result.require_button(label))
        assert not result.error
        profiles = self.session.create_context().roster.get_profiles().values()
        assert user_id not in {profile.owner_id for profile in profiles}

    async def export_and_import(self):
        """Replace the campaign with an import of its export."""
        self.harness.switch_channel(CHANNEL_ID)
        expected_state = self.get_portable_state()
        result = await self.harness.run_command(GM, "/campaign export")
        [content] = result.outputs[-1].files.values()
        await self.harness.run_command(GM, "/campaign archive")
        await self.harness.run_command(GM, "/campaign import", file=FakeAttachment(content))
        assert_states_equal(expected_state, self.get_portable_state(), "the import differs")
        self.harness.transcript.messages.clear()

    def get_portable_state(self):
        """Return the campaign's state without its scope and its channel ids."""
        campaign_id = self.session.create_context().journal.scope
        records, stacks = self.checker.state
        portable_records = {}
        for (scope, subject), body in records.items():
            if scope != campaign_id:
                continue
            # The subject of a combat contains its channel id.
            is_combat = subject.partition("/")[0] == CombatState.kind
            key = f"combat {body['id']}" if is_combat else subject
            portable_records[key] = {
                name: value for name, value in body.items() if name not in _CHANNEL_ID_FIELDS
            }
        portable_stacks = [(0, *columns) for scope, *columns in stacks if scope == campaign_id]
        return portable_records, portable_stacks


@pytest.mark.parametrize("game_key", GAMES)
async def test_campaign_stays_valid_and_undo_is_exact(create_harness, game_key):
    coverage = Counter()
    for seed in list_seeds(2):
        fuzzer = ValidityFuzzer(await create_harness(seed), game_key, seed)
        with fuzzer.annotate_failure():
            await fuzzer.run_steps(STEP_COUNT)
        coverage += fuzzer.coverage
    required_events = set(_REQUIRED_COVERAGE)
    if Experience in GAMES[game_key].__mro__:
        required_events.add("/xp")
    missing_events = sorted(required_events - coverage.keys())
    assert not missing_events, f"never occurred: {missing_events}"
