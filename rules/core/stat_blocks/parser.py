"""The parser of stat blocks, which converts each field to a value or reports it as ignored."""

import re

from rules.core.number_parsing import MAX_QUOTED_LENGTH
from rules.core.stat_blocks.attacks import AttackParser
from rules.core.stat_blocks.block import StatBlock, StatSyntax
from rules.core.stat_blocks.fields import Field, split_fields
from rules.core.stat_blocks.values import AC_CONVERSION_SUM, HALF_HIT_DIE, convert_damage_range
from rules.errors import UserError

_VALUE = re.compile(
    r"(?P<value>[-+]?[0-9d]+(?: ?[-+] ?[0-9d]+)*)(?![a-z])(?: ?\[ ?(?P<override>[-+]?[0-9]+) ?\])?",
    re.IGNORECASE,
)
_SIGNED_NUMBER = re.compile(r"[-+][0-9]+")
_REMARK = re.compile(r"\([^()]*\)|each", re.IGNORECASE)
_HALF = re.compile(r"^(?:½|1 ?/ ?2|0\.5)(?![0-9])")
_HP_IN_HD = re.compile(
    r"\((?:hp:? ?(?P<after>[0-9]+)|(?P<before>[0-9]+) ?hp)\)"
    r"|^(?P<alone>[0-9d]+) ?(?:hp|hit points?)$",
    re.IGNORECASE,
)
_MOVEMENT = re.compile(
    r"(?P<rate>[0-9]+(?:,[0-9]{3})?) ?(?:(?P<feet>'(?!')|ft\b\.?|feet)|\"|'')?", re.IGNORECASE
)
_METRIC_UNIT = re.compile(r"m\b|met(?:er|re)", re.IGNORECASE)
_NUMBER_IN_NAME = re.compile(r"[ :=(][-+]?d?[0-9]")
_NUMBER_AND_WORDS = re.compile(r"[0-9]+(?: [^\W\d]+)*")
_DESCENDING_AC = re.compile(r"-|[0-9](?![0-9])")
_MAX_SCALED_MOVEMENT = 36
"""An old-school movement rate up to this, unless it is marked as feet, is in tens of feet."""
_FEET_PER_SCALED_UNIT = 10
_MAX_THAC0_LENGTH = 2


def parse_stat_block(text: str, syntax: StatSyntax) -> StatBlock:
    """Parse a name and its fields, as in "Raider: HD 2+1; AC 7 [12]; Atk 1 cutlass (1d8)".

    A value in square brackets takes precedence. Raises `UserError` if any text is neither
    understood nor part of a known field that the game ignores.
    """
    name_text, fields = split_fields(text, syntax.keys)
    if _is_first_field_in_name(name_text, fields, syntax):
        name_text = f"{name_text} {fields.pop(0)}"
    is_plain = all(_is_plain_field(field, syntax) for field in fields)
    block = StatBlock(name_text.strip(" ,;:"), is_plain=is_plain)
    if not is_plain:
        block.name = _validate_name(name_text)
    fields_by_key: dict[str, Field] = {}
    for field in fields:
        key = _resolve_key(field, syntax, is_plain=is_plain)
        if not _is_used(key, syntax):
            block.ignored_texts.append(str(field))
            continue
        if earlier_field := fields_by_key.get(key):
            if not (is_plain and syntax.can_repeat_keys):
                raise UserError(f"{field.label} is given twice. {syntax.hint}")
            block.ignored_texts.append(str(earlier_field))
        fields_by_key[key] = field
    _read_attacks(block, fields_by_key)
    has_descending_ac = "AC" in fields_by_key and _DESCENDING_AC.match(fields_by_key["AC"].text)
    for key, field in fields_by_key.items():
        if key == "MOVE" and (has_descending_ac or not is_plain):
            _read_movement(block, field)
        else:
            _read_field(block, field._replace(key=key), syntax)
    return block


def is_old_school_block(text: str) -> bool:
    """Return whether `text` has an armour class or hit dice."""
    _, fields = split_fields(text, ())
    return any(field.key in {"AC", "AAC", "HD"} for field in fields)


def _is_first_field_in_name(name_text: str, fields: list[Field], syntax: StatSyntax) -> bool:
    """Return whether a plain line's name has an old-school label, as in "Size 3 Bot AC 12 HD 1".

    That reading applies only if `name_text` alone is empty, or invalid for an old-school block.
    """
    if len(fields) < 2 or name_text.endswith(":"):
        return False
    first_field, *other_fields = fields
    return (
        (not name_text or bool(_NUMBER_IN_NAME.search(name_text)))
        and first_field.label.upper() not in syntax.keys
        and bool(_NUMBER_AND_WORDS.fullmatch(first_field.text))
        and all(_is_plain_field(field, syntax) for field in other_fields)
    )


def _is_plain_field(field: Field, syntax: StatSyntax) -> bool:
    return field.label.upper() in syntax.keys and bool(_VALUE.fullmatch(field.text))


def _validate_name(text: str) -> str:
    """Return the name in `text`. Names are public, so a possible statistic raises `UserError`."""
    name = text.strip(" ,;:.|•·-–—")
    if ":" in name or (_NUMBER_IN_NAME.search(name) and not text.endswith(":")):
        raise UserError(
            f"I can't tell the name from the statistics in “{name[:MAX_QUOTED_LENGTH]}”. "
            "Put one colon after the name, and then a field such as AC."
        )
    return name


