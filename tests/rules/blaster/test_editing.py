"""The GM's edits to a sheet."""

from tests.rules.blaster.factories import create_player


def test_editing_hp_revives_but_editing_the_maximum_does_not(harness):
    game = harness.game
    player = create_player(harness)
    game.apply_damage(player, 99, None)
    game.apply_damage(player, 1, None)
    game.set_field(player, "STR", "18")
    assert game.get_health(player).is_dead
    game.set_field(player, "HP", "4")
    assert game.get_health(player).summary == "4/21 HP"
    assert not game.get_health(player).is_down
