"""A character's health as public text, which omits the numbers of a secret character."""

from typing import Any

from rules.core.stats import CharacterStats
from rules.markdown import Text


def format_health_state(stats: CharacterStats[Any]) -> Text:
    """Return a phrase such as "5/8 HP", or "badly hurt" if the numbers are secret."""
    health = stats.get_health()
    if stats.is_secret:
        return health.public_label
    return t"**{health.condition_label}** ({health.summary})" if health.is_down else health.summary


def format_health(stats: CharacterStats[Any]) -> Text:
    """Return a clause such as "Dirk has 5/8 HP" or "Bug is badly hurt"."""
    verb = "is" if stats.is_secret or stats.get_health().is_down else "has"
    return t"{stats.name} {verb} {format_health_state(stats)}"
