"""The page of the Act… menu on which an attack's modes and targets are chosen and confirmed."""

from collections.abc import Collection, Sequence
from dataclasses import astuple, replace

from bot.services import attacks
from bot.services.attack_drafts import AttackDraft
from bot.services.context import CommandContext
from bot.services.ready_actors import ReadyActor, require_actor_at_token
from bot.services.sheet_actions import get_weapon_checksum
from cogs.combat.action_menu_view import (
    DEFAULT_WEAPON_CHECKSUM,
    build_back_button,
    build_target_option,
)
from cogs.combat.attack import build_attack_reply
from cogs.component_ids.action_menu import AttackDraftId, ConfirmAttackId
from cogs.dispatch.handlers import BaseCog, read_component, write_component
from cogs.ui.pagination import Page, make_private_page
from cogs.ui.reply import (
    MAX_SELECT_OPTIONS,
    Accent,
    Button,
    Component,
    Reply,
    ResultSource,
    Select,
    SelectOption,
    build_private_reply,
)
from rules.core.character import Character
from rules.errors import UserError
from rules.markdown import Text, join_text

_NO_SELECTION_VALUE = "-"
_TARGETS_PER_PAGE = MAX_SELECT_OPTIONS - 1
"""One option clears the selection."""


class AttackDraftCog(BaseCog):
    @read_component(AttackDraftId)
    def on_draft_change(self, context: CommandContext, component: AttackDraftId) -> Reply:
        """Apply the selection to the draft, or turn the page of targets."""
        actor = require_actor_at_token(context, component.character_id, component.menu_token)
        values = context.interaction.submitted_values
        if component.control == "weapon":
            component = replace(component, weapon_checksum=int(values[0]))
        elif component.control == "target":
            component = replace(component, target_id=int(values[0]))
        draft = _decode_draft(actor, component)
        if component.control == "modes":
            modes = tuple(mode for mode in draft.list_weapon_modes() if mode in values)
            draft = replace(draft, modes=modes)
        candidates = draft.list_other_candidates()
        max_other_count = draft.count_other_targets(candidates)
        selected_ids = {str(target.id) for target in draft.other_targets}
        if component.control == "others":
            page = Page.from_sequence(candidates, component.page_index, _TARGETS_PER_PAGE)
            selected_ids -= {str(candidate.id) for candidate in page.items}
            selected_ids.update(values)
        others = [candidate for candidate in candidates if str(candidate.id) in selected_ids]
        draft = replace(draft, other_targets=tuple(others[:max_other_count]))
        reply = _build_draft_page(draft, candidates, max_other_count, component.page_index)
        return make_private_page(reply)

    @write_component(ConfirmAttackId)
    def on_confirm_click(self, context: CommandContext, button: ConfirmAttackId) -> Reply:
        actor = require_actor_at_token(context, button.character_id, button.menu_token)
        record = _decode_draft(actor, button).build_record()
        reply = build_attack_reply(context, attacks.make_single_attack(context, record))
        reply.closes_source = True
        reply.result_source = ResultSource.PRIVATE_MENU
        return reply


def _encode_mask[T](items: Sequence[T], selected_items: Collection[T]) -> int:
    return sum(1 << index for index, item in enumerate(items) if item in selected_items)


def _decode_mask[T](items: Sequence[T], mask: int) -> tuple[T, ...]:
    return tuple(item for index, item in enumerate(items) if mask & (1 << index))


def _list_visible_characters(actor: ReadyActor) -> list[Character]:
    return [combatant.character for combatant in actor.combat.visible_combatants]


def _encode_draft(draft: AttackDraft, page_index: int) -> AttackDraftId:
    actor = draft.actor
    return AttackDraftId(
        actor.character.id,
        actor.menu_token,
        get_weapon_checksum(draft.weapon_name) if draft.weapon_name else DEFAULT_WEAPON_CHECKSUM,
        _encode_mask(draft.list_weapon_modes(), draft.modes),
        draft.target.id,
        _encode_mask(_list_visible_characters(actor), draft.other_targets),
        page_index,
    )


