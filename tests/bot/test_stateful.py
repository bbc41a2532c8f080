"""Hypothesis state machines for inventory transfers and turn order, with undo."""

from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.services.undo import list_standing_changes
from tests.support.command_session import ANN, GM, PLAYERS, CommandSession

USER_IDS = st.sampled_from([GM, *PLAYERS])
PLAYER_IDS = st.sampled_from(list(PLAYERS))
CHARACTER_NAMES = st.sampled_from(list(PLAYERS.values()))
ITEM_NAMES = st.sampled_from(["Rope", "ROPE ", "Med Kit", "Handgun", "Credits"])
QUANTITIES = st.integers(1, 4)
COMBATANT_INDEXES = st.integers(0, 20)
"""Each is reduced modulo the number of candidates."""
INITIAL_COMBATANT_COUNT = len(PLAYERS) + 1


class UndoableMachine(RuleBasedStateMachine):
    """Its teardown undoes every change since the checkpoint, which must restore that state."""

    def __init__(self):
        super().__init__()
        self.session = CommandSession.start_campaign()

    def save_checkpoint(self):
        self.checkpoint_state = self.session.query_state()
        self.first_entry_number = self.session.get_next_entry_number()

    def get_latest_change_number(self):
        [latest_change] = list_standing_changes(self.session.create_context(), 1)
        return latest_change.number

    def undo_latest_change(self):
        assert self.session.try_undo(GM), self.session.last_error

    def teardown(self):
        while self.get_latest_change_number() >= self.first_entry_number:
            self.undo_latest_change()
        assert self.session.query_state() == self.checkpoint_state
        self.session.db.close()


class TransferMachine(UndoableMachine):
    """Transfers, whether accepted or rejected, conserve each item's total and claimed quantity."""

    def __init__(self):
        super().__init__()
        self.session.run_command(GM, "/party add", item="Rope", quantity=6, note="hemp")
        self.session.run_command(ANN, "/party add", item="Rope", quantity=2)
        self.session.run_command(GM, "/party credits", amount="9", earned=False)
        self.session.run_command(GM, "/party containers", add="Ship")
        self.save_checkpoint()
        self.expected_totals = self.query_item_totals()

    def query_item_totals(self):
        totals = Counter()
        rows = self.session.db.execute("SELECT key, quantity, claimed FROM stacks")
        for item_key, quantity, claimed_quantity in rows:
            assert quantity > 0
            assert 0 <= claimed_quantity <= quantity
            totals[item_key, "quantity"] += quantity
            totals[item_key, "claimed"] += claimed_quantity
        return totals

    @rule(
        user_id=PLAYER_IDS,
        command_name=st.sampled_from(["/party take", "/party stow"]),
        item_name=ITEM_NAMES,
        quantity=QUANTITIES,
        container_name=st.sampled_from([None, "Ship"]),
    )
    def take_or_stow_item(self, user_id, command_name, item_name, quantity, container_name):
        self.session.try_command(
            user_id, command_name, item=item_name, quantity=quantity, container=container_name
        )

    @rule(user_id=PLAYER_IDS, item_name=ITEM_NAMES, recipient=CHARACTER_NAMES, quantity=QUANTITIES)
    def give_item(self, user_id, item_name, recipient, quantity):
        self.session.try_command(
            user_id, "/gear give", item=item_name, to=recipient, quantity=quantity
        )

    @rule(user_id=USER_IDS, item_name=ITEM_NAMES, quantity=QUANTITIES)
    def move_item(self, user_id, item_name, quantity):
        self.session.try_command(
            user_id, "/party move", item=item_name, to="Ship", quantity=quantity
        )

    @rule(user_id=PLAYER_IDS, amount=QUANTITIES)
    def pay_and_split_credits(self, user_id, amount):
        self.session.try_command(user_id, "/gear pay", amount=str(amount), to="party")
        self.session.try_command(user_id, "/party split")

    @rule(user_id=USER_IDS, entry_offset=st.integers(1, 6))
    def undo_out_of_order(self, user_id, entry_offset):
        entry_number = self.session.get_next_entry_number() - entry_offset
        if entry_number >= self.first_entry_number:
            self.session.try_undo(user_id, change=str(entry_number))

    @invariant()
    def assert_totals_are_conserved(self):
        assert self.query_item_totals() == self.expected_totals


