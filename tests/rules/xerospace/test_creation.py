"""Creating a Gator."""

from collections import Counter

from rules.core.wizard import run_with_defaults
from rules.dice.rng import create_seeded_roller
from rules.xerospace.tables import SKILLS, TRAITS


def test_chosen_traits_and_abilities_determine_the_scores(harness):
    traits = ["Psionic", "Dexterity", "Size", "Tech"]
    abilities = ["Calm", "Navigate", "Recharge", "Pistol", "Muscle", "Phase", "Psi-Bolt"]
    answers = iter([*traits, *abilities])
    new_character = run_with_defaults(harness.game.create_character(None), lambda _: next(answers))
    gator = harness.add_character(new_character)
    assert list(gator.sheet.traits.values()) == [8, 6, 6, 6, 5, 10, 10, 10, 10]
    assert harness.game.get_health(gator).summary == "8/8 Life, 14/14 Energy"


def test_rolled_gators_satisfy_the_creation_limits(harness):
    harness.context.dice = create_seeded_roller(1)
    for _ in range(100):
        sheet = run_with_defaults(harness.game.create_character(None)).sheet
        counts_by_trait = Counter(SKILLS[name].trait for name in sheet.skills if name in SKILLS)
        assert counts_by_trait.total() == 5
        assert len(sheet.skills) == 7
        assert max(counts_by_trait.values()) <= 3
        base_scores = [sheet.traits[trait] - counts_by_trait[trait] for trait in TRAITS]
        assert sorted(base_scores) == [5, 5, 6, 6, 7, 7]
