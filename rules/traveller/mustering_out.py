"""Mustering out: the rolls for cash and material benefits that end a career."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from math import ceil

from rules.core.inventory import ItemStack
from rules.core.wizard import Option, Wizard
from rules.traveller.characteristics import SCORE_CHANGES_BY_ENTRY
from rules.traveller.creation_state import CreationState, QuestionKey
from rules.traveller.equipment import BENEFITS, WEAPON_NAMES_BY_BENEFIT, Benefit
from rules.traveller.tables import CAREERS, CareerThrow
from rules.traveller.throw_2d6 import roll_die
from rules.traveller.training import list_weapon_options

MAX_CASH_ROLLS = 3
RANKS_PER_EXTRA_ROLL = 2
MAX_SERVICE_RANK_ROLLS = 3
MAX_SUPPLEMENT_RANK_ROLLS = 2
MIN_SENIOR_RANK = 5
MORTGAGE_YEARS_PER_REPEAT = 10

_WATCH = BENEFITS["Watch"]
_FINE_WATCH_THROW = CareerThrow(target=7)
_FINE_WATCH_CREDITS_PER_POINT = 100


class MusteringOutTable(StrEnum):
    """A table to roll on. The values are option labels, which drafts store."""

    CASH = "Cash"
    BENEFITS = "Benefits"
    SENIOR_BENEFITS = "Benefits, +1 for rank"


def count_mustering_out_rolls(state: CreationState) -> int:
    """Return the number of rolls: one for each term, and more for rank."""
    is_service = state.career.is_service
    max_rank_rolls = MAX_SERVICE_RANK_ROLLS if is_service else MAX_SUPPLEMENT_RANK_ROLLS
    return state.term_count + min(ceil(state.rank / RANKS_PER_EXTRA_ROLL), max_rank_rolls)


def muster_out(state: CreationState) -> Wizard[None]:
    """Make each mustering-out roll on the table that the player chooses."""
    career = state.career
    is_retiring = career.can_retire(state.term_count)
    has_cash_dm = "Gambling" in state.skills or (is_retiring and not career.is_service)
    cash_dm = 1 if has_cash_dm else 0
    cash_option = _build_cash_option(career.name, cash_dm)
    benefit_options = _list_benefit_options(career.name, state.rank >= MIN_SENIOR_RANK)

    roll_count = count_mustering_out_rolls(state)
    cash_roll_count = 0
    received_entries: list[str] = []
    for roll_number in range(1, roll_count + 1):
        if cash_roll_count >= MAX_CASH_ROLLS:
            options = benefit_options
        elif cash_roll_count < roll_count / 2:  # Cash is the default for half of the rolls.
            options = [cash_option, *benefit_options]
        else:
            options = [*benefit_options, cash_option]
        prompt = t"Mustering out, roll {roll_number} of {roll_count}: which table?"
        label = yield from state.ask_question(QuestionKey.MUSTERING_OUT, prompt, options)
        table = MusteringOutTable(label)
        if table is MusteringOutTable.CASH:
            cash_roll_count += 1
            _roll_cash(state, cash_dm)
        else:
            entry = _roll_benefit(state, dm=1 if table is MusteringOutTable.SENIOR_BENEFITS else 0)
            yield from _receive_benefit(state, entry, received_entries.count(entry))
            received_entries.append(entry)

    if state.cash:
        state.pending_events.append(f"{state.cash:,} Cr")
    state.add_history_line(f"{'Retired' if is_retiring else 'Mustered out'} at {state.age}")


def _roll_cash(state: CreationState, dm: int) -> None:
    roll = roll_die(state.dice)
    amount = state.career.cash[roll + dm - 1]
    state.cash += amount
    state.log.append(t"Cash ({roll}){_format_dm(dm)}: **{amount:,} Cr**")


def _roll_benefit(state: CreationState, dm: int) -> str:
    """Return the entry rolled on the career's benefit table, which is empty for no benefit."""
    roll = roll_die(state.dice)
    entry = state.career.benefits[roll + dm - 1]
    state.log.append(t"Benefits ({roll}){_format_dm(dm)}: **{entry or 'nothing'}**")
    return entry


