"""Every item and skill has a tested effect or is left to the GM. DMs are from the books."""

import pytest

from rules.core.catalogue import GM_DECIDES_LABEL
from rules.core.name_matching import normalize_name
from rules.core.wizard import run_with_defaults
from rules.errors import UserError
from rules.traveller.equipment import BOOK_CATALOGUE, HANDS
from rules.traveller.mustering_out import muster_out
from rules.traveller.surprise import throw_for_surprise
from rules.traveller.tables import SKILLS
from tests.rules.traveller.factories import (
    ScriptedAnswers,
    build_creation_state,
    create_player,
    list_physical_scores,
)
from tests.support.rule_coverage import assert_features_covered, asserts_effect_of

# The sum of the DMs at short range against no armour, and the number of wound dice. The DMs of
# the bows are partly ours.
WEAPON_VALUES = {
    "Hands": (2, 1),
    "Club": (2, 2),
    "Dagger": (-1, 2),
    "Blade": (2, 2),
    "Foil": (2, 1),
    "Cutlass": (6, 3),
    "Sword": (4, 2),
    "Broadsword": (4, 4),  # It includes −4 for Str 7.
    "Bayonet": (4, 3),
    "Spear": (2, 2),
    "Halberd": (5, 3),
    "Pike": (5, 3),
    "Cudgel": (0, 2),
    "Body Pistol": (-2, 2),  # It includes −3 for Dex 7.
    "Auto Pistol": (3, 3),
    "Revolver": (3, 3),
    "Carbine": (3, 3),
    "Rifle": (4, 3),
    "Auto Rifle": (6, 3),
    "Shotgun": (6, 4),
    "SMG": (8, 3),
    "Laser Carbine": (3, 4),
    "Laser Rifle": (5, 5),
    "Sling": (0, 2),
    "Short Bow": (1, 1),
    "Long Bow": (-1, 2),  # It includes −2 for Dex 7.
    "Sporting Crossbow": (2, 2),
    "Military Crossbow": (3, 3),
    "Repeating Crossbow": (-3, 2),  # It includes −2 for Dex 7.
}
BURST_WEAPON_NAMES = {"Auto Rifle", "SMG"}
LONG_BOW_DMS_BY_ARMOUR = {
    "Jack": 0,
    "Mesh": -3,
    "Cloth": -3,
    "Reflec": 1,
    "Ablat": -1,
    "Vacc Suit": -3,
    "Combat Armour": -5,
    "Battle Dress": -5,
}


def test_every_feature_is_tested_or_left_to_the_gm():
    items = {item.name: item.is_gm_decided for item in (*BOOK_CATALOGUE, HANDS)}
    skills = {f"{skill.name} skill": skill.is_gm_decided for skill in SKILLS.values()}
    assert_features_covered("traveller", items | skills)


@asserts_effect_of(
    *WEAPON_VALUES, "Brawling skill", "Blade Cbt skill", "Gun Cbt skill", "Bow Cbt skill"
)
@pytest.mark.parametrize("weapon_name", WEAPON_VALUES)
def test_weapon_and_its_skill_decide_the_hit_and_the_wounds(harness, weapon_name):
    dm, dice_count = WEAPON_VALUES[weapon_name]
    skill_name = "Brawling" if weapon_name in {"Hands", "Club"} else weapon_name
    gear_text = "" if weapon_name == "Hands" else weapon_name
    ann = create_player(harness, f"777777 {skill_name}-2 {gear_text}")
    bob = create_player(harness, "777777", "Bob")
    second_throw_faces = [1, 1] if weapon_name in BURST_WEAPON_NAMES else []
    parameters = {"weapon": weapon_name, "modifier": -dm - 2}
    harness.resolve_attack(ann, bob, faces=second_throw_faces, manual_roll=7, **parameters)
    assert not bob.sheet.wounds
    faces = [*second_throw_faces, *[1] * dice_count, 1]
    harness.resolve_attack(ann, bob, faces=faces, manual_roll=8, **parameters)
    assert bob.sheet.wounds == {"Str": dice_count}


@asserts_effect_of(*LONG_BOW_DMS_BY_ARMOUR)
@pytest.mark.parametrize(("armour_name", "dm"), LONG_BOW_DMS_BY_ARMOUR.items())
def test_armour_selects_the_dm_to_hit(harness, armour_name, dm):
    ann = create_player(harness, "787777 Long Bow-1")
    bob = create_player(harness, f"777777 {armour_name}", "Bob")
    harness.resolve_attack(ann, bob, manual_roll=6 - dm)
    assert not bob.sheet.wounds
    harness.resolve_attack(ann, bob, faces=[1, 1, 1], manual_roll=7 - dm)
    assert bob.sheet.wounds == {"Str": 2}


def test_bows_have_the_recovered_dms_and_none_reaches_very_long_range(harness):
    assert BOOK_CATALOGUE["Repeating Crossbow"].range_dms == (0, -2, 0, -10)
    sling = BOOK_CATALOGUE["Sling"]
    assert [sling.get_score_dm(score) for score in (3, 4, 10, 11)] == [-2, 0, 0, 1]
    for bow_name in SKILLS["Bow Cbt"].choices:
        ann = create_player(harness, f"777777 {bow_name}-1")
        with pytest.raises(UserError, match="reaches"):
            harness.resolve_attack(ann, distance=251)


@asserts_effect_of("Leader skill", "Tactics skill")
@pytest.mark.parametrize(
    ("stat_line", "party_roll"),
    [("777777 Leader-1", 3), ("777777 Tactics-1", 3), ("777777 Battle Dress", 2)],
)
def test_skill_or_armour_adds_to_surprise(harness, stat_line, party_roll):
    party = [create_player(harness, stat_line)]
    with harness.expect_dice(party_roll, 1):
        result = throw_for_surprise(harness.context, {"party": party}, {"party": 0, "foes": 0})
    assert result.surprised_side == "foes"


@asserts_effect_of("Medical skill")
def test_medical_1_heals_minor_wounds(harness):
    ann = create_player(harness, "777777")
    harness.game.apply_damage(ann, 3, "Str")
    harness.game.give_first_aid(ann, [create_player(harness, "777777 Medical-1", "Bob")])
    assert list_physical_scores(harness, ann) == [7, 7, 7]


@asserts_effect_of("Gambling skill")
def test_gambling_adds_1_to_a_cash_roll(harness):
    state = build_creation_state(harness, "Other", term_count=1, skills={"Gambling": 1})
    with harness.expect_dice(6):
        run_with_defaults(muster_out(state), ScriptedAnswers("Cash"))
    assert state.cash == 100_000


def test_throw_for_a_narrative_skill_is_marked(harness):
    ann = create_player(harness, "777777 Pilot-1")
    assert GM_DECIDES_LABEL in harness.resolve_throw(ann, "Pilot", manual_roll=7)


def test_each_lookup_name_or_alias_belongs_to_one_entry(harness):
    names_by_key = {}
    for entry in (*harness.game.list_lookup_entries(), *BOOK_CATALOGUE):
        for spelling in (entry.name, *entry.aliases):
            assert names_by_key.setdefault(normalize_name(spelling), entry.name) == entry.name
