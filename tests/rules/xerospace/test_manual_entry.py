"""Entering a Gator from a paper sheet."""


def test_entered_gator_has_no_pending_level_rewards(harness):
    gator = harness.enter_character(
        "Psionic 9, Dex 8 Mov 6 Size 5 Per 7 Tech 6", "9 10 9", "Pistol 8, calm 4", "Phase 2", ""
    )
    assert harness.game.format_summary(gator) == "Gator 3"
    assert harness.game.get_health(gator).summary == "8/8 Life, 16/16 Energy"
    assert not harness.game.can_level_up(gator)
