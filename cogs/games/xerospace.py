"""/xerospace: the commands that only Xerospace has."""

from typing import Annotated

from discord import app_commands

from bot.services import combat_setup
from bot.services.context import CommandContext
from bot.services.games import xerospace
from bot.services.ready_actors import ReadyActor
from cogs.component_ids.combat import StartCombatId
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import read_command, write_command
from cogs.dispatch.handlers import BaseGroupCog, read_component, write_component
from cogs.options import CharacterOption, ModifierOption, OwnCharacterOption, ThrowOption
from cogs.shared.combat_actions import CombatAction, combat_action_provider
from cogs.shared.foes import build_foe_modal
from cogs.shared.sheet import build_level_up_buttons
from cogs.ui.components import ComponentId
from cogs.ui.reply import Button, Component, Modal, Reply, UsedComponents
from cogs.ui.results import build_result_reply
from rules.core.name_matching import validate_length
from rules.core.parameters import ThrowParameters
from rules.markdown import format_count
from rules.xerospace import Xerospace
from rules.xerospace.jump import JumpDanger, resolve_jump
from rules.xerospace.roll_table import MAX_EFFECT
from rules.xerospace.tables import ABILITIES, MAX_SCORE, NAVIGATE, PSI_WOLVES
from rules.xerospace.throws import resolve_throw

_MAX_SKILL_NAME_LENGTH = 60
_VESSEL_CHOICES = [
    app_commands.Choice(name=f"{name} (Effect {effect})", value=effect)
    for effect, name in enumerate(NAVIGATE.effect_scale, 1)
]

ArtifactOption = Annotated[
    str,
    autocomplete_from(
        lambda context, options: xerospace.list_artifact_names(context, options.get("character"))
    ),
]
AbilityOption = Annotated[str, autocomplete_from(lambda *_: ABILITIES)]


class WolfFormId(ComponentId, key="xerospace.wolves"):
    wolf_name: str


class ResolveFeedbackId(ComponentId, key="xerospace.feedback"):
    navigator_id: int
    is_fatal: bool


class SharePoolId(ComponentId, key="xerospace.share"):
    pass


