"""Hirelings and specialists: hiring, loyalty and wages."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from rules.core.character import NewCharacter
from rules.core.currency import MONEY_KEY
from rules.core.inventory import Inventory
from rules.core.name_matching import normalize_name, validate_name
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text, format_count
from rules.troopers.foes import create_npc
from rules.troopers.sheet import Contract, Sheet
from rules.troopers.skill_throw import (
    build_attribute_throw,
    list_chance_notes,
    roll_attribute_throw,
)
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, SPECIALISTS

_BASE_HIRELING_LIMIT = 4
_MAX_HIRELING_LIMIT = 7
_LOYALTY_BONUS = 2
_DAYS_PER_MONTH = 30
_MAX_JOB_LENGTH = 30
_JOBS_BY_KEY = {normalize_name(job): job for job in (*SPECIALISTS, *CLASSES)}
_ADVENTURING_JOBS = frozenset({"Guard", "Packbearer"})
"""The jobs of Table 15 that accompany the party, and so count against the limit of Table 13."""


class _Response(NamedTuple):
    """A row of Table 14."""

    min_margin: float
    description: str
    is_acceptance: bool = False
    is_loyal: bool = False


_RESPONSES = (
    _Response(5, "accepts, and is very loyal", is_acceptance=True, is_loyal=True),
    _Response(2, "accepts", is_acceptance=True),
    _Response(-1, "wants to haggle: try again"),
    _Response(-4, "refuses"),
    _Response(-inf, "refuses for good"),
)


class Hireling(NamedTuple):
    name: str
    contract: Contract


@dataclass(frozen=True, slots=True)
class HiringResult:
    action_result: ActionResult
    response: str
    """The candidate's response, such as "accepts"."""
    new_character: NewCharacter[Sheet] | None
    """None unless the candidate accepts."""


def get_hireling_limit(employer: TroopersStats) -> int:
    """Return the maximum number of hirelings, apart from specialists, by Table 13."""
    return min(_MAX_HIRELING_LIMIT, _BASE_HIRELING_LIMIT + employer.get_base_bonus("CHA"))


def list_hirelings(employer: TroopersStats) -> list[Hireling]:
    """Return the living followers of `employer` who have a contract."""
    return [
        Hireling(follower.name, contract)
        for follower in employer.list_living_followers()
        if (contract := follower.sheet.contract)
    ]


def joins_combat(follower: TroopersStats) -> bool:
    """Return whether `follower` is alive and is not a specialist."""
    contract = follower.sheet.contract
    return not follower.is_dead and not (contract and contract.is_specialist)


def build_contract(job: str, wage: int | None) -> Contract:
    """Return a contract for `job` at `wage`, or at Table 15's wage if that is None.

    Raises `UserError` if `job` is not a valid name, or there is no wage for it.
    """
    job = _JOBS_BY_KEY.get(normalize_name(job)) or validate_name(job, "A job", _MAX_JOB_LENGTH)
    if specialist := SPECIALISTS.get(job):
        return Contract(
            job=job,
            pay=specialist.upkeep + (specialist.wage if wage is None else wage),
            pay_period=specialist.pay_period,
            is_specialist=job not in _ADVENTURING_JOBS,
        )
    if wage is None:
        raise UserError(f"Table 15 has no wage for a {job}. Offer one, by the month.")
    return Contract(job=job, pay=wage)


def resolve_hiring(
    employer: TroopersStats, candidate_name: str, contract: Contract, level: int, modifier: int
) -> HiringResult:
    """Offer `contract` with a CHA throw on Table 14. `level` applies if the job is a class.

    Raises `UserError` if `employer` cannot have another hireling.
    """
    _validate_employer(employer, contract)
    throw_result = roll_attribute_throw(employer, "CHA", modifier)
    response = next(row for row in _RESPONSES if throw_result.margin >= row.min_margin)
    action_result = ActionResult(
        t"**{candidate_name} {response.description}**",
        [t"{employer.name}: {throw_result.breakdown}"],
        ["Table 14"],
        summary=[
            throw_result.summary,
            f"{contract.job}, {contract.pay:,} Cr a {contract.pay_period}",
        ],
        is_success=response.is_acceptance,
    )
    new_character = None
    if response.is_acceptance:
        new_character = _create_hireling(employer, contract.job, level)
        new_character.sheet.contract = contract.model_copy(update={"is_loyal": response.is_loyal})
    return HiringResult(action_result, response.description, new_character)


def resolve_loyalty(
    employer: TroopersStats, hireling: TroopersStats, modifier: int
) -> ActionResult:
    """Test the loyalty of `hireling` with a CHA throw by `employer`."""
    contract = hireling.sheet.contract
    is_loyal = contract is not None and contract.is_loyal
    throw = build_attribute_throw(employer, "CHA", modifier)
    if is_loyal:
        throw.modifiers.append((_LOYALTY_BONUS, "high loyalty"))
    result = throw.roll_die()
    outcome = t"stands by {employer.name}" if result.is_success else t"wavers: their loyalty fails"
    notes = list_chance_notes(throw)
    if is_loyal:
        notes.append(f"The +{_LOYALTY_BONUS} is ours")
    return ActionResult(
        t"**{hireling.name} {outcome}**",
        [t"{employer.name}: {result.breakdown}"],
        notes,
        summary=[result.named_summary],
        is_success=result.is_success,
    )


def pay_wages(
    employer: TroopersStats, payer: Inventory, day_count: int, mission_count: int
) -> ActionResult:
    """Pay every hireling of `employer` from `payer`.

    Raises `UserError` if nothing is owed, or `payer` has too few credits.
    """
    total = 0
    breakdown: list[Text] = []
    for hireling in list_hirelings(employer):
        if wage := _calculate_wage(hireling.contract, day_count, mission_count):
            total += wage
            breakdown.append(t"{hireling.name}: {wage:,} Cr")
    if not total:
        raise UserError(f"{employer.name} owes no wages for that.")
    payer.remove_stack(MONEY_KEY, total)
    source = "" if payer is employer.gear else " from the purse"
    outcome = t"**{employer.name} pays {total:,} Cr in wages**{source}"
    return ActionResult(outcome, breakdown, summary=[format_count(len(breakdown), "hireling")])


def _validate_employer(employer: TroopersStats, contract: Contract) -> None:
    if employer.sheet.contract or employer.sheet.creature:
        raise UserError(f"{employer.name} can't take on hirelings.")
    adventurers = [
        hireling for hireling in list_hirelings(employer) if not hireling.contract.is_specialist
    ]
    limit = get_hireling_limit(employer)
    if not contract.is_specialist and len(adventurers) >= limit:
        allowance = format_count(limit, "hireling")
        raise UserError(f"{employer.name}'s Charisma allows {allowance}. Retire one first.")


def _create_hireling(employer: TroopersStats, job: str, level: int) -> NewCharacter[Sheet]:
    if job not in CLASSES:
        return NewCharacter(Sheet(hit_dice=employer.dice(1, 6)))
    npc = create_npc(employer.context, job, level)
    # Claimed gear cannot be sold without the GM's approval.
    npc.gear = [stack._replace(claimed=stack.quantity) for stack in npc.gear]
    return npc


def _calculate_wage(contract: Contract, day_count: int, mission_count: int) -> int:
    """Return the pay that is due. A monthly wage is prorated by the day."""
    match contract.pay_period:
        case "day":
            return contract.pay * day_count
        case "month":
            return contract.pay * day_count // _DAYS_PER_MONTH
        case "mission":
            return contract.pay * mission_count
