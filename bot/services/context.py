"""What one command can reach: its caller, its transaction, its dice and the campaign."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, cast

from bot.budget import RuleCall, WorkerRequiredError
from bot.services.interaction import InteractionInfo
from bot.services.state.combats import Combats, TurnAnnouncement
from bot.services.state.containers import Containers
from bot.services.state.journal_writer import JournalWriter
from bot.services.state.named_records import NamedRecordRepository
from bot.services.state.permissions import Permissions
from bot.services.state.records import CampaignRecords
from bot.services.state.roster import Roster
from bot.store import Transaction
from rules.core.campaign import Campaign
from rules.core.context import RulesContext
from rules.core.game import Game
from rules.core.homebrew import CREATURE, Homebrew
from rules.core.models import Record
from rules.dice import DiceRoller
from rules.dice.rng import RecordingRoller
from rules.errors import UserError
from rules.registry import GAMES

type WorkerResult = tuple[RuleCall, Any]
"""A call that a worker process has made, and its return value."""

_VIEW_NAMES = ("roster", "containers", "combats")


class CommandContext:
    """The state of one handler's run. Views of the campaign are created when first used."""

    def __init__(
        self,
        transaction: Transaction,
        interaction: InteractionInfo,
        dice: DiceRoller,
        worker_result: WorkerResult | None = None,
    ) -> None:
        self.transaction = transaction
        self.interaction = interaction
        self.user_id = interaction.user_id
        self.dice = RecordingRoller(dice)
        self.records = CampaignRecords(transaction, interaction)
        self.permissions = Permissions(self.records, interaction)
        self.journal = JournalWriter(transaction, interaction, self.records, self.dice)
        self._worker_result = worker_result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Break the reference cycles, so that what was loaded and rolled is freed at once."""
        self.dice.restart_recording({})  # a rejected command's traceback keeps this context alive
        self.reload_views()
        for name in _VIEW_NAMES:
            self.__dict__.pop(name, None)

    @property
    def campaign_id(self) -> int | None:
        return self.records.campaign_id

    @property
    def campaign(self) -> Campaign:
        """The campaign's record. Raises `UserError` if there is no campaign."""
        return self.records.campaign

    @property
    def is_gm(self) -> bool:
        return self.permissions.is_gm

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.records, self.permissions, lambda: self.game)

    @cached_property
    def containers(self) -> Containers:
        return Containers(self.records, lambda: self.game)

    @cached_property
    def combats(self) -> Combats:
        channel_id = self.interaction.channel_id
        return Combats(self.records, self.permissions, self.roster, lambda: self.game, channel_id)

    @cached_property
    def game(self) -> Game:
        """The campaign's rules, with its house rules and homebrew."""
        game_type = GAMES[self.campaign.game]
        homebrew_items = [
            game_type.item_kinds[homebrew.homebrew_type].model.model_validate(homebrew.attributes)
            for homebrew in self.records.get_all(Homebrew).values()
            if homebrew.homebrew_type != CREATURE
        ]
        rules_context = RulesContext(
            self.dice,
            self.campaign.house_rules,
            list_followers=self.roster.list_followers,
            list_party=self.roster.list_party,
            get_turn=self.combats.get_turn,
            get_side=self.combats.get_side,
            list_combat_characters=self.combats.list_combat_characters,
            get_vehicle=self.combats.get_vehicle,
            list_crew=self.roster.list_crew,
            require_turn=self.combats.require_turn,
            get_shared_record=self.records.get_or_create,
            homebrew=homebrew_items,
        )
        return game_type(rules_context)

    def require_game[G: Game](self, game_type: type[G]) -> G:
        """Return the game, or raise `UserError` unless the campaign plays `game_type`."""
        if not isinstance(self.game, game_type):
            raise UserError(
                f"That is for {game_type.title}, and this campaign plays {self.game.title}."
            )
        return self.game

    def get_repository[R: Record](self, record_type: type[R]) -> NamedRecordRepository[R]:
        return NamedRecordRepository(self.records, self.permissions, record_type)

    def advance_turns(self) -> None:
        """Advance every combat that this transaction has changed, whether or not it is loaded."""
        if self.campaign_id and not self.journal.is_personal:
            self.combats.advance_turns(self.transaction.list_changed_subjects)

    def announce_turns(self) -> list[TurnAnnouncement]:
        """Advance the combats, and return those whose turn has not been announced yet."""
        if not self.campaign_id or self.journal.is_personal:
            return []
        self.advance_turns()
        return self.combats.collect_announcements()

    def run_in_worker[T, *Args](self, function: Callable[[Game, *Args], T], *arguments: *Args) -> T:
        """Return `function(game, *arguments)`, computed in a worker process, once a command.

        The first call raises `WorkerRequiredError`, and the command is run again with the result.
        """
        rules_context = self.game.context
        house_rules = dict(rules_context.house_rules)
        call = RuleCall(type(self.game), house_rules, rules_context.homebrew, function, arguments)
        if not self._worker_result:
            raise WorkerRequiredError(call)
        completed_call, return_value = self._worker_result
        if completed_call != call:
            raise UserError("The campaign changed while I worked that out. Try again.")
        return cast("T", return_value)

    def switch_campaign(self, campaign_id: int | None) -> None:
        """Use `campaign_id` instead of the channel's campaign, until the caches are invalidated."""
        self.records.switch_campaign(campaign_id)
        self.reload_views()

    def invalidate_caches(self) -> None:
        """Discard everything that is loaded. Call this after writing or toggling an entry."""
        self.transaction.records.clear_cache()
        self.records.clear_cache()
        self.journal.clear_cache()
        self.reload_views()

    def reload_views(self) -> None:
        """Rebuild characters and combats from the loaded records, after some were replaced."""
        self.__dict__.pop("game", None)
        for name in _VIEW_NAMES:
            if view := self.__dict__.get(name):
                view.clear_cache()
