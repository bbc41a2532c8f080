"""The Attack buttons of a sheet's weapons."""

from functools import partial

from bot.journal_requests import AttackRecord
from bot.services import attacks
from bot.services.context import CommandContext
from bot.services.sheet_actions import find_weapon_name, get_weapon_checksum, list_enemies
from cogs.combat.attack import build_attack_reply
from cogs.component_ids.character import SheetAttackId, SheetAttackTargetId
from cogs.dispatch.handlers import BaseCog, write_component
from cogs.shared.sheet_pages import build_target_prompt
from cogs.ui.pagination import make_private_page
from cogs.ui.reply import Reply, SelectOption
from rules.core.character import Character
from rules.errors import UserError


class SheetAttackCog(BaseCog):
    @write_component(SheetAttackId)
    def on_attack_click(self, context: CommandContext, button: SheetAttackId) -> Reply:
        """Attack the only enemy or, outside a combat, nobody. Otherwise ask for a target."""
        attacker = context.roster.resolve_able_actor(button.character_id)
        weapon_name = find_weapon_name(context, attacker, button.weapon_checksum)
        enemies = list_enemies(context, attacker)
        if len(enemies) > 1:
            return _build_enemy_prompt(context, attacker, weapon_name, enemies, page_index=0)
        return _make_attack(context, attacker, weapon_name, [enemy.id for enemy in enemies])

    @write_component(SheetAttackTargetId)
    def on_target_select(self, context: CommandContext, component: SheetAttackTargetId) -> Reply:
        """Attack the selected enemy, or turn the page of enemies."""
        attacker = context.roster.resolve_actor(component.character_id)
        weapon_name = find_weapon_name(context, attacker, component.weapon_checksum)
        if not (enemies := list_enemies(context, attacker)):
            raise UserError("There is nobody left to attack.")
        if not component.is_menu:
            prompt = _build_enemy_prompt(
                context, attacker, weapon_name, enemies, component.page_index
            )
            return make_private_page(prompt)
        target_id = int(context.interaction.submitted_values[0])
        if target_id not in {enemy.id for enemy in enemies}:
            raise UserError("That target is out of the fight. Choose another.")
        reply = _make_attack(context, attacker, weapon_name, [target_id])
        reply.closes_source = True
        return reply


def _make_attack(
    context: CommandContext, attacker: Character, weapon_name: str, target_ids: list[int]
) -> Reply:
    record = AttackRecord(attacker_id=attacker.id, target_ids=target_ids, weapon=weapon_name)
    return build_attack_reply(context, attacks.make_single_attack(context, record))


def _build_enemy_prompt(
    context: CommandContext,
    attacker: Character,
    weapon_name: str,
    enemies: list[Character],
    page_index: int,
) -> Reply:
    options = [
        SelectOption(enemy.name, str(enemy.id), context.game.get_health(enemy).public_label)
        for enemy in enemies
    ]
    build_id = partial(SheetAttackTargetId, attacker.id, get_weapon_checksum(weapon_name))
    question = t"**Whom does {attacker.name} attack?**"
    prompt = build_target_prompt(question, options, build_id, page_index)
    prompt.lines.insert(1, t"-# {weapon_name}")
    return prompt
