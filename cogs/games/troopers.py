"""/troopers: the commands that only Colonial Troopers has."""

from typing import Annotated, Literal

from discord import app_commands

from bot.services.context import CommandContext
from bot.services.games import troopers
from cogs.dispatch.autocomplete import autocomplete_from
from cogs.dispatch.decorators import write_command
from cogs.dispatch.handlers import BaseGroupCog
from cogs.options import (
    AmountOption,
    CharacterNameOption,
    ModifierOption,
    OwnCharacterOption,
    TargetsOption,
)
from cogs.shared.list_replies import build_list_reply
from cogs.ui.reply import Reply
from cogs.ui.results import (
    build_result_reply,
    build_results_reply,
)
from rules.troopers.suit import format_slots
from rules.troopers.tables import CLASSES, MAX_LEVEL, SPECIALISTS

SpareModuleOption = Annotated[
    str,
    autocomplete_from(
        lambda context, options: troopers.list_fittable_names(context, options.get("character"))
    ),
]
FittedModuleOption = Annotated[
    str,
    autocomplete_from(
        lambda context, options: troopers.list_fitted_names(context, options.get("character"))
    ),
]
JobOption = Annotated[str, autocomplete_from(lambda *_: [*SPECIALISTS, *CLASSES])]
HirelingOption = Annotated[
    str, autocomplete_from(lambda context, _: troopers.list_hireling_names(context))
]


class TroopersCog(BaseGroupCog, name="troopers", description="Suits, hirelings and hazards."):
    @app_commands.command(name="suit")
    @app_commands.rename(addition="fit", removal="remove")
    @write_command
    def change_suit(
        self,
        context: CommandContext,
        addition: SpareModuleOption | None = None,
        removal: FittedModuleOption | None = None,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """See a Trooper's suit, or change its modules.

        Args:
            addition: A module that you carry
            removal: A module that is fitted
            character: Whose. Your active character, if not given
        """
        change = troopers.change_suit(context, character, addition, removal)
        wearer = change.wearer
        actions = []
        if change.removed_name:
            actions.append(f"removes {change.removed_name}")
        if change.fitted_name:
            actions.append(f"fits {change.fitted_name}")
        if actions:
            headline = t"**{wearer.name} {' and '.join(actions)}**"
        else:
            headline = t"**{wearer.name}'s suit**"
        footer = t"-# AC {wearer.ac} · DR {wearer.dr}"
        return Reply([headline, *format_slots(wearer), footer])

    @app_commands.command(name="bind")
    @write_command
    def bind_wounds(
        self,
        context: CommandContext,
        target: TargetsOption,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Bind the wounds of a fight, for 1d4. Once each.

        Args:
            target: Whose
            character: Who binds them. Your active character, if not given
        """
        lines = troopers.bind_wounds(context, target, character)
        return build_list_reply(t"**Wounds are bound**", lines, is_redacted=not context.is_gm)

    @app_commands.command(name="hazard")
    @app_commands.rename(hazard="kind", has_air="air", is_surprised="surprised")
    @write_command
    def apply_hazard(
        self,
        context: CommandContext,
        hazard: troopers.Hazard,
        target: TargetsOption,
        amount: AmountOption,
        modifier: ModifierOption = 0,
        gravity: AmountOption = "1",
        has_air: bool = True,
        attribute: Literal["STR", "INT", "WIS", "DEX", "CON", "CHA"] = "CON",
        is_surprised: bool = False,
    ) -> Reply:
        """Put someone through a natural menace.

        Args:
            hazard: Which
            target: Who. Several, with commas
            amount: Feet fallen, rounds (or 2 weeks) without air, the poison's d6s, the disease's
                penalty, or damage
            modifier: A bonus or penalty to the saves
            gravity: For a fall, in G, such as 3 or 1/6
            has_air: For a fall, False in a vacuum, where nothing slows it
            attribute: For a disease, what it attacks. CON, if not given
            is_surprised: For suffocation, True if a Lur is caught unawares
        """
        size, results = troopers.apply_hazard(
            context,
            hazard,
            target,
            amount,
            modifier=modifier,
            gravity_text=gravity,
            has_air=has_air,
            attribute=attribute,
            is_surprised=is_surprised,
        )
        reply = build_results_reply(results)
        if size.breakdown:
            reply.details.append(size.breakdown)
        return reply

    @app_commands.command(name="hire")
    @write_command
    def offer_job(
        self,
        context: CommandContext,
        name: CharacterNameOption,
        job: JobOption,
        wage: AmountOption | None = None,
        level: app_commands.Range[int, 1, MAX_LEVEL] = 1,
        modifier: ModifierOption = 0,
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Offer someone a job, on Table 14.

        Args:
            name: What they are called
            job: A specialist, any other job, or (for the GM) a class
            wage: By the month. Table 15's, if not given
            level: For a class
            modifier: A bonus or penalty for the offer
            character: Who hires. Your active character, if not given
        """
        result = troopers.offer_job(
            context, character, name, job, wage_text=wage, level=level, modifier=modifier
        )
        return build_result_reply(result)

    @app_commands.command(name="loyalty")
    @write_command
    def check_loyalty(
        self, context: CommandContext, hireling: HirelingOption, modifier: ModifierOption = 0
    ) -> Reply:
        """Test a hireling's loyalty, with their employer's Charisma.

        Args:
            hireling: Who
            modifier: A bonus or penalty for the danger or the bribe
        """
        return build_result_reply(troopers.check_loyalty(context, hireling, modifier))

    @app_commands.command(name="wages")
    @app_commands.rename(day_count="days", mission_count="missions", payer="pay_from")
    @write_command
    def pay_wages(
        self,
        context: CommandContext,
        day_count: app_commands.Range[int, 0, 3_650] = 30,
        mission_count: app_commands.Range[int, 0, 100] = 0,
        payer: Literal["party", "own"] = "party",
        character: OwnCharacterOption | None = None,
    ) -> Reply:
        """Pay your hirelings' wages and upkeep.

        Args:
            day_count: For how long. A month is 30
            mission_count: For those who are paid by the mission
            payer: The party's purse, or your own credits
            character: Their employer. Your active character, if not given
        """
        result = troopers.pay_wages(
            context, character, day_count, mission_count, is_paid_by_party=payer == "party"
        )
        return build_result_reply(result)
