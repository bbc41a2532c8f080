"""Colonial Troopers' suits, first aid, hazards and hirelings."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from bot.services.context import CommandContext
from bot.services.health import MAX_HIT_POINT_CHANGE
from bot.services.targets import resolve_controlled_targets, resolve_targets_or_party
from rules.core.character import Character, Profile
from rules.core.number_parsing import Amount, parse_amount, parse_decimal, parse_int
from rules.core.results import ActionResult
from rules.errors import UserError
from rules.markdown import Text
from rules.troopers import Troopers, hazards, hirelings, recovery, suit
from rules.troopers.stats import TroopersStats
from rules.troopers.tables import CLASSES, Attribute

MAX_GRAVITY = 100

_WEEKS_PATTERN = re.compile(r"(?P<count>.+)weeks?\s*", re.IGNORECASE)

Hazard = Literal["falling", "suffocation", "poison", "disease", "exposure", "heat"]


@dataclass(frozen=True, slots=True)
class SuitChange:
    wearer: TroopersStats
    removed_name: str | None
    fitted_name: str | None


def resolve_actor_stats(context: CommandContext, name: str | None) -> TroopersStats:
    """Return the stats of the character that the caller acts as, or raise `UserError`."""
    return context.require_game(Troopers).get_stats(context.roster.resolve_actor(name))


def list_fittable_names(context: CommandContext, character_name: str | None) -> list[str]:
    """Return the carried modules that fit the character's suit."""
    wearer = resolve_actor_stats(context, character_name)
    items = wearer.list_carried_items()
    return [item.name for item in items if not suit.find_fitting_error(wearer, item)]


def list_fitted_names(context: CommandContext, character_name: str | None) -> list[str]:
    """Return the modules in the character's suit."""
    wearer = resolve_actor_stats(context, character_name)
    return [module.name for module in wearer.get_fitted_modules().values()]


def change_suit(
    context: CommandContext, character_name: str | None, addition: str | None, removal: str | None
) -> SuitChange:
    """Remove the module `removal`, then fit the module `addition`. Either can be None."""
    wearer = resolve_actor_stats(context, character_name)
    removed_name = fitted_name = None
    if removal:
        wearer.require_able()
        module = wearer.catalogue[wearer.gear.find_stack(removal).name]
        suit.remove_module(wearer, module)
        removed_name = module.name
    if addition:
        module = wearer.catalogue[wearer.gear.find_stack(addition).name]
        suit.fit_module(wearer, module)
        fitted_name = module.name
    return SuitChange(wearer, removed_name, fitted_name)


def bind_wounds(context: CommandContext, patient_names: str, medic_name: str | None) -> list[Text]:
    """Give first aid to each patient who needs it. The GM need not name a medic."""
    game = context.require_game(Troopers)
    if medic_name or not context.is_gm:
        resolve_actor_stats(context, medic_name).require_able()
    patients = resolve_targets_or_party(context, patient_names)
    context.combats.require_no_turn(patients, "Wounds are bound afterwards.")
    patients = list(filter(game.needs_first_aid, patients)) or patients
    return [recovery.give_first_aid(game.get_stats(patient)) for patient in patients]


