"""Distinguishing a manufactured weapon from a natural one, by its name in a stat block."""

from collections.abc import Iterable

from rules.core.catalogue import Catalogue, Item
from rules.core.name_matching import normalize_name

_WEAPON_NOUNS = frozenset(
    """
    axe baton blade blaster bow carbine club crossbow cutlass dagger flamer gun hammer handgun
    knife laser launcher mace machete musket pistol revolver rifle shotgun spear staff sword
    """.split()  # noqa: SIM905
)


def list_manufactured_weapons(names: Iterable[str], catalogue: Catalogue[Item]) -> list[str]:
    """Return those of `names` that are in `catalogue`, or whose last word is a kind of weapon."""
    weapon_names = []
    for name in names:
        if item := catalogue.get(name):
            weapon_names.append(item.name)
        elif normalize_name(name.rpartition(" ")[2]) in _WEAPON_NOUNS:
            weapon_names.append(name)
    return weapon_names
