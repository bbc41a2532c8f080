"""What Discord's client needs of text options: maximum lengths, and names that work as values."""

import pytest
from discord import AppCommandOptionType

from cogs.component_ids.campaign import StartCampaignId
from cogs.dispatch.autocomplete import MAX_STRING_OPTION_LENGTH
from cogs.ui.render import render_modal
from cogs.ui.reply import Modal
from rules.core.wizard import MAX_ANSWER_LENGTH, TextField
from tests.cogs.scenarios import FOE_BY_GAME, GAME_KEYS, create_thread, start_campaign, start_combat
from tests.e2e.limits import check_choices
from tests.support.command_tree import COMMANDS

GM_SETUP_COMMANDS = [
    ("/macro save", {"name": "bonus", "dice": "4"}),
    ("/macro save", {"name": "volley", "dice": "+".join(["d6"] * 60)}),
    ("/table save", {"name": "Weather", "entries": "Rain; Fog"}),
    ("/party containers", {"add": "Cache"}),
    ("/party add", {"item": "Salt \u2027 Pepper", "quantity": "2"}),
    ("/party add", {"item": "Rope", "container": "Cache"}),
    ("/party take", {"item": "Salt  \u2027 Pepper", "character": "Vasquez"}),
    ("/gm note", {"title": "Plot", "text": "A trap"}),
    ("/combat effect", {"target": "Vasquez", "name": "Blinded"}),
]
GM_SETUP_COMMANDS_BY_GAME = {
    "troopers": [
        ("/character edit", {"character": "Vasquez", "number": "Classes", "value": "Trooper 1"}),
        (
            "/gear buy",
            {"character": "Vasquez", "item": "Self-Healing Kit", "quantity": 2, "price": "0"},
        ),
        ("/troopers suit", {"character": "Vasquez", "fit": "Self-Healing Kit"}),
        ("/troopers hire", {"character": "Vasquez", "name": "Gus", "job": "Guard", "modifier": 20}),
        ("/party add", {"item": "Tank"}),
        ("/party import", {"file": ("hold.csv", b"Item,Quantity\nAPC,1\n")}),
    ],
    "blaster": [("/blaster ship", {"name": "Kestrel", "hull": "100 t"})],
    "xerospace": [
        (
            "/xerospace artifact",
            {"character": "Vasquez", "name": "Orb", "skill": "Pistol", "bonus": 1},
        )
    ],
    "vitality": [("/vitality reactor", {"name": "Core", "cells": 4})],
}
JAMMING_FACES = 2, 5


async def create_populated_campaign(guild, game):
    await start_campaign(guild, game)
    if game == "vitality":
        guild.queue_faces(*JAMMING_FACES)
        await guild.ann.run_command("/attack", target="Dirk")
    await start_combat(guild, game, await create_thread(guild))
    await guild.gm.run_command("/gm encounter", name="Ambush", foe=FOE_BY_GAME[game])
    for name, options in GM_SETUP_COMMANDS + GM_SETUP_COMMANDS_BY_GAME.get(game, []):
        await guild.gm.run_command(name, **options)


async def fetch_choices(user, command_name, option_name, query="", /, **options):
    choices = await user.actor.autocomplete(
        user.channel, command_name.removeprefix("/"), option_name, query, **options
    )
    check_choices(choices)
    return choices


@pytest.mark.parametrize("game", GAME_KEYS)
async def test_every_choice_name_is_transformed_to_its_value(guild, game):
    """The shared commands must all have choices in Colonial Troopers, which has every feature."""
    await create_populated_campaign(guild, game)
    [rule_name, *_] = await guild.gm.list_suggestions("/campaign rules", "rule")
    other_values = {"character": "Vasquez", "rule": rule_name}
    options_without_choices = []
    for command_name, command in COMMANDS.items():
        group_name = (command.root_parent or command).name
        if group_name in GAME_KEYS and group_name != game:
            continue
        parameters = {parameter.display_name: parameter for parameter in command._params.values()}
        for option_name, parameter in parameters.items():
            if not parameter.autocomplete:
                continue
            other_options = {
                name: value
                for name, value in other_values.items()
                if name in parameters and name != option_name
            }
            choices = await fetch_choices(guild.gm, command_name, option_name, **other_options)
            if not choices and (group_name == game or game == "troopers"):
                options_without_choices.append(f"{command_name} {option_name}")
            for choice in choices:
                assert len(choice["name"]) <= parameter.max_value
                for submitted_text in choice["name"], choice["value"]:
                    assert await parameter.transform(None, submitted_text) == choice["value"]
    assert not options_without_choices


async def test_a_submitted_choice_name_has_the_effect_of_its_value(campaign):
    ann = campaign.ann
    [offer, *_] = await fetch_choices(ann, "/gear buy", "item", "Auto Gun")
    assert offer["name"] == "Auto Gun \u2027 2,000 Cr"
    assert offer in await fetch_choices(ann, "/gear buy", "item", offer["name"])
    assert "buys Auto Gun" in await ann.run_command("/gear buy", item=offer["name"])
    [change, *_] = await fetch_choices(ann, "/undo", "change")
    assert "Undone" in await ann.run_command("/undo", change=change["name"])

    await ann.run_command("/macro save", name="bonus", dice="4")
    [macro] = await fetch_choices(ann, "/roll", "dice")
    assert (await ann.run_command("/roll", dice=macro["name"])).text == "4 = **4**"


async def test_a_value_that_contains_the_separator_can_be_chosen(campaign):
    await campaign.ann.run_command("/party containers", add="Salt \u2027 Pepper")
    [choice] = await fetch_choices(campaign.ann, "/party add", "container", "Salt")
    reply = await campaign.ann.run_command("/party add", item="Rope", container=choice["name"])
    assert "Salt \u2027 Pepper" in reply


async def test_autocomplete_removes_the_detail_from_other_options(campaign):
    choices = await fetch_choices(campaign.gm, "/attack", "weapon", character="Dirk \u2027 Hunter")
    assert choices[0]["value"] == "Handgun"


async def test_autocomplete_never_replaces_a_mention(campaign):
    ann = campaign.ann
    assert not await ann.list_suggestions("/heal", "target", ann.mention)
    suggestions = await ann.list_suggestions("/heal", "target", f"{ann.mention} Di")
    assert suggestions == [f"{ann.mention}, Dirk"]


def test_every_string_option_without_choices_declares_a_max_length():
    invalid_options = [
        f"{command_name} {parameter.display_name}"
        for command_name, command in COMMANDS.items()
        for parameter in command.parameters
        if parameter.type is AppCommandOptionType.string
        and not parameter.choices
        and not 0 < (parameter.max_value or 0) <= MAX_STRING_OPTION_LENGTH
    ]
    assert not invalid_options


async def test_every_text_input_declares_a_max_length_that_its_initial_value_respects():
    fields = [TextField("Notes"), TextField("Name", value="x" * 9, max_length=5)]
    payload = render_modal(Modal("Form", StartCampaignId(), fields)).to_dict()
    notes_input, name_input = (label["component"] for label in payload["components"])
    assert notes_input["max_length"] == MAX_ANSWER_LENGTH
    assert (name_input["max_length"], name_input["value"]) == (5, "xxxx…")
