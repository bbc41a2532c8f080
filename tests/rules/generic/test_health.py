"""Death, rest, effects on defence, and editing hit points."""

import pytest

from rules.core.character import Effect
from rules.core.consumables import UsableItem
from rules.errors import UserError


def test_only_maximum_damage_at_zero_hp_kills_and_an_edit_revives(harness, rogue):
    game = harness.game
    for amount in 99, 11:
        game.apply_damage(rogue, amount, None)
        assert not game.get_health(rogue).is_dead
    game.apply_damage(rogue, 12, None)
    game.apply_rest(rogue, 1, 0)
    assert game.get_health(rogue).is_dead
    game.set_field(rogue, "HP", "1")
    game.apply_damage(rogue, 1, None)
    assert game.get_health(rogue).condition_label == "incapacitated"


def test_changing_maximum_hp_preserves_damage_but_leaves_one_hp(harness, rogue):
    harness.game.apply_damage(rogue, 5, None)
    harness.game.set_field(rogue, "Maximum HP", "20")
    assert rogue.sheet.hp == 15
    harness.game.set_field(rogue, "Maximum HP", "3")
    assert rogue.sheet.hp == 1


@pytest.mark.parametrize(("minutes", "expected_hp"), [(1439, 7), (1440, 12)])
def test_minutes_that_total_a_day_restore_all_hp(harness, rogue, minutes, expected_hp):
    harness.game.apply_damage(rogue, 5, None)
    harness.game.apply_rest(rogue, 0, minutes)
    assert rogue.sheet.hp == expected_hp


def test_defence_effect_without_a_defence_is_rejected_or_shown_as_ineffective(harness, rogue):
    harness.game.set_field(rogue, "Defence", "none")
    with pytest.raises(UserError, match="no defence"):
        harness.context.apply_effect(rogue, Effect(name="Shield", modifiers={"AC": 2}))
    assert not rogue.sheet.effects
    harness.context.apply_effect(rogue, Effect(name="Haste", modifiers={"defence": 2, "hit": 1}))
    assert harness.game.format_defence(rogue) == "no defence for effects to modify"


def test_incapacitated_character_cannot_use_an_item(harness, rogue):
    harness.game.apply_damage(rogue, 12, None)
    with pytest.raises(UserError, match="incapacitated"):
        harness.game.use_item(rogue, UsableItem(name="Potion", is_consumable=True), rogue)


def test_dead_opponent_cannot_oppose_a_throw(harness, rogue, ogre):
    harness.game.apply_damage(ogre, 37, None)
    with pytest.raises(UserError, match="Ogre is dead"):
        harness.resolve_throw(rogue, "Stealth", opponent=ogre)