def _format_dm(dm: int) -> str:
    return f" + {dm}" if dm else ""


def _receive_benefit(state: CreationState, entry: str, repeat_count: int) -> Wizard[None]:
    """Apply the benefit `entry`, which has been rolled `repeat_count` times before."""
    if entry in SCORE_CHANGES_BY_ENTRY:
        state.apply_entry(entry)
    elif entry in WEAPON_NAMES_BY_BENEFIT:
        yield from _choose_weapon(state, entry)
    elif entry:
        _receive_item(state, BENEFITS[entry], repeat_count)


def _receive_item(state: CreationState, benefit: Benefit, repeat_count: int) -> None:
    if benefit is _WATCH and (price := _roll_watch_price(state)):
        # A stack has one unit price, so each price needs its own name.
        _add_possession(state, f"{benefit.name} worth {price} Cr", price)
    elif not (benefit.is_unique and repeat_count):
        _add_possession(state, benefit.name)
    if benefit.mortgage_years:
        years = benefit.mortgage_years - MORTGAGE_YEARS_PER_REPEAT * repeat_count
        note = f"{years} years of payments left" if years > 0 else "paid for"
        state.possessions[benefit.name] = state.possessions[benefit.name]._replace(note=note)


def _choose_weapon(state: CreationState, entry: str) -> Wizard[None]:
    """Ask for a weapon of the kind `entry`, or for a skill level in one received earlier."""
    weapon_names = WEAPON_NAMES_BY_BENEFIT[entry]
    skills_by_label = {
        f"Skill with the {name}": name for name in state.possessions if name in weapon_names
    }
    options = [
        *(Option(label, "+1 level, in place of another weapon.") for label in skills_by_label),
        *list_weapon_options(weapon_names, state.scores, state.skills, state.career),
    ]
    prompt = t"You are given a {entry.lower()}. Which?"
    label = yield from state.ask_question(QuestionKey.WEAPON, prompt, options)
    if skill_name := skills_by_label.get(label):
        state.apply_entry(skill_name)
    else:
        _add_possession(state, label)


def _roll_watch_price(state: CreationState) -> int | None:
    """Return the price of a fine watch, or None for an ordinary one."""
    if not state.resolve_throw("A fine watch", _FINE_WATCH_THROW).is_success:
        return None
    return sum(state.dice(2, 6)) * _FINE_WATCH_CREDITS_PER_POINT


def _add_possession(state: CreationState, name: str, price: int | None = None) -> None:
    stack = state.possessions.get(name) or ItemStack(name, price=price)
    state.possessions[name] = stack._replace(quantity=stack.quantity + 1)
    state.pending_events.append(name)


@cache
def _build_cash_option(career_name: str, dm: int) -> Option:
    possible_amounts = CAREERS[career_name].cash[dm : dm + 6]
    amounts_text = " / ".join(f"{amount:,}" for amount in possible_amounts)
    description = f"{amounts_text} Cr. {MAX_CASH_ROLLS} rolls at most."
    return Option(MusteringOutTable.CASH.value, description)


@cache
def _list_benefit_options(career_name: str, is_senior: bool) -> Sequence[Option]:
    """Return the benefit tables. A senior rank's DM is the default unless row 7 is empty."""
    entries = CAREERS[career_name].benefits
    labels = [entry or "nothing" for entry in entries]
    option = Option(MusteringOutTable.BENEFITS.value, ", ".join(labels[:-1]), display_index=1)
    if not is_senior:
        return [option]
    senior_option = Option(
        MusteringOutTable.SENIOR_BENEFITS.value, ", ".join(labels[1:]), display_index=2
    )
    return [senior_option, option] if entries[-1] else [option, senior_option]
