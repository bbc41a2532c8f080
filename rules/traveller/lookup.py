"""The entries that users can look up: careers, skills, hands as a weapon, and rules."""

from collections.abc import Iterable, Sequence
from functools import cache

from pydantic import Field

from rules.core.catalogue import LookupEntry
from rules.core.models import TableRow
from rules.core.toml_loader import load_table
from rules.markdown import Text
from rules.traveller import recovery
from rules.traveller.career import AGEING_CRISIS_THROW
from rules.traveller.equipment import BOOK_CATALOGUE, HANDS
from rules.traveller.negotiation import REACTIONS_BY_ROLL
from rules.traveller.ranges import RangeBand
from rules.traveller.tables import (
    AGEING_STAGES,
    CAREERS,
    MIN_NOBLE_SOC,
    MIN_RETIREMENT_TERMS,
    NOBLE_TITLES_BY_SOC,
    SKILLS,
    Career,
    Skill,
)

_TITLE_ALIASES = ("Nobility", "Knight", "Baron", "Marquis", "Count", "Duke")
_WOUND_ALIASES = (
    "Damage",
    "First Blood",
    "Unconscious",
    "Death",
    "Healing",
    "Recovery",
    "First Aid",
)


class _RuleText(TableRow):
    """A lookup entry whose text is in the data file."""

    name: str
    kind: str = "Rule"
    lines: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    is_gm_decided: bool = Field(default=False, alias="gm_decides")


@cache
def list_entries() -> Sequence[LookupEntry]:
    """Return every entry that is not an item of the catalogue."""
    return [
        *map(_build_career_entry, CAREERS.values()),
        *map(_build_skill_entry, SKILLS.values()),
        LookupEntry(
            HANDS.name, HANDS.category, [" · ".join(HANDS.list_attributes())], HANDS.aliases
        ),
        LookupEntry(
            "Ageing",
            "Rule",
            _format_ageing_rule(),
            ("Aging", "Age", "Ageing Crisis"),
            is_gm_decided=True,
        ),
        LookupEntry("Titles", "Rule", _format_titles_rule(), _TITLE_ALIASES),
        LookupEntry("Reactions", "Rule", _format_reactions_rule(), ("Negotiation", "Negotiate")),
        LookupEntry("Range", "Rule", _format_range_rule(), ("Distance", "Range Bands")),
        LookupEntry("Wounds", "Rule", _format_wounds_rule(), _WOUND_ALIASES),
        *map(_build_rule_entry, load_table(__package__, "rules", _RuleText).values()),
    ]


# Careers and skills


def _build_career_entry(career: Career) -> LookupEntry:
    term_dm_text = ", + the number of the term" if career.has_term_survival_dm else ""
    rows_by_heading: dict[str, object] = {
        "Enlistment": career.enlistment or f"Soc {MIN_NOBLE_SOC}+, with no throw",
        "Survival": f"{career.survival}{term_dm_text}",
        career.position_label: career.position,
        "Promotion": career.promotion,
        "Re-enlistment": career.reenlistment,
        "Ranks": _format_numbered(title or "untitled" for title in career.rank_titles),
        "Automatic": ", ".join(
            f"{entry} at rank {rank}" if rank else f"{entry} on joining"
            for rank, entry in career.automatic_skills.items()
        ),
        **{
            table.value: _format_numbered(entries) for table, entries in career.skill_tables.items()
        },
        "Benefits": _format_numbered(entry or "nothing" for entry in career.benefits),
        "Cash": _format_numbered(f"Cr{amount:,}" for amount in career.cash),
    }
    lines: list[Text] = [
        career.description,
        *(t"**{heading}** {row}" for heading, row in rows_by_heading.items() if row),
        t"-# {' · '.join(_list_special_rules(career))}",
    ]
    return LookupEntry(career.name, "Career", lines)


def _list_special_rules(career: Career) -> list[str]:
    rules = [f"Starts at {career.starting_age}"]
    if career.is_service:
        rules.append(f"drafted on a {career.draft_roll}")
    if career.skills_per_term > 1:
        rules.append(f"{career.skills_per_term} skills every term")
    if career.is_hereditary:
        rules.append("rank and Soc rise together")
    if career.needs_permission_to_leave:
        rules.append(
            f"the re-enlistment throw is needed to leave before term {MIN_RETIREMENT_TERMS} ends"
        )
    if not career.has_pension:
        rules.append("no pension")
    if not career.has_gun_training:
        rules.append("untrained with guns")
    return rules


def _format_numbered(entries: Iterable[str]) -> str:
    return " ".join(f"({number}) {entry}" for number, entry in enumerate(entries, 1))


def _build_skill_entry(skill: Skill) -> LookupEntry:
    """Return the entry for `skill`. Its name has a suffix if an item has the same name."""
    lines: list[Text] = [skill.description]
    if skill.choices:
        lines.append(t"**Choose one** {', '.join(skill.choices)}")
    career_names = [career.name for career in CAREERS.values() if career.can_teach(skill.name)]
    lines.append(t"**Taught in** {', '.join(career_names)}")
    name = f"{skill.name} skill" if BOOK_CATALOGUE.get(skill.name) else skill.name
    return LookupEntry(name, "Skill", lines, skill.aliases, is_gm_decided=skill.is_gm_decided)


# Rules


def _build_rule_entry(rule: _RuleText) -> LookupEntry:
    return LookupEntry(
        rule.name, rule.kind, rule.lines, rule.aliases, is_gm_decided=rule.is_gm_decided
    )


def _format_ageing_rule() -> list[Text]:
    lines: list[Text] = []
    for stage in AGEING_STAGES:
        saves_text = ", ".join(
            f"{characteristic} {target}+ or −{stage.losses[characteristic]}"
            for characteristic, target in stage.save_targets.items()
        )
        lines.append(t"**From {stage.min_age}** {saves_text}")
    lines.append(
        f"A characteristic that reaches 0 is a crisis: throw {AGEING_CRISIS_THROW} or die."
    )
    lines.append("Careers apply this. In play the GM does: resting ages nobody.")
    return lines


def _format_titles_rule() -> list[Text]:
    return [t"**Soc {score}** {title}" for score, title in NOBLE_TITLES_BY_SOC.items()]


def _format_reactions_rule() -> list[Text]:
    lines: list[Text] = []
    for roll, reaction in REACTIONS_BY_ROLL.items():
        attack_text = f", and attack on {reaction.attack_target}+" if reaction.attack_target else ""
        lines.append(t"**{roll}** {reaction.description}{attack_text}")
    return lines


def _format_range_rule() -> list[Text]:
    lines: list[Text] = []
    for band in RangeBand:
        distance_text = f"to {band.max_metres} m" if band.max_metres else "touching"
        lines.append(t"**{band.label}** {distance_text}")
    return lines


def _format_wounds_rule() -> list[Text]:
    return [
        "Each wound die comes off Str, Dex or End. A fight's first hit goes all on one.",
        "After that the bot puts the dice where they leave the fewest at 0.",
        t"**One at 0** unconscious for 10 minutes, then halfway healed",
        t"**Two at 0** seriously wounded, and out for 3 hours",
        t"**Three at 0** dead",
        t"-# Ours, not the book's: the rest heals in {recovery.RECOVERY_DAYS} days or with "
        t"Medical-{recovery.FIRST_AID_MEDICAL_LEVEL}; if serious, in "
        t"{recovery.SERIOUS_RECOVERY_DAYS} days or with Medical-{recovery.DOCTOR_MEDICAL_LEVEL}",
    ]