def apply_hazard(
    context: CommandContext,
    hazard: Hazard,
    target_names: str,
    amount_text: str,
    *,
    modifier: int,
    gravity_text: str,
    has_air: bool,
    attribute: Attribute,
    is_surprised: bool,
) -> tuple[Amount, list[ActionResult]]:
    """Expose each target to `hazard`. Return its size, and the result for each target."""
    game = context.require_game(Troopers)
    targets = resolve_controlled_targets(context, target_names)
    if hazard == "poison":
        amount_text = amount_text.strip().lower().removesuffix("d6")
    week_match = _WEEKS_PATTERN.fullmatch(amount_text) if hazard == "suffocation" else None
    if week_match:
        amount_text = week_match["count"]
    amount = parse_amount(
        amount_text.strip().removesuffix("ft"),
        context.dice,
        "The amount",
        maximum=MAX_HIT_POINT_CHANGE,
    )
    results = []
    for target in map(game.get_stats, targets):
        target.require_alive()
        match hazard:
            case "falling":
                gravity = _parse_gravity(gravity_text)
                result = hazards.resolve_fall(target, amount.value, gravity, has_air=has_air)
            case "suffocation":
                result = hazards.resolve_suffocation(
                    target,
                    amount.value,
                    modifier,
                    is_in_weeks=week_match is not None,
                    is_surprised=is_surprised,
                )
            case "poison":
                result = hazards.resolve_poison(target, amount.value, modifier)
            case "disease":
                result = hazards.resolve_disease(target, amount.value, modifier, attribute)
            case "exposure":
                result = hazards.resolve_exposure(target, amount.value, modifier)
            case "heat":
                result = hazards.resolve_heat(target, amount.value, modifier)
        results.append(result)
    return amount, results


def _parse_gravity(text: str) -> Fraction:
    numerator_text, _, denominator_text = text.lower().strip(" g").partition("/")
    numerator = parse_decimal(numerator_text)
    denominator = parse_decimal(denominator_text or "1")
    if numerator is None or not denominator or not 0 < numerator / denominator <= MAX_GRAVITY:
        raise UserError(f"Give gravity in G, up to {MAX_GRAVITY}: such as 1, 0.4 or 1/6.")
    return Fraction(numerator) / Fraction(denominator)


def offer_job(
    context: CommandContext,
    employer_name: str | None,
    name: str,
    job: str,
    *,
    wage_text: str | None,
    level: int,
    modifier: int,
) -> ActionResult:
    """Roll the reaction of `name` to a job offer, and add the hireling if they accept."""
    employer = resolve_actor_stats(context, employer_name)
    employer.require_able()
    name = context.roster.validate_unused_name(name)
    contract = hirelings.build_contract(job, parse_int(wage_text, "A wage") if wage_text else None)
    if contract.job in CLASSES:
        context.permissions.require_gm("offer a hireling who has a class")
    hiring = hirelings.resolve_hiring(employer, name, contract, level, modifier)
    result = hiring.action_result
    if hiring.new_character:
        profile = _build_hireling_profile(name, employer.character)
        hireling = context.roster.add_character(hiring.new_character, profile)
        result.outcome = t"**{hireling.name} {hiring.response}**"
    return result


def _build_hireling_profile(name: str, employer: Character) -> Profile:
    profile = Profile(
        name=name, role="hireling", owner_id=employer.profile.owner_id, employer_id=employer.id
    )
    if employer.is_secret:  # an NPC's hireling is as secret as the NPC
        profile.role = "npc"
        profile.vehicle_id = None
        profile.is_hidden = employer.profile.is_hidden
    return profile


def list_hireling_names(context: CommandContext) -> list[str]:
    """Return the hirelings that the caller controls."""
    profiles = context.roster.get_profiles()
    controlled_ids = context.roster.get_controlled_ids_by_name()
    return [
        name for name, character_id in controlled_ids.items() if profiles[character_id].employer_id
    ]


def check_loyalty(context: CommandContext, hireling_name: str, modifier: int) -> ActionResult:
    """Roll a hireling's loyalty. Raises `UserError` if they have no employer."""
    hireling = resolve_actor_stats(context, hireling_name)
    if not (employer_id := hireling.character.profile.employer_id):
        raise UserError(f"{hireling.name} is nobody's hireling.")
    employer = context.require_game(Troopers).get_stats(context.roster[employer_id])
    return hirelings.resolve_loyalty(employer, hireling, modifier)


def pay_wages(
    context: CommandContext,
    employer_name: str | None,
    day_count: int,
    mission_count: int,
    *,
    is_paid_by_party: bool,
) -> ActionResult:
    """Pay an employer's hirelings, from the purse or from the employer's own money."""
    employer = resolve_actor_stats(context, employer_name)
    payer = context.containers.hold if is_paid_by_party else employer.gear
    return hirelings.pay_wages(employer, payer, day_count, mission_count)
