"""/attack, and the buttons that attack."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from discord import app_commands

from bot.journal_requests import AttackBatch
from bot.services import adjustments, attacks
from bot.services.adjustments import AttackReplay
from bot.services.attacks import AttackOutcome, TargetChoice
from bot.services.context import CommandContext
from cogs.component_ids.combat import (
    EndCharacterTurnId,
    LegacyRerollAttackId,
    RepeatAttackId,
    RerollAttackId,
    TurnAttackId,
)
from cogs.dispatch.autocomplete import OptionValues, autocomplete_from, autocomplete_list_from
from cogs.dispatch.decorators import write_command
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.options import (
    ManualRollOption,
    ModifierOption,
    OwnCharacterOption,
    TargetsOption,
    resolve_option_actor,
)
from cogs.shared.attack_results import build_outcome_reply
from cogs.shared.rerolls import add_reroll_buttons, build_reroll_reply
from cogs.ui.reply import (
    Button,
    Component,
    Reply,
    SelectOption,
    UsedComponents,
    build_private_reply,
    build_selects,
)
from rules.core.bounds import MAX_TEXT_LENGTH

MAX_TARGET_BUTTONS = 10


def _list_weapon_names(context: CommandContext, options: OptionValues) -> Sequence[str]:
    return context.game.list_weapon_names(resolve_option_actor(context, options))


def _list_mode_names(context: CommandContext, options: OptionValues) -> Sequence[str]:
    attacker = resolve_option_actor(context, options)
    return context.game.list_attack_modes(attacker, options.get("weapon"))


WeaponOption = Annotated[str, autocomplete_from(_list_weapon_names, MAX_TEXT_LENGTH)]
ModesOption = Annotated[str, autocomplete_list_from(_list_mode_names)]


class AttackCog(BaseCog):
    @app_commands.command(name="attack")
    @app_commands.rename(manual_roll="rolled")
    @write_command
    def make_attack(
        self,
        context: CommandContext,
        target: TargetsOption | None = None,
        weapon: WeaponOption | None = None,
        mode: ModesOption | None = None,
        modifier: ModifierOption = 0,
        distance: app_commands.Range[int, 0, 1_000_000] | None = None,
        character: OwnCharacterOption | None = None,
        manual_roll: ManualRollOption | None = None,
    ) -> Reply:
        """Attack, in or out of a fight.

        Args:
            target: Who. For a blast or a spread of shots, several: Bug 1-3, Dirk
            weapon: With what. The one equipped, if not given
            mode: Such as burst, charge or backstab. Several, with commas
            modifier: A bonus or penalty to hit
            distance: How far away, in the game's own unit (feet in Colonial Troopers)
            character: Who attacks. Your active character, if not given
            manual_roll: What your real dice showed
        """
        outcome = attacks.attempt_attack(
            context,
            character,
            target,
            weapon=weapon,
            modes_text=mode,
            modifier=modifier,
            distance=distance,
            manual_roll=manual_roll,
        )
        return build_attack_reply(context, outcome)

    @write_component(TurnAttackId)
    def on_attack_click(self, context: CommandContext, component: TurnAttackId) -> Reply:
        """Take a turn in one click, or in two if there is a choice of target."""
        selected = context.interaction.submitted_values
        target_id = int(selected[0]) if selected else component.target_id
        outcome = attacks.attempt_turn_attack(
            context, component.attacker_id, component.attack_token, target_id
        )
        return build_attack_reply(context, outcome)

    @write_component(RepeatAttackId)
    def on_repeat_click(self, context: CommandContext, button: RepeatAttackId) -> Reply:
        outcome = attacks.repeat_attack(context, button.entry_number)
        reply = build_attack_reply(context, outcome)
        if not outcome.can_repeat:
            reply.used_components = UsedComponents.CLICKED
        return reply

    @write_component(RerollAttackId)
    def on_reroll_click(self, context: CommandContext, button: RerollAttackId) -> Reply:
        return _reroll_attack(context, button)

    @write_component(LegacyRerollAttackId)
    def on_legacy_reroll_click(
        self, context: CommandContext, button: LegacyRerollAttackId
    ) -> Reply:
        return _reroll_attack(context, RerollAttackId(button.entry_number))


def _reroll_attack(context: CommandContext, button: RerollAttackId) -> Reply:
    def replay_attack(batch: AttackBatch) -> Reply:
        return build_replay_reply(context, adjustments.replay_batch(context, batch))

    return build_reroll_reply(context, button, AttackBatch, replay_attack)


def build_replay_reply(context: CommandContext, replay: AttackReplay) -> Reply:
    """Return the reply for adjusted or re-rolled attacks, which lists any that were dropped."""
    reply = build_attack_reply(context, replay.outcome)
    reply.lines += [t"-# No longer possible: {line}" for line in replay.dropped_outcomes]
    return reply


def build_attack_reply(context: CommandContext, outcome: AttackOutcome | TargetChoice) -> Reply:
    if isinstance(outcome, TargetChoice):
        return _build_target_prompt(context, outcome)
    reply = build_outcome_reply(context, outcome)
    reply.components += _build_turn_buttons(outcome, context.journal.next_entry_number)
    return add_reroll_buttons(context, reply, outcome.batch, RerollAttackId)


def _build_turn_buttons(outcome: AttackOutcome, entry_number: int) -> list[Component]:
    buttons: list[Component] = []
    if outcome.can_repeat:
        buttons.append(Button("Attack again", RepeatAttackId(entry_number), "primary"))
    if turn := outcome.open_turn:
        buttons += [
            Button("Attack again", TurnAttackId(turn.attacker_id, turn.attack_token), "primary"),
            Button("End turn", EndCharacterTurnId(turn.attacker_id, turn.turn_token)),
        ]
    return buttons


def _build_target_prompt(context: CommandContext, choice: TargetChoice) -> Reply:
    game = context.game
    build_id = partial(TurnAttackId, choice.attacker.id, choice.attack_token)
    labels = {
        enemy.id: f"{enemy.name} ({game.get_health(enemy).public_label})"
        for enemy in choice.enemies
    }
    components: list[Component]
    if len(labels) <= MAX_TARGET_BUTTONS:
        components = [Button(label, build_id(enemy_id)) for enemy_id, label in labels.items()]
    else:
        options = [SelectOption(label, str(enemy_id)) for enemy_id, label in labels.items()]
        components = build_selects(options, lambda offset: build_id(-offset))
    weapon_name = game.list_weapon_names(choice.attacker)[0]
    return build_private_reply(
        t"**Whom does {choice.attacker.name} attack**, with the {weapon_name}?",
        components=components,
        edits_in_place=True,
        is_redacted=True,
    )
