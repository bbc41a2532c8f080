"""The module slots of a Trooper's suit."""

import pytest

from rules.core.inventory import ItemStack
from rules.errors import UserError
from rules.troopers.encumbrance import get_load
from rules.troopers.equipment import EQUIPMENT
from rules.troopers.suit import fit_module
from tests.rules.troopers.factories import create_character, create_stats, create_target
from tests.support.rule_coverage import asserts_effect_of


@pytest.fixture
def trooper(harness):
    """A Trooper 1 with both rank 1 slots filled, who also carries a Flashlight and a Radar."""
    stats = create_stats(harness, "Trooper 1", "Auto Gun", "Small Flamer", "Flashlight", "Radar")
    for item_name in "Auto Gun", "Small Flamer":
        fit_module(stats, EQUIPMENT[item_name])
    return stats


def test_fitted_modules_have_no_encumbrance(trooper):
    assert get_load(trooper) == 1


@pytest.mark.parametrize(
    ("item_name", "expected_error"), [("Flashlight", "No slot"), ("Radar", "rank 3")]
)
def test_module_requires_a_free_slot_of_its_rank(trooper, item_name, expected_error):
    with pytest.raises(UserError, match=expected_error):
        fit_module(trooper, EQUIPMENT[item_name])


def test_equipping_a_module_weapon_fits_it_and_unequipping_removes_it(harness):
    trooper = create_character(harness, "Trooper 4", "Plasma Blaster I")
    arguments = (trooper, EQUIPMENT["Plasma Blaster I"], "plasmablasteri")
    harness.game.equip_item(*arguments)
    assert get_load(harness.get_stats(trooper)) == 0
    harness.game.unequip_item(*arguments)
    assert (trooper.sheet.module_keys, trooper.sheet.equipped) == ([], {})


def test_fitted_med_kit_heals_at_the_end_of_the_round(harness):
    trooper = create_character(harness, "Trooper 1", "Med Kit", lethal=10)
    fit_module(harness.get_stats(trooper), EQUIPMENT["Med Kit"])
    harness.start_combat([trooper], [create_target(harness)], faces=(6, 1))
    harness.end_round(faces=(2, 4))
    assert trooper.sheet.lethal == 4


@asserts_effect_of("Y Launcher", "X Launcher")
@pytest.mark.parametrize(("launcher_name", "salvo_size"), [("Y Launcher", 3), ("X Launcher", 4)])
def test_launcher_throws_a_salvo_up_to_250_feet(harness, launcher_name, salvo_size):
    trooper = create_character(harness, "Trooper 2", launcher_name)
    trooper.gear.add_stack(ItemStack("Concussion Grenade", quantity=5))
    targets = [create_target(harness) for _ in range(salvo_size)]
    options = {"weapon": "Concussion Grenade", "modes": ["salvo"]}
    with pytest.raises(UserError, match="reaches 250 ft"):
        harness.resolve_attack(trooper, *targets, distance=251, **options)
    with pytest.raises(UserError, match=f"up to {salvo_size}"):
        harness.resolve_attack(trooper, *targets, create_target(harness), **options)
    harness.resolve_attack(
        trooper, *targets, faces=(15, 2, 3) * salvo_size, distance=250, **options
    )
    assert [target.sheet.lethal for target in targets] == [5] * salvo_size
    assert trooper.gear.stacks["concussiongrenade"].quantity == 5 - salvo_size


@asserts_effect_of("Shield Wall", "Squad Wall", "Platoon Wall", "Wall Projector")
@pytest.mark.parametrize(
    ("item_name", "modes"),
    [("Shield Wall", []), ("Squad Wall", []), ("Platoon Wall", []), ("Wall Projector", ["wall"])],
)
@pytest.mark.parametrize(("faces", "expected_damage"), [((17,), 0), ((18, 2), 0), ((18, 15, 8), 6)])
def test_shot_must_hit_ac_20_to_pass_a_wall(harness, item_name, modes, faces, expected_damage):
    attacker = create_character(harness, "Pilot 1", "Handgun")  # +2 to hit
    trooper = create_character(harness, "Trooper 10", item_name)
    harness.resolve_attack(attacker, trooper, faces=faces, modes=modes)
    assert trooper.sheet.lethal == expected_damage
