"""The reference entries, and the names that open them."""

from collections import Counter

import pytest

from rules.core.name_matching import normalize_name
from rules.troopers.equipment import EQUIPMENT
from rules.troopers.lookup import list_entries
from rules.troopers.tables import ATTRIBUTES, SKILLS
from rules.troopers.topics import SYNONYMS
from tests.support.rules_harness import render_lines

ENTRIES_BY_NAME = {name: entry for entry in list_entries() for name in (entry.name, *entry.aliases)}


def test_no_name_opens_two_entries():
    name_counts = Counter(
        key
        for entry in (*list_entries(), *EQUIPMENT)
        for key in {normalize_name(name) for name in (entry.name, *entry.aliases)}
    )
    assert [key for key, count in name_counts.items() if count > 1] == []


def test_every_attribute_skill_and_synonym_has_an_entry():
    entry_synonyms = [name for name, synonym in SYNONYMS.items() if not synonym.item_names]
    assert {*ATTRIBUTES, *ATTRIBUTES.values(), *SKILLS, *entry_synonyms} <= ENTRIES_BY_NAME.keys()


@pytest.mark.parametrize(
    ("name", "expected_text"),
    [
        ("Apex Predator", "roar's 4 HD"),
        ("Backstab", "first roll"),
        ("Multiple classes", "uses up the XP"),
        ("Non-lethal damage", "counting it apart"),
        ("Zealot", "Trooper Second"),
    ],
)
def test_ruling_is_marked_as_unofficial(name, expected_text):
    _, _, note = render_lines(ENTRIES_BY_NAME[name].lines).partition("Ours, not the book's")
    assert expected_text in note


@pytest.mark.parametrize(
    ("name", "expected_is_gm_decided"),
    [("Morale", True), ("Dean Drive", True), ("Guidance", True), ("ESP", True), ("Binding", False)],
)
def test_only_a_narrative_entry_is_left_to_the_gm(name, expected_is_gm_decided):
    assert ENTRIES_BY_NAME[name].is_gm_decided == expected_is_gm_decided


def test_name_of_a_single_item_is_an_alias_in_the_catalogue():
    assert [name for name, synonym in SYNONYMS.items() if len(synonym.item_names) == 1] == []
    expected_names_by_alias = {
        "Doorbreaker": "Doorbreaker Charges",
        "Heavy MG": "Heavy Machine Gun",
        "Mag Rifle": "Auto Gun",
        "SMG": "Submachine Gun",
        "Y-Thrower": "Y Launcher",
    }
    for alias, expected_name in expected_names_by_alias.items():
        assert EQUIPMENT[alias].name == expected_name