class RoundModel(NamedTuple):
    """The expected state of a combat round."""

    number: int
    due_ids: frozenset[int]
    """The characters that have been visible combatants since the round began."""
    acted_ids: frozenset[int] = frozenset()
    """The characters that have ended their turn."""


def get_character_ids(combatants):
    return frozenset(combatant.character.id for combatant in combatants)


class TurnOrderMachine(UndoableMachine):
    """Each combatant has exactly one turn in a round, as others join, leave and delay."""

    def __init__(self):
        super().__init__()
        for name in PLAYERS.values():
            self.session.run_command(
                GM, "/character edit", character=name, number="Maximum HP", value="99"
            )
        self.save_checkpoint()
        self.session.run_command(GM, "/combat start", foe="Keeper AC 10 HP 99")
        self.models = [RoundModel(1, get_character_ids(self.load_combat().visible_combatants))]
        """The model after each change that has not been undone."""

    def load_combat(self):
        return self.session.create_context().combats.require_current()

    @contextmanager
    def track_change(self, acting_ids=frozenset()):
        """Append a model if the block writes a journal entry. It ends the turns of `acting_ids`."""
        entry_number = self.session.get_next_entry_number()
        yield
        if self.session.get_next_entry_number() == entry_number:
            return
        model = self.models[-1]
        combat = self.load_combat()
        visible_ids = get_character_ids(combat.visible_combatants)
        due_ids = model.due_ids & visible_ids
        acted_ids = model.acted_ids | acting_ids
        if combat.state.round == model.number:
            self.models.append(RoundModel(model.number, due_ids, acted_ids))
            return
        assert combat.state.round == model.number + 1
        assert due_ids <= acted_ids, f"characters {set(due_ids - acted_ids)} had no turn"
        self.models.append(RoundModel(combat.state.round, visible_ids))

    @rule(index=COMBATANT_INDEXES)
    def end_turn(self, index):
        candidates = self.load_combat().list_current_combatants()
        character = candidates[index % len(candidates)].character
        with self.track_change(acting_ids={character.id}):
            self.session.run_command(GM, "/combat next", character=character.name)

    @rule()
    def delay_turn(self):
        character = self.load_combat().list_current_combatants()[0].character
        with self.track_change():
            self.session.try_command(GM, "/combat next", character=character.name, delay=True)

    @rule(foe_count=st.sampled_from([1, 2, 11]), is_hidden=st.booleans())
    def add_foes(self, foe_count, is_hidden):
        with self.track_change():
            self.session.try_command(
                GM, "/combat add", foe="Gangboy", count=foe_count, hidden=is_hidden
            )

    @rule()
    def reveal_foes(self):
        with self.track_change():
            self.session.try_command(GM, "/combat reveal")

    @rule(index=COMBATANT_INDEXES)
    def remove_foe(self, index):
        if candidates := self.load_combat().combatants[INITIAL_COMBATANT_COUNT:]:
            character = candidates[index % len(candidates)].character
            with self.track_change():
                self.session.run_command(GM, "/combat remove", target=character.name)

    @rule()
    def undo_in_order(self):
        if len(self.models) > 1:
            self.undo_latest_change()
            self.models.pop()

    @invariant()
    def assert_current_combatants_have_not_acted(self):
        model = self.models[-1]
        combat = self.load_combat()
        current_ids = get_character_ids(combat.list_current_combatants())
        assert combat.state.round == model.number
        assert current_ids
        assert current_ids.isdisjoint(model.acted_ids)


TestTransfers = TransferMachine.TestCase
TestTransfers.settings = settings(max_examples=30, stateful_step_count=30)

TestTurnOrder = TurnOrderMachine.TestCase
TestTurnOrder.settings = settings(max_examples=20, stateful_step_count=30)
