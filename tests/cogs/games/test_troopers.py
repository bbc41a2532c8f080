"""The commands of Colonial Troopers."""


async def test_hirelings_are_hired_paid_and_share_xp(campaign):
    ann = campaign.ann
    gm = campaign.gm
    campaign.queue_faces(19, 4, 19)
    assert "accepts" in await ann.run_command("/troopers hire", name="Gus", job="guard")
    error_reply = await ann.run_command("/troopers hire", name="Hal", job="Pilot", wage="5")
    assert error_reply.is_error("Only the GM")
    await gm.run_command("/troopers hire", name="Hal", job="Pilot", wage="900", character="Vasquez")
    assert "Hal: +220 (hireling)" in await gm.run_command("/xp", amount="1000")
    await gm.run_command("/party credits", amount="2000", earned=False)
    assert "pays 1,200 Cr" in await ann.run_command("/troopers wages")
    campaign.queue_faces(2)
    assert "wavers" in await ann.run_command("/troopers loyalty", hireling="Gus")


async def test_suit_is_refitted_and_falling_damage_is_healed(campaign):
    await campaign.gm.run_command("/character create", name="Tin", concept="Trooper", quick=True)
    reply = await campaign.gm.run_command("/troopers suit", remove="auto gun")
    assert "Rank 1 (1/2): Aiming Reticule +1" in reply
    assert (await campaign.ann.run_command("/troopers suit")).is_error("not a Trooper")
    campaign.queue_faces(3, 1)
    hazard_options = {"kind": "falling", "target": "Dirk", "amount": "60", "gravity": "1/6"}
    assert "takes 3" in await campaign.gm.run_command("/troopers hazard", **hazard_options)
    assert "6/8 HP" in await campaign.ann.run_command("/troopers bind", target="party")
    assert "7/8 HP" in await campaign.bob.run_command("/rest")
