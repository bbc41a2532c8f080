"""The equipment data, compared with a separate transcription of the book."""

import pytest

from rules.troopers.equipment import EQUIPMENT


@pytest.mark.parametrize(
    "row",
    [
        "Revolver|1d8|2|6|120|2|300", "Auto Pistol|1d8|2|15|120|2.5|500",
        "Heavy Revolver|1d10|2|6|150|3|800", "Rifle|2d8|2|5|600|8|1000", "Shotgun|3d4|1|7|80|6|300",
        "Machine Pistol|1d8|2|20|120|3|1200", "Submachine Gun|1d8|2|32|150|6|1000",
        "Assault Rifle|2d6|2|30|500|8|1500", "Sawed-off Shotgun|3d4-3|1|7|40|5|300",
        "Sniper Rifle (slug)|2d8|1|5|800|20|5000", "Heavy Sniper Rifle|3d6|1|10|1000|30|8000",
        "Light Machine Gun|2d6+1|0|100|1000|25|10000", "Heavy Machine Gun|3d6|0|100|1200|100|15000",
    ],
)  # fmt: skip
def test_firearm_matches_the_book(row):
    gun = EQUIPMENT[row.split("|")[0]]
    pounds = f"{gun.pounds:g}"
    cells = gun.name, gun.damage, gun.rof, gun.magazine_size, gun.ranges[0], pounds, gun.price
    assert "|".join(map(str, cells)) == row


@pytest.mark.parametrize(
    ("item_name", "expected_price", "expected_encumbrance"),
    [
        ("Plasma Blaster I", 6000, 4), ("Plasma Blaster II", 12000, 7),
        ("Plasma Blaster III", 16000, 7), ("Armor Slicer II", 9000, 7), ("Auto Gun", 2000, 4),
        ("Baby Nuke", 100000, 7), ("Hellfire II", 4000, 4), ("Handgun", 200, 1),
        ("Sniper Rifle", 4000, 7), ("Vibro-dagger", 100, 0), ("Med Kit", 1000, 1),
        ("Auto Doc", 10000, 20), ("Flight Pack", 12000, 4), ("Spy Remote", 50000, 1),
        ("Shock Plates 4", 12000, 4), ("Aiming Reticule +3", 3000, 0), ("APC", 400000, 0),
    ],
)  # fmt: skip
def test_price_and_encumbrance_match_the_book(item_name, expected_price, expected_encumbrance):
    assert EQUIPMENT[item_name].price == expected_price
    assert EQUIPMENT[item_name].encumbrance == expected_encumbrance