class XerospaceCog(BaseGroupCog, name="xerospace", description="Jumps, doubles and artifacts."):
    @combat_action_provider(Xerospace.key)
    def list_combat_actions(self, _: ReadyActor) -> list[CombatAction]:
        """Return the declaration, whose own menus offer every preparation and maneuver."""
        return [CombatAction("Declare", "combat declare")]

    @app_commands.command(name="check")
    @app_commands.rename(skill_name="what", is_boosted="boost")
    @write_command
    def make_check(
        self,
        context: CommandContext,
        skill_name: ThrowOption,
        effect: app_commands.Range[int, 1, MAX_EFFECT] | None = None,
        is_boosted: bool = False,
        modifier: ModifierOption = 0,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Make a check at an Effect that you declare, with or without Boost.

        Args:
            skill_name: A skill or mutation
            effect: Lower gives more attempts, and higher fewer. Your Ideal Effect, if not given
            is_boosted: True to try Boost on its trait first
            modifier: A bonus or penalty to the target
            character: Who. Your active character, if not given
        """
        actor = xerospace.resolve_actor_stats(context, character)
        skill_name = validate_length(skill_name, "A skill", _MAX_SKILL_NAME_LENGTH)
        parameters = ThrowParameters(skill_name, modifier, effect)
        result = resolve_throw(actor, parameters, is_boosted=is_boosted)
        return build_result_reply(result, is_redacted=True)

    @app_commands.command(name="jump")
    @app_commands.rename(vessel_effect="vessel", is_boosted="boost")
    @app_commands.choices(vessel_effect=_VESSEL_CHOICES)
    @write_command
    def make_jump(
        self,
        context: CommandContext,
        vessel_effect: int = 1,
        is_boosted: bool = False,
        modifier: ModifierOption = 0,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Take a ship through Xerospace, and face what comes of a failure.

        Args:
            vessel_effect: Its size. A Cab, if not given
            is_boosted: True to try Boost on Psionic first
            modifier: A bonus or penalty to Navigate
            character: Who navigates. Your active character, if not given
        """
        navigator = xerospace.resolve_actor_stats(context, character)
        result = resolve_jump(navigator, vessel_effect, modifier, is_boosted=is_boosted)
        buttons = _build_danger_buttons(result.pending_danger, navigator.character.id)
        return build_result_reply(result, buttons, is_redacted=True)

    @read_component(WolfFormId)
    def open_wolf_modal(self, context: CommandContext, button: WolfFormId) -> Modal:
        combat_setup.authorize_start(context)
        return build_foe_modal(StartCombatId(is_ambush=False), foe_name=button.wolf_name)

    @write_component(ResolveFeedbackId)
    def on_feedback_click(self, context: CommandContext, button: ResolveFeedbackId) -> Reply:
        line = xerospace.resolve_feedback(context, button.navigator_id, is_fatal=button.is_fatal)
        return Reply([line], is_redacted=True, used_components=UsedComponents.SAME_HANDLER)

    @app_commands.command(name="pool")
    @read_command
    def show_pool(self, context: CommandContext) -> Reply:
        """See the GM's doubles, and share them out at the end of an adventure."""
        double_count = xerospace.count_pooled_doubles(context)
        reply = Reply([t"**The pool holds {format_count(double_count, 'double')}**"])
        if double_count:
            label = "End the adventure, and share them"
            reply.components.append(Button(label, SharePoolId(), "success"))
        return reply

    @write_component(SharePoolId)
    def on_share_click(self, context: CommandContext, _: SharePoolId) -> Reply:
        result, party = xerospace.share_pool(context)
        reply = build_result_reply(result, build_level_up_buttons(context, party))
        reply.used_components = UsedComponents.CLICKED
        return reply

    @app_commands.command(name="artifact")
    @app_commands.rename(is_removal="remove")
    @write_command
    def change_artifacts(
        self,
        context: CommandContext,
        character: CharacterOption,
        name: ArtifactOption,
        skill: AbilityOption | None = None,
        bonus: app_commands.Range[int, 1, MAX_SCORE] | None = None,
        is_removal: bool = False,
    ) -> Reply:
        """As GM, grant an artifact, or take one away.

        Args:
            character: Whose it is
            name: What it is called
            skill: The skill or mutation that it raises
            bonus: By how much
            is_removal: True to take it away
        """
        if is_removal:
            owner, artifact = xerospace.remove_artifact(context, character, name)
            return Reply([t"**{owner.name} loses {artifact.name}**"])
        owner, artifact = xerospace.grant_artifact(context, character, name, skill, bonus)
        benefit = t"{artifact.skill_name} +{artifact.bonus}"
        return Reply([t"**{owner.name} gains {artifact.name}**: {benefit}"])

    @app_commands.command(name="ships")
    @app_commands.rename(is_aboard="aboard")
    @write_command
    def set_aboard(self, context: CommandContext, is_aboard: bool = True) -> Reply:
        """As GM, make this fight ship to ship, or bring it back on foot.

        Args:
            is_aboard: False to go back on foot
        """
        lines = xerospace.set_aboard(context, is_aboard=is_aboard)
        return Reply([t"**The fight is {'ship to ship' if is_aboard else 'on foot'}**", *lines])


def _build_danger_buttons(danger: JumpDanger | None, navigator_id: int) -> list[Component]:
    """Return the buttons with which the GM resolves `danger`."""
    match danger:
        case JumpDanger.PSI_WOLVES:
            return [Button(f"Fight: {name}", WolfFormId(name)) for name in PSI_WOLVES]
        case JumpDanger.FEEDBACK:
            return [
                Button("Confirm the death", ResolveFeedbackId(navigator_id, is_fatal=True)),
                Button("Spare them", ResolveFeedbackId(navigator_id, is_fatal=False)),
            ]
        case None:
            return []
