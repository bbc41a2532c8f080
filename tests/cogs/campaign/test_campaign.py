"""Starting a campaign, permissions, membership and house rules."""

from discord import Permissions

from tests.support.dice import HUMAN_HERO_FACES


async def test_onboarding_buttons_create_a_campaign_and_a_character(guild):
    error_reply = await guild.ann.run_command("/sheet")
    assert error_reply.is_error("no campaign")
    modal = await guild.ann.click_button(error_reply, "Start a campaign")
    assert "Weyn begins" in await guild.ann.submit_form(modal, "Weyn", game="troopers")
    reply = await guild.bob.run_command("/throw", what="DEX")
    modal = await guild.bob.click_button(reply, "Make a quick character")
    creation_reply = await guild.bob.submit_form(modal, "Dirk", concept="Hunter")
    assert "Dirk joins the party" in creation_reply
    assert "Dirk, DEX" in await guild.bob.select_option(creation_reply, "DEX")
    error_reply = await guild.newcomer.select_option(creation_reply, "DEX")
    assert error_reply.is_error("not your character")


async def test_commands_require_the_gm_the_owner_or_a_character(campaign):
    gm_only_commands = [
        ("/xp", {"amount": "5"}),
        ("/party credits", {"amount": "5"}),
        ("/combat start", {}),
        ("/campaign players", {"newcomers": "closed"}),
        ("/campaign rules", {"rule": "Initiative", "setting": "Each round"}),
        ("/campaign gm", {"member": campaign.ann.actor}),
        ("/character edit", {"number": "STR", "value": "18"}),
        ("/gear buy", {"item": "Tank", "price": "1"}),
    ]
    for command, options in gm_only_commands:
        assert (await campaign.ann.run_command(command, **options)).is_error("Only the GM"), command
    for command in "/damage", "/heal":
        error_reply = await campaign.ann.run_command(command, target="Dirk", amount="1")
        assert error_reply.is_error("not your character")
    assert (await campaign.newcomer.run_command("/party add", item="Rope")).is_error("no character")
    assert "Dirk, STR" in await campaign.gm.run_command("/throw", what="STR", character="Dirk")


async def test_closed_campaign_rejects_removed_and_new_users_until_admitted(campaign):
    await campaign.gm.run_command(
        "/campaign players", newcomers="closed", remove=campaign.bob.actor
    )
    creation_options = {"name": "Cy", "quick": True}
    error_reply = await campaign.newcomer.run_command("/character create", **creation_options)
    assert error_reply.is_error("admit")
    assert (await campaign.bob.run_command("/party add", item="Rope")).is_error("admit")
    assert "Dirk" not in await campaign.gm.run_command("/xp", amount="10")
    await campaign.gm.run_command("/campaign players", admit=campaign.newcomer.actor)
    reply = await campaign.newcomer.run_command("/character create", **creation_options)
    assert "Cy joins" in reply


async def test_member_with_manage_guild_can_replace_the_gm(campaign):
    role = campaign.handle.create_role("mod", permissions=Permissions(manage_guild=True))
    manager = campaign.add_user("mod", roles=[role])
    await manager.run_command("/campaign gm", member=campaign.ann.actor)
    assert not (await campaign.ann.run_command("/xp", amount="5")).is_private
    assert (await campaign.gm.run_command("/xp", amount="5")).is_error("Only the GM")


async def test_house_rule_applies_to_a_new_character_and_is_listed(campaign):
    await campaign.gm.run_command("/campaign rules", rule="suit armour class", setting="11")
    campaign.queue_faces(*HUMAN_HERO_FACES)
    reply = await campaign.gm.run_command(
        "/character create", name="Tin", concept="Trooper", quick=True
    )
    assert "AC **12**" in reply
    assert "Suit armour class: **11**" in await campaign.ann.run_command("/campaign rules")


async def test_away_player_is_excluded_and_status_lists_the_missed_changes(campaign):
    await campaign.bob.run_command("/campaign away")
    await campaign.gm.run_command("/party credits", amount="100", reason="salvage")
    party_replies = [
        await campaign.ann.run_command("/party split"),
        await campaign.gm.run_command("/xp", amount="5"),
        await campaign.gm.run_command("/gm request", what="STR"),
        (await campaign.gm.run_command("/combat start")).followups[0],
    ]
    assert not any("Dirk" in reply for reply in party_replies)
    status = await campaign.bob.run_command("/campaign status")
    assert "salvage" in status
    assert "joins the party" not in status
