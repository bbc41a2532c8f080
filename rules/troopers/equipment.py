"""The item models, and the catalogue of the book's equipment."""

from bisect import bisect_left
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, model_validator

from rules.core.bounds import Bounds
from rules.core.catalogue import Catalogue, Item
from rules.core.homebrew import ItemKind
from rules.core.models import Notation
from rules.core.toml_loader import load_table
from rules.troopers.tables import Attribute

type SpecialAttack = Literal[
    "stun", "drain", "sleep", "net", "poison", "nuke", "psi", "tanglefoot",
    "rake", "roar", "grip", "swallow", "pack", "swarm",
]  # fmt: skip
type UseType = Literal[
    "med kit", "triage", "purge", "last chance", "auto doc", "booster", "expend", "chameleon field",
]  # fmt: skip
type Ward = Literal["repeller", "shield"]

LIGHT_ENCUMBRANCE = 1

_ENCUMBRANCE_BY_WEIGHT_CLASS = (LIGHT_ENCUMBRANCE, 4, 7)
_MAX_POUNDS_BY_WEIGHT_CLASS = (3, 15)
_MIN_ENCUMBERING_POUNDS = 1


class Gear(Item):
    """Any item of this game."""

    pounds: float | None = None
    units_per_encumbrance: Annotated[int, Bounds(1)] = Field(default=1, alias="per_encumbrance")
    """The quantity that `encumbrance` applies to."""
    worn_encumbrance: int = 0
    """If not 0, it replaces `encumbrance` while the item is worn."""
    is_concealable: bool = Field(default=False, alias="concealable")
    rank: int = Field(default=0, ge=0, le=5)
    """The lowest rank of suit slot that accepts it, or 0 if it is not a module."""
    rack_size: int = Field(default=1, alias="rack")
    """The quantity that one suit slot holds."""
    rack_encumbrance: int = 0
    """If not 0, the encumbrance of `rack_size` units that are carried together."""
    ac: int = 0
    ac_bonus: int = 0
    dr: int = 0
    is_bulky: bool = Field(default=False, alias="bulky")
    hit_bonus: int = Field(default=0, alias="aim")
    strength: int = 0
    """It replaces the wearer's STR, if that is lower."""
    load_multiplier: int = 1
    """It multiplies the wearer's load limit. Only the highest applies."""
    immunities: tuple[str, ...] = ()
    """The names of the hazards that do not affect the wearer."""
    darkness_modifier: int | None = None
    """It replaces the wearer's penalty to hit in darkness."""
    detects_unseen: bool = False
    """Whether the wearer can locate a target who is cloaked or in darkness."""
    range_bonus: int = 0
    """It offsets the wearer's range penalty. Only the highest applies."""
    interception_damage: Notation | None = None
    """The damage of a missile that it intercepts, or None if it is not a counterrocket."""
    duration_minutes: int = 0
    """The duration of the field that it projects, or 0 if that is unlimited."""
    has_wall: bool = False
    """Whether a ranged attack on the wearer must first hit a force wall."""
    salvo_size: int = 0
    """The number of bombs that it launches at once, or 0 if it is not a launcher."""
    is_automatic: bool = False
    """Whether it treats the wearer at the end of each round while it is fitted."""
    escape_modifier: int | None = None
    """The modifier to the STR save that breaks it, or None if it is not a restraint."""
    has_extra_action: bool = Field(default=False, alias="extra_action")
    ward: Ward | None = None
    """Its protection against psychic powers."""
    use_type: UseType | None = Field(default=None, alias="use")
    charge_count: Annotated[int, Bounds(1)] = Field(default=1, alias="charges")
    boosted_attribute: Attribute | None = Field(default=None, alias="boosts")

    @model_validator(mode="before")
    @classmethod
    def _derive_encumbrance(cls, row: dict[str, Any]) -> dict[str, Any]:
        """Give a row that has a weight a default encumbrance. `row` is keyed by alias."""
        if (pounds := row.get("pounds")) is None:
            return row
        weight_class = bisect_left(_MAX_POUNDS_BY_WEIGHT_CLASS, pounds)
        is_negligible = pounds < _MIN_ENCUMBERING_POUNDS
        encumbrance = 0 if is_negligible else _ENCUMBRANCE_BY_WEIGHT_CLASS[weight_class]
        return {"encumbrance": encumbrance, "ours": "its encumbrance, from its weight"} | row

    def list_attributes(self) -> list[str]:
        return _select_phrases(
            (f"AC {self.ac}", self.ac),
            (f"AC +{self.ac_bonus}", self.ac_bonus),
            (f"DR {self.dr}", self.dr),
            (f"+{self.hit_bonus} to hit with the suit's weapons and in melee", self.hit_bonus),
            ("concealable", self.is_concealable),
            ("bulky", self.is_bulky),
            (f"{self.pounds or 0:g} lb", self.pounds),
            (f"rank {self.rank} module", self.rank),
        )


