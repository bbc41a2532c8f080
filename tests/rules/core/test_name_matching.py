"""Normalization and fuzzy matching of names."""

import pickle
import random

import pytest

from rules.core.name_matching import (
    find_by_key,
    find_by_name,
    find_exact_name,
    match_name,
    normalize_name,
)
from rules.errors import AmbiguousNameError, NameNotFoundError, NameResolutionError, UserError


@pytest.mark.parametrize("spelling", ["Med Kit", "MED KIT ", "med-kit\u200b"])
def test_key_ignores_case_separators_and_invisible_characters(spelling):
    assert normalize_name(spelling) == normalize_name("med kit")


def test_key_preserves_a_minus_sign():
    assert normalize_name("Sword -1") != normalize_name("Sword 1")


def test_not_found_error_suggests_a_similar_name():
    with pytest.raises(UserError, match="Did you mean Vasquez"):
        find_by_name("vasqez", {"Vasquez": 1, "Dirk": 2}, "No")


NAMES = (
    *("Vasquez", "Frédéric", "👻 Ghost", "Pack Hunter 3", "Pack Hunter 31", "Ration", "Climbing"),
    *("Box of Ammo", "Knife", "Battery", "Laser Rifle", "Laser Pistol", "Laser", "O’Neil", "Søren"),
    *("Sword -1", "Blaster III", "Non-lethal", "Telescope", "Propeller", "Med Kit", "Al Reyes"),
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("vas", "Vasquez"),
        ("Vasquez.", "Vasquez"),
        ("“Vasquez”", "Vasquez"),
        ("Frederic", "Frédéric"),
        ("Ghost", "👻 Ghost"),
        ("Pack 3", "Pack Hunter 3"),
        ("pack\u00a0\uff13", "Pack Hunter 3"),
        ("hunter31", "Pack Hunter 31"),
        ("Rations", "Ration"),
        ("climb", "Climbing"),
        ("boxes of ammo", "Box of Ammo"),
        ("knives", "Knife"),
        ("batteries", "Battery"),
        ("laser", "Laser"),
        ("lasers", "Laser"),
        ("rifles", "Laser Rifle"),
        ("las pis", "Laser Pistol"),
        ("oneil", "O’Neil"),
        ("soren", "Søren"),
        ("sword –1", "Sword -1"),
        ("medk", "Med Kit"),
        ("al", "Al Reyes"),
    ],
)
def test_unique_partial_name_is_accepted(query, expected):
    assert match_name(query, NAMES, "No") == expected


@pytest.mark.parametrize(
    "query", ["", "?", "va", "3", "Sword 1", "Blaster II", "lethal", "Pack 4", "quez", "vasqez"]
)
def test_query_with_another_possible_meaning_is_not_found(query):
    with pytest.raises(NameNotFoundError):
        match_name(query, NAMES, "No")


def test_ambiguity_error_lists_the_matches_and_survives_pickling():
    with pytest.raises(AmbiguousNameError) as raised:
        match_name("pack", NAMES, "No")
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == "“pack” could be Pack Hunter 3 or Pack Hunter 31. Say which."
    assert (error.query, error.suggestions) == ("pack", ("Pack Hunter 3", "Pack Hunter 31"))


def test_ambiguity_error_lists_five_matches_at_most():
    with pytest.raises(AmbiguousNameError, match="Bug 4, Bug 5 or others"):
        match_name("bug", [f"Bug {number}" for number in range(1, 30)], "No")


def test_aliases_of_one_value_are_not_ambiguous():
    assert find_by_name("pil", {"Pilot": 1, "Piloting": 1}, "No") == 1


@pytest.mark.parametrize(
    ("query", "expected"), [("Rope", ()), ("Dropship", ()), ("med kitt", ("Med Kit",))]
)
def test_only_plausible_names_are_suggested(query, expected):
    with pytest.raises(NameNotFoundError) as raised:
        match_name(query, NAMES, "No")
    assert (raised.value.query, raised.value.suggestions) == (query, expected)


@pytest.mark.parametrize(
    ("query", "expected"),
    [("frederic", "Frédéric"), ("Med Kits", "Med Kit"), ("vas", None), ("Rifle", None)],
)
def test_find_exact_name_accepts_no_partial_name(query, expected):
    assert find_exact_name(query, NAMES) == expected


def test_find_by_key_accepts_no_plural():
    with pytest.raises(NameNotFoundError):
        find_by_key("rations", {"Ration": 1}, "No")


def test_any_query_gives_a_name_that_resolves_to_itself_or_a_resolution_error():
    generator = random.Random(18)

    def generate_text():
        return "".join(generator.choices("aabbsé1 -’👻\u200d\u0301\n", k=generator.randrange(7)))

    for _ in range(500):
        names = [generate_text() for _ in range(6)]
        try:
            matches = [match_name(generate_text(), names, "No")]
        except NameResolutionError as error:
            matches = error.suggestions
        for name in matches:
            assert name in names
            assert match_name(name, names, "No") == name
