"""A Colonial Troopers campaign rejects the commands of the other games."""


async def test_blaster_ships_and_rerolls_are_unavailable_in_another_game(campaign):
    error_reply = await campaign.ann.run_command("/blaster ship", name="Lex", hull="100")
    assert error_reply.is_error("That is for Blaster!")
    assert (await campaign.ann.run_command("/throw", what="DEX")).button_labels == ["Details"]


async def test_traveller_commands_are_rejected_in_another_game(campaign):
    assert (await campaign.gm.run_command("/traveller citizen")).is_error("That is for Traveller")


async def test_declarations_and_xerospace_commands_are_rejected_in_another_game(campaign):
    assert (await campaign.ann.run_command("/combat declare")).is_error("takes turns in order")
    assert (await campaign.ann.run_command("/xerospace jump")).is_error("That is for Xerospace")
