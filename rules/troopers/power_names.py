"""The psychic powers that have rules in code."""

from enum import StrEnum


class PowerName(StrEnum):
    """A value is the key of the power in `data/powers.toml`, and in a stored sheet."""

    AURA_FIELD = "Aura Field"
    AURA_SHOCK = "Aura Shock"
    BOOSTED_EMPATHIC_HEAL = "Boosted Empathic Heal"
    CLOAK_PSIONICS = "Cloak Psionics"
    EMPATHIC_BOOST = "Empathic Boost"
    EMPATHIC_CURE = "Empathic Cure"
    EMPATHIC_SUSTENANCE = "Empathic Sustenance"
    NEUTRALIZE_MOLECULES = "Neutralize Molecules"
    PARALYZE_FOE = "Paralyze Foe"
    PSI_BLADE = "Psi Blade"
    PSIONIC_SHOCK = "Psionic Shock"
    REVIVIFY = "Revivify"
