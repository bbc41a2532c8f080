"""The choice of attacks, in a game whose options and estimates are fixed."""

import pytest

from rules.core.attack_options import AttackOption
from rules.core.character import Effect
from rules.core.combat_state import Orders
from rules.core.forecast import TARGET_MARGIN, Forecast, Scenario, run_forecast
from rules.core.tactics import play_turns
from rules.errors import UserError
from rules.registry import GAMES
from tests.support.rules_harness import RulesHarness

KNIFE = AttackOption("Knife")
BURST = AttackOption("Rifle", ("burst",))
GRENADE = AttackOption("Grenade", max_target_count=3)


class StubGame(GAMES["generic"]):
    """Only a Knife damages Bob, and nothing damages Cy."""

    options = (KNIFE, BURST)
    estimate_count = 0

    def list_attack_options(self, character):
        return self.options

    def estimate_damage(self, character, option, target):
        self.estimate_count += 1
        damage_by_target = {"Ann": {KNIFE: 2, BURST: 5, GRENADE: 4}, "Bob": {KNIFE: 2, GRENADE: 2}}
        return damage_by_target.get(target.profile.name, {}).get(option, 0)


@pytest.fixture
def stub_harness():
    harness = RulesHarness(StubGame)
    party = [harness.create_foe("X HP 9", name, "player") for name in ("Ann", "Bob", "Cy")]
    foes = [harness.create_foe("X HP 9", name) for name in ("Ogre", "Orc")]
    harness.start_combat(party, foes, faces=(1, 2, 3, 5, 4))
    return harness


def play_ogre_turn(harness, *faces, orders=None, invalid_options=(), cache=None):
    """Return the option and the target names of each attack of the Ogre."""
    ogre = harness.combat.combatants[3]
    ogre.turn.is_over = False
    ogre.state.orders = orders
    attacks = []

    def resolve_attack(choice):
        if choice.option in invalid_options:
            raise UserError("The option is invalid.")
        attacks.append((choice.option, [target.profile.name for target in choice.targets]))
        ogre.turn.is_over = True

    with harness.expect_dice(*faces):
        play_turns(harness.combat, [ogre], resolve_attack, cache)
    assert ogre.turn.is_over
    return attacks


def test_option_has_the_highest_estimate_against_the_target(stub_harness):
    assert play_ogre_turn(stub_harness, 1) == [(BURST, ["Ann"])]
    assert play_ogre_turn(stub_harness, 2) == [(KNIFE, ["Bob"])]


def test_immune_target_is_replaced(stub_harness):
    assert play_ogre_turn(stub_harness, 3, 2) == [(KNIFE, ["Bob"])]


def test_area_sums_its_estimates_and_targets_only_enemies(stub_harness):
    stub_harness.game.options = (KNIFE, BURST, GRENADE)
    assert play_ogre_turn(stub_harness, 1) == [(GRENADE, ["Ann", "Bob", "Cy"])]


@pytest.mark.parametrize(
    ("invalid_options", "expected_options"),
    [([BURST], [KNIFE]), ([BURST, KNIFE], [AttackOption()]), ([BURST, KNIFE, AttackOption()], [])],
)
def test_invalid_option_falls_back_to_the_next(stub_harness, invalid_options, expected_options):
    attacks = play_ogre_turn(stub_harness, 1, invalid_options=invalid_options)
    assert [option for option, _ in attacks] == expected_options


def test_orders_override_the_estimates(stub_harness):
    orders = Orders(target_id=stub_harness.combat.combatants[1].character.id, weapon_name="Rifle")
    assert play_ogre_turn(stub_harness, orders=orders) == [(BURST, ["Bob"])]
    assert play_ogre_turn(stub_harness, orders=Orders(stance="hold")) == []


def test_cache_prevents_repeated_estimates(stub_harness):
    cache = {}
    for _ in range(3):
        play_ogre_turn(stub_harness, 1, cache=cache)
    assert stub_harness.game.estimate_count == len(StubGame.options)


def test_effect_on_the_attacker_invalidates_its_cached_estimates(stub_harness):
    cache = {}
    play_ogre_turn(stub_harness, 1, cache=cache)
    stub_harness.combat.combatants[3].character.sheet.effects.append(Effect(name="Blinded"))
    play_ogre_turn(stub_harness, 1, cache=cache)
    assert stub_harness.game.estimate_count == 2 * len(StubGame.options)


def test_forecast_obeys_orders_and_stops_at_the_target_margin(stub_harness):
    for foe in stub_harness.combat.list_active_combatants("foes"):
        foe.state.orders = Orders(stance="flee")
    forecast = run_forecast(Scenario.from_combat(stub_harness.combat), seed=1)
    # With no failure in n trials, the Wilson margin is 1.96² / (n + 1.96²), or 0.0298 at 125.
    assert (forecast.win_count, forecast.trial_count) == (125, 125)
    assert forecast.get_margin() <= TARGET_MARGIN


def test_margin_is_that_of_the_least_certain_fraction():
    forecast = Forecast(1_100, 550, 0, 0, [1] * 1_100)
    assert forecast.get_margin() == pytest.approx(0.0295, abs=0.0001)
