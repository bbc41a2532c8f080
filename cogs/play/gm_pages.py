"""The pages of the panel that only a GM has."""

from bot.services import throw_requests
from bot.services.context import CommandContext
from cogs.component_ids.combat import FoeFormId, GmTrackerId
from cogs.component_ids.dispatch import OpenCommandFormId, ReadCommandId, WriteCommandId
from cogs.component_ids.inventory import OpenHoldId
from cogs.component_ids.play import PanelPageId
from cogs.shared.gm_lists import PageIdBuilder
from cogs.shared.inventory import format_money
from cogs.shared.throw_requests import build_request_reply
from cogs.ui.pagination import Page
from cogs.ui.reply import Button, Component, Reply
from rules.core.capabilities import Experience
from rules.markdown import format_count

START_COMBAT_BUTTON = Button("Start a fight", FoeFormId(is_ambush=False, leader_id=0), "primary")
REQUEST_FORM_BUTTON = Button("Ask for a throw", OpenCommandFormId("gm request"))


def build_combat_page(context: CommandContext, _index: int, build_id: PageIdBuilder) -> Reply:
    if not (combat := context.combats.get_current()):
        return Reply(
            [t"**There is no fight here**", t"-# In an ambush, the party is surprised"],
            [
                START_COMBAT_BUTTON,
                Button("Ambush", FoeFormId(is_ambush=True, leader_id=0)),
                Button("Encounters", PanelPageId("encounters")),
            ],
        )
    party_count = len(combat.list_active_combatants("party"))
    foes = format_count(len(combat.list_active_combatants("foes")), "foe")
    buttons: list[Component] = [
        Button("Show the fight", ReadCommandId("combat show"), "primary"),
        Button("Add foes", OpenCommandFormId("combat add")),
        Button("Numbers", GmTrackerId(combat.state.id)),
        Button("Forecast", ReadCommandId("combat forecast")),
    ]
    if any(combatant.character.profile.is_hidden for combatant in combat.combatants):
        reveal_id = WriteCommandId("combat reveal", source_id=build_id(0).encode())
        buttons.append(Button("Reveal hidden foes", reveal_id))
    buttons.append(Button("End the fight", ReadCommandId("combat end"), "danger"))
    return Reply(
        [t"**The fight**", t"Still standing: {party_count} of the party and {foes}"], buttons
    )


def build_request_page(context: CommandContext, page_index: int, build_id: PageIdBuilder) -> Reply:
    page = Page.from_sequence(throw_requests.list_open_request_ids(context), page_index, size=1)
    if not page.items:
        return Reply([t"**No throw is outstanding**"], [REQUEST_FORM_BUTTON])
    reply = build_request_reply(context, page.items[0])
    reply.lines += page.format_footer()
    reply.components += [*page.build_buttons(build_id), REQUEST_FORM_BUTTON]
    return reply


def build_award_page(context: CommandContext, _index: int, build_id: PageIdBuilder) -> Reply:
    buttons: list[Component] = [
        Button("Money", OpenCommandFormId("party credits")),
        Button("Loot", OpenCommandFormId("party add")),
    ]
    if isinstance(context.game, Experience):
        buttons.insert(0, Button("Experience", OpenCommandFormId("xp"), "primary"))
    if balance := context.containers.hold.credits:
        split_id = WriteCommandId("party split", source_id=build_id(0).encode())
        buttons.append(Button("Split the purse", split_id))
    buttons.append(Button("Hold", OpenHoldId()))
    return Reply([t"**Awards**", t"The purse has {format_money(context, balance)}."], buttons)
