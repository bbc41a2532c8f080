"""The Adjust button behind Details, with which the GM changes an attack and keeps its dice."""

from collections.abc import Sequence

from bot.journal_requests import AttackRecord
from bot.services import adjustments
from bot.services.context import CommandContext
from bot.services.targets import MAX_TARGET_LIST_LENGTH
from cogs.combat.attack import build_replay_reply
from cogs.component_ids.combat import (
    AdjustAttackId,
    AdjustmentFormId,
    ChooseAdjustmentId,
    OverrideKey,
)
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.ui.controls import MAX_ROWS
from cogs.ui.reply import Button, Modal, Reply, SelectOption, build_private_reply, build_selects
from rules.core.number_parsing import MAX_AMOUNT_LENGTH
from rules.core.parameters import AttackOverride
from rules.core.wizard import TextField
from rules.markdown import strip_markdown

_OVERRIDES_BY_KEY: dict[OverrideKey, AttackOverride] = {
    "Hit": "hit",
    "Miss": "miss",
    "Half damage": "half",
}


class AdjustmentCog(BaseCog):
    @read_component(ChooseAdjustmentId)
    def on_adjust_click(self, context: CommandContext, component: ChooseAdjustmentId) -> Reply:
        entry_number = component.entry_number
        attacks = adjustments.list_adjustable_attacks(context, entry_number)
        selected = context.interaction.submitted_values
        attack_index = int(selected[0]) if selected else component.attack_index
        if attack_index < 0 and len(attacks) > 1:
            reply = _build_attack_prompt(entry_number, attacks)
        else:
            attack_index = max(attack_index, 0)
            reply = _build_change_prompt(entry_number, attack_index, attacks[attack_index])
        reply.source_entry_number = entry_number
        return reply

    @read_component(AdjustmentFormId)
    def open_adjustment_modal(self, context: CommandContext, button: AdjustmentFormId) -> Modal:
        attacks = adjustments.list_adjustable_attacks(context, button.entry_number)
        attack = attacks[button.attack_index]
        target_names = ", ".join(context.roster[key].name for key in attack.target_ids)
        fields = [
            TextField("Modifier to hit", value=str(attack.modifier), max_length=MAX_AMOUNT_LENGTH),
            TextField(
                "Target", value=target_names, is_required=False, max_length=MAX_TARGET_LIST_LENGTH
            ),
            TextField("Mode", "Such as backstab", ", ".join(attack.modes), is_required=False),
        ]
        modal_id = AdjustAttackId(button.entry_number, button.attack_index, "")
        return Modal("Adjust the attack", modal_id, fields)

    @write_component(AdjustAttackId)
    def on_adjustment_chosen(self, context: CommandContext, component: AdjustAttackId) -> Reply:
        override = _OVERRIDES_BY_KEY.get(component.override_key)
        change = override or adjustments.AttackEdit(*context.interaction.submitted_values)
        adjustment = adjustments.adjust_attack(
            context, component.entry_number, component.attack_index, change
        )
        reply = build_replay_reply(context, adjustment)
        reply.closes_source = True
        return reply


def _build_attack_prompt(entry_number: int, attacks: Sequence[AttackRecord]) -> Reply:
    options = [
        SelectOption(strip_markdown(attack.outcome), str(index))
        for index, attack in enumerate(attacks)
    ]
    menus = build_selects(options, lambda offset: ChooseAdjustmentId(entry_number, -offset - 1))
    return build_private_reply(t"**Which attack?**", components=menus[:MAX_ROWS])


def _build_change_prompt(entry_number: int, attack_index: int, attack: AttackRecord) -> Reply:
    buttons = [
        Button(key, AdjustAttackId(entry_number, attack_index, key)) for key in _OVERRIDES_BY_KEY
    ]
    buttons.append(Button("Modifier or target…", AdjustmentFormId(entry_number, attack_index)))
    return build_private_reply(
        t"**Adjust:** {strip_markdown(attack.outcome)}",
        t"-# The dice stay as they fell",
        components=buttons,
        edits_in_place=True,
    )