def _resolve_key(field: Field, syntax: StatSyntax, *, is_plain: bool) -> str:
    """Return the key of `field`. An attack label can mean a bonus, a count or a routine."""
    label = field.label.upper()
    if field.key == "AAC" and "AAC" not in syntax.keys:
        return "AC"
    if field.key != "ROUTINE":
        return label if _is_plain_field(field, syntax) and field.key == "OTHER" else field.key
    if _is_plain_field(field, syntax) and (is_plain or label == "ATTACK"):
        return "ATTACKS" if label == "ATTACKS" else "ATTACK"
    return "ATTACK" if _SIGNED_NUMBER.fullmatch(field.text) else "ROUTINE"


def _is_used(key: str, syntax: StatSyntax) -> bool:
    return {"ROUTINE": "DAMAGE", "THAC0": "ATTACK"}.get(key, key) in syntax.keys


def _read_attacks(block: StatBlock, fields_by_key: dict[str, Field]) -> None:
    """Consume the attack routine and the damage, unless there is only one damage value."""
    routine = fields_by_key.pop("ROUTINE", None)
    damage = fields_by_key.get("DAMAGE")
    if not routine and (not damage or _VALUE.fullmatch(damage.text)):
        return
    fields_by_key.pop("DAMAGE", None)
    routines = AttackParser(block.ignored_texts).parse_routines(
        routine.text if routine else "", damage.text if damage else ""
    )
    if routines:
        block.attacks = routines[0]
        block.alternative_attacks = [attack for attacks in routines[1:] for attack in attacks]


def _read_field(block: StatBlock, field: Field, syntax: StatSyntax) -> None:
    match field.key:
        case "HD":
            _read_hit_dice(block, field, syntax)
        case "SAVE":
            block.values["SAVE"] = field.text
        case "THAC0":
            _read_thac0(block, field, syntax)
        case "DAMAGE":
            block.values["DAMAGE"] = convert_damage_range(_parse_value(block, field, syntax))
        case _:
            block.values[field.key] = _parse_value(block, field, syntax)


def _parse_value(block: StatBlock, field: Field, syntax: StatSyntax) -> str:
    """Return the value that starts `field`. Raises `UserError` if more than a remark follows."""
    if not (match := _VALUE.match(field.text)):
        raise _build_unreadable_error(str(field), syntax)
    _ignore_remark(block, field.text[match.end() :], syntax)
    return (match["override"] or match["value"]).replace(" ", "")


def _ignore_remark(block: StatBlock, text: str, syntax: StatSyntax) -> None:
    if not (remark := text.strip(" ,;:")):
        return
    if not _REMARK.fullmatch(remark):
        raise _build_unreadable_error(remark, syntax)
    block.ignored_texts.append(remark)


def _read_hit_dice(block: StatBlock, field: Field, syntax: StatSyntax) -> None:
    """Store the hit dice, and any hit points with them, as in "1+1* (5hp)"."""
    text = field.text.replace("*", "")  # the asterisks count special abilities, for XP
    if match := _HP_IN_HD.search(text):
        hit_points = match["after"] or match["before"] or match["alone"]
        if "d" in hit_points.lower():
            text = hit_points
        else:
            block.values.setdefault("HP", hit_points)
            text = text.replace(match[0], "").strip() or "1"
    if half_match := _HALF.match(text):
        _ignore_remark(block, text[half_match.end() :], syntax)
        block.values["HD"] = HALF_HIT_DIE
    else:
        block.values["HD"] = _parse_value(block, field._replace(text=text), syntax)


def _read_movement(block: StatBlock, field: Field) -> None:
    """Store the first movement rate in feet, and ignore the others."""
    match = _MOVEMENT.search(field.text)
    rate = int(match["rate"].replace(",", "")) if match else 0
    if not match or not rate or _METRIC_UNIT.match(field.text, match.end()):
        block.ignored_texts.append(str(field))
        return
    is_scaled = not match["feet"] and rate <= _MAX_SCALED_MOVEMENT
    block.values["MOVE"] = str(rate * _FEET_PER_SCALED_UNIT if is_scaled else rate)
    if remainder := field.text.replace(match[0], "", 1).strip(" ,/"):
        block.ignored_texts.append(remainder)


def _read_thac0(block: StatBlock, field: Field, syntax: StatSyntax) -> None:
    """Store the bonus to hit, from "18 [+1]" or from "18", unless it is given directly."""
    bonus = _parse_value(block, field, syntax)
    if "[" not in field.text:
        if not bonus.isdecimal() or len(bonus) > _MAX_THAC0_LENGTH:
            raise _build_unreadable_error(str(field), syntax)
        bonus = f"{AC_CONVERSION_SUM - int(bonus):+}"
    block.values.setdefault("ATTACK", bonus)


def _build_unreadable_error(text: str, syntax: StatSyntax) -> UserError:
    return UserError(f"I can't read “{text[:MAX_QUOTED_LENGTH]}”. {syntax.hint}")
