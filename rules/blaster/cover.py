"""Cover, which is stored as an effect that modifies AC."""

from enum import Enum

from rules.blaster.stats import BlasterStats
from rules.core.character import Effect


class Cover(Enum):
    SOFT = "soft"
    HARD = "hard"

    @property
    def ac_bonus(self) -> int:
        return 2 if self is Cover.SOFT else 4

    @property
    def label(self) -> str:
        return f"{self.value} cover"

    @property
    def effect_name(self) -> str:
        """The persisted name of the effect."""
        return f"{self.value.capitalize()} cover"


def set_cover(stats: BlasterStats, cover: Cover | None) -> None:
    """Replace the character's cover with `cover`, or remove it if `cover` is None.

    Cover lasts until the character leaves it or charges, or until the combat ends.
    """
    for previous_cover in Cover:
        stats.sheet.remove_effect(previous_cover.effect_name)
    if cover:
        stats.sheet.add_effect(Effect(name=cover.effect_name, modifiers={"cover": cover.ac_bonus}))