class Armour(Gear):
    category: str = "Armour"
    slot: str = "armour"


class Module(Gear):
    """An item that works only when it is fitted to a Trooper's suit."""

    category: str = "Module"


class Vehicle(Gear):
    category: str = "Vehicle"
    hp: int
    mph: int
    seat_count: int
    is_armed: bool = False
    """Whether it has a tank gun and both machine guns."""
    has_gun_mount: bool = False
    """Whether one machine gun can be fitted to it."""

    @property
    def is_vehicle(self) -> bool:
        return True

    def list_attributes(self) -> list[str]:
        own_attributes = [f"{self.hp} HP", f"{self.mph:,} mph", f"{self.seat_count} seats"]
        return super().list_attributes() + own_attributes


class Weapon(Gear):
    """A carried weapon, or a creature's natural attack."""

    category: str = "Weapon"
    slot: str = "weapon"
    damage: Notation | None = None
    ap: int = 0
    """Armour piercing: the DR that it ignores."""
    warhead_ap: int = 0
    """It replaces `ap` in the armour-piercing mode."""
    is_nonlethal: bool = Field(default=False, alias="nonlethal")
    ranges: Annotated[tuple[int, ...], Bounds(maximum=10**9)] = ()
    """The upper limit of each range band, in feet."""
    can_exceed_range: bool = Field(default=False, alias="beyond")
    rof: int = Field(default=1, ge=0, le=10)
    """Rate of fire, in single shots per action. 0 for a weapon that fires only bursts."""
    has_burst: bool = Field(default=False, alias="burst")
    has_full_auto: bool = Field(default=False, alias="full_auto")
    magazine_size: NonNegativeInt = Field(default=0, alias="shots")
    """0 if its ammunition is not tracked."""
    reload_price: int = 0
    is_consumed: bool = Field(default=False, alias="consumed")
    is_launchable: bool = False
    """Whether a Y Launcher or an X Launcher can throw it."""
    is_missile: bool = False
    """Whether a counterrocket can intercept it."""
    field_strength: int = 0
    """The Strength score of its tanglefoot field."""
    area: Literal["spread", "line", "cone", "blast", "gas", "field"] | None = None
    radius: int = 0
    special: SpecialAttack | None = None

    @property
    def is_melee(self) -> bool:
        return not (self.ranges or self.area)

    @property
    def is_blast_or_cone(self) -> bool:
        return self.area in {"blast", "cone"}

    @property
    def is_unavoidable(self) -> bool:
        """Whether it affects its area with no attack roll."""
        return self.area in {"gas", "field"} or self.special == "nuke"

    def list_attributes(self) -> list[str]:
        damage_suffix = " non-lethal" if self.is_nonlethal else ""
        radius_prefix = f"{self.radius:,} ft " if self.radius else ""
        ranges = "/".join(f"{feet:,}" for feet in self.ranges)
        weapon_attributes = _select_phrases(
            (f"{self.damage}{damage_suffix}", self.damage),
            (f"AP {self.ap}", self.ap),
            (f"or AP {self.warhead_ap} over 25 ft", self.warhead_ap),
            ("melee", self.is_melee),
            (f"{ranges} ft", self.ranges),
            (f"{radius_prefix}{self.area}", self.area),
            (f"RoF {self.rof}", self.rof > 1),
            ("burst", self.has_burst),
            ("full auto", self.has_full_auto),
            (f"{self.magazine_size} shots", self.magazine_size),
            ("one use", self.is_consumed),
        )
        return weapon_attributes + super().list_attributes()


def _select_phrases(*candidates: tuple[str, object]) -> list[str]:
    """Return the phrase of each pair in `candidates` whose value is truthy."""
    return [phrase for phrase, value in candidates if value]


FISTS = Weapon(name="Fists", damage="1d2", is_nonlethal=True, unofficial_note="the 1d2 for fists")
PSI_BLADE = Weapon(name="Psi Blade", damage="3d6", special="psi")

_ITEM_TYPES_BY_FILE_STEM: dict[str, type[Gear]] = {
    "weapons": Weapon,
    "armour": Armour,
    "gear": Gear,
    "modules": Module,
    "vehicles": Vehicle,
}
EQUIPMENT: Catalogue[Gear] = Catalogue(
    item
    for file_stem, item_type in _ITEM_TYPES_BY_FILE_STEM.items()
    for item in load_table(__package__, file_stem, item_type).values()
)
WEAPONS = [item for item in EQUIPMENT if isinstance(item, Weapon)]

_FIRING_KEYS = ("ranges", "rof", "burst", "full_auto", "shots", "area", "radius", "consumed")
ITEM_KINDS = {
    "item": ItemKind(Gear, ("rank",)),
    "weapon": ItemKind(Weapon, ("damage", "ap", "nonlethal", "concealable", "rank", *_FIRING_KEYS)),
    "armour": ItemKind(Armour, ("ac", "dr", "bulky", "concealable")),
}
