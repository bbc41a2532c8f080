"""The names and modifier keys of the effects that the rules apply. All of them are persisted."""

from enum import StrEnum

from rules.troopers.tables import ATTRIBUTES, Attribute

EFFECT_TERMS = ("hit", "damage", "throws", "AC", *ATTRIBUTES)
"""The modifier keys that the GM can use."""

PENDING_HEALING_KEY = "heals"
"""The hit points that an effect heals when it ends."""
DOSE_COUNT_KEY = "doses"
MARGIN_KEY = "margin"
"""The margin of the throw that started a power's effect."""
SWALLOWER_ID_KEY = "by"
BITTEN_KEY = "bitten"
"""Present while the bite has already dealt this round's damage to a swallowed character."""
ELAPSED_ROUNDS_KEY = "elapsed"
"""The rounds since a disease last worsened."""
ESCAPE_DIFFICULTY_KEY = "difficulty"
"""The difficulty of the STR save to move in a tanglefoot field."""
ROLL_MODIFIER_KEYS: dict[Attribute, str] = {
    attribute: f"{attribute} rolls" for attribute in ATTRIBUTES
}
"""For each attribute, the key of a modifier to the rolls that use it."""


class EffectName(StrEnum):
    ASLEEP = "Asleep"
    AURA_FIELD = "Aura Field"
    AURA_FIELD_DOWN = "Aura Field down"
    AURA_SHOCK = "Aura Shock"
    BERSERK = "Berserk"
    CHAMELEON_FIELD = "Chameleon Field"
    CHARGED = "Charged"
    CLOAK_PSIONICS = "Cloak Psionics"
    COLLAPSED = "Collapsed"
    DAZED = "Dazed"
    DISEASED = "Diseased"
    DOSED = "Dosed"
    FLEEING = "Fleeing"
    GRIPPED = "Gripped"
    HANDCUFFED = "Handcuffed"
    KNOCKED_DOWN = "Knocked down"
    MED_KIT = "Med Kit"
    NETTED = "Netted"
    PARALYZED = "Paralyzed"
    POISONED = "Poisoned"
    PSI_BLADE = "Psi Blade"
    RESTING = "Resting"
    SEEN = "Seen"
    STUNNED = "Stunned"
    SWALLOWED = "Swallowed"
    TANGLED = "Tangled"
    UNPACKED = "Unpacked"
    """Its only modifier key is the key of the item that was taken out of a pack."""


COMBAT_ONLY_EFFECT_NAMES = frozenset(
    {
        EffectName.AURA_FIELD_DOWN,
        EffectName.CHARGED,
        EffectName.FLEEING,
        EffectName.GRIPPED,
        EffectName.KNOCKED_DOWN,
        EffectName.MED_KIT,
        EffectName.NETTED,
        EffectName.SEEN,
        EffectName.STUNNED,
        EffectName.SWALLOWED,
        EffectName.TANGLED,
        EffectName.UNPACKED,
    }
)
EMPATHIC_BOOST_NAMES: dict[Attribute, str] = {
    attribute: f"Empathic Boost ({attribute})" for attribute in ATTRIBUTES
}
"""For each attribute, the name of the throw that boosts it and of the resulting effect."""