def _decode_draft(actor: ReadyActor, draft_id: AttackDraftId) -> AttackDraft:
    """Return the draft of `draft_id`. Raises `UserError` if its weapon or its target is gone."""
    weapon_names = actor.context.game.list_weapon_names(actor.character)
    names_by_checksum = {get_weapon_checksum(name): name for name in weapon_names}
    weapon_name = names_by_checksum.get(draft_id.weapon_checksum)
    if not weapon_name and draft_id.weapon_checksum != DEFAULT_WEAPON_CHECKSUM:
        raise UserError(f"{actor.character.name} no longer has that weapon.")
    targets = [enemy for enemy in actor.enemies if draft_id.target_id in {0, enemy.id}]
    if not targets:
        raise UserError("That target is out of the fight. Choose another.")
    draft = AttackDraft(actor, weapon_name, targets[0])
    others = _decode_mask(_list_visible_characters(actor), draft_id.other_target_mask)
    return replace(
        draft,
        modes=_decode_mask(draft.list_weapon_modes(), draft_id.mode_mask),
        other_targets=others,
    )


def _build_draft_page(
    draft: AttackDraft, candidates: list[Character], max_other_count: int, page_index: int
) -> Reply:
    actor = draft.actor
    draft_id = _encode_draft(draft, page_index)
    enemy_page = Page.from_sequence(actor.enemies, page_index, _TARGETS_PER_PAGE)
    components: list[Component] = []
    if len(actor.enemies) > 1:
        options = [build_target_option(actor, enemy) for enemy in enemy_page.items]
        components.append(Select("Another target…", replace(draft_id, control="target"), options))
    if modes := draft.list_possible_modes():
        options = [SelectOption(mode.capitalize(), mode) for mode in modes]
        if draft.modes:
            options.insert(0, SelectOption("No mode", _NO_SELECTION_VALUE))
        components.append(Select("Modes…", replace(draft_id, control="modes"), options, len(modes)))
    pages = [enemy_page]
    if max_other_count:
        other_page = Page.from_sequence(candidates, page_index, _TARGETS_PER_PAGE)
        pages.append(other_page)
        options = [build_target_option(actor, candidate) for candidate in other_page.items]
        if draft.other_targets:
            options.insert(0, SelectOption("None of these", _NO_SELECTION_VALUE))
        menu_id = replace(draft_id, control="others")
        components.append(Select("More targets…", menu_id, options, max_other_count))
    lines = _format_draft(draft)
    if error := draft.find_error():
        lines.append(t"✗ {error}")
    else:
        components.append(Button("Attack", ConfirmAttackId(*astuple(draft_id)), "primary"))
    navigation_page = max(pages, key=lambda page: page.page_count or 0)
    components.append(build_back_button(actor))
    components += navigation_page.build_buttons(lambda index: replace(draft_id, page_index=index))
    reply = build_private_reply(
        *lines, *navigation_page.format_footer(), components=components, is_redacted=True
    )
    reply.accent = Accent.INFORMATION
    return reply


def _format_draft(draft: AttackDraft) -> list[Text]:
    """Return the lines that name the weapon, the modes and every target."""
    actor = draft.actor
    lines: list[Text] = [
        t"**{actor.character.name} will attack {draft.target.name}**",
        t"-# {join_text(' · ', [draft.weapon_name or 'Usual attack', *draft.modes])}",
    ]
    enemy_names = [other.name for other in draft.other_targets if other in actor.enemies]
    ally_names = [other.name for other in draft.other_targets if other not in actor.enemies]
    if enemy_names:
        lines.append(t"Also {join_text(', ', enemy_names)}")
    if ally_names:
        lines.append(t"**On the same side:** {join_text(', ', ally_names)}")
    return lines
