"""Characters that are entered from a paper sheet."""

from string import ascii_uppercase

import pytest

from rules.errors import UserError
from tests.rules.vitality.factories import create_marine

EXCESS_SKILLS = ", ".join(
    f"S{ascii_uppercase[index // 9]}{'x' * (index % 9)} +1" for index in range(31)
)
EXCESS_WEAPONS = "\n".join(f"Gun {index} 1d6" for index in range(9))


def test_paper_notation_is_accepted(harness, game):
    marine = create_marine(
        harness,
        scores="Str 12 (+1), Con 15, Dex 14, Int 9, Wis 10, Cha 8",
        vitality="17/24",
        ac="18/14",
        attack="+6/+1",
        saves="Will −1, Fortitude +5, Reflex +2",
        skills="move silently +5, Xenology +2",
        credits="1,500",
        gear="2 Med Kit",
    )
    stats = game.get_stats(marine)
    assert (stats.vitality, stats.wounds) == (17, 15)
    assert game.format_defence(marine) == "AC 18, touch 14"
    assert marine.sheet.base_attack_bonus == 6
    assert marine.sheet.xp == 3_000
    assert marine.sheet.saves["Will"] == -1
    assert marine.sheet.skills == {"Move Silently": 5, "Xenology": 2}
    assert marine.gear.credits == 1_500
    assert marine.gear.find_stack("med kit").quantity == 2


@pytest.mark.parametrize(
    ("field_name", "text", "message"),
    [
        ("level", "21", "from 1 to 20"),
        ("scores", "12 14", "Give 6 numbers"),
        ("vitality", "30/20", "from 0 to 20"),
        ("skills", "Climb", "its number"),
        ("skills", "Reflex +2", "not a skill"),
        ("skills", EXCESS_SKILLS, "30"),
        ("resistances", "p 5", "no damage type"),
        ("resistances", "fire", "Write it as"),
        ("sealed", "perhaps", "seal"),
        ("weapons", "Rifle", "damage dice"),
        ("weapons", "2d6 fire", "needs a name"),
        ("weapons", "Rifle 2d6 p", "type in full"),
        ("weapons", "Rifle 2d6 peircing", "Did you mean piercing"),
        ("weapons", "Rifle 2d6 fire cold", "its own dice"),
        ("weapons", "Rifle 999d6", "from 1 to 40"),
        ("weapons", "Rifle 2d6 x9", "from 2 to 6"),
        ("weapons", "Rifle 2d6 scope", "needs a range"),
        ("weapons", "Rifle 2d6 range 50 long", "its penalty"),
        ("weapons", EXCESS_WEAPONS, "room for 8"),
    ],
)
def test_invalid_answer_is_rejected(harness, field_name, text, message):
    with pytest.raises(UserError, match=message):
        create_marine(harness, **{field_name: text})
