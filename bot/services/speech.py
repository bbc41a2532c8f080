"""Speaking as a character, and revising what was said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.context import CommandContext
from bot.services.portraits import get_portrait_url
from bot.services.rolls import build_name_resolver
from rules.core.character import MAX_CHARACTER_NAME_LENGTH, Character, Profile
from rules.core.emphasis import ROLL_PLACEHOLDER, format_emphasis, format_total_source
from rules.core.name_matching import normalize_whitespace, validate_length, validate_name
from rules.core.random_tables import BRACKETED_ROLL, MAX_INLINE_ROLLS, roll_inline_dice
from rules.errors import UserError
from rules.markdown import Markup, get_utf16_length

MAX_SPEECH_LENGTH = 1_500
MAX_RENDERED_LENGTH = 2 * MAX_SPEECH_LENGTH
"""With escapes, delimiters and totals."""
MAX_SPEECH_LINES = 30

_BLANK_LINES = re.compile(r"\n{3,}")


@dataclass(frozen=True, slots=True)
class Speaker:
    character: Character | None
    """None if the GM has made up the name."""
    profile: Profile


@dataclass(frozen=True, slots=True)
class Speech:
    lines: list[Markup]
    """With the total of each inline roll."""
    roll_breakdowns: list[Markup]


def resolve_speaker(context: CommandContext, name: str | None) -> Speaker:
    """Return the caller's character or, for the GM, anyone. Raises `UserError` for a hidden one."""
    if context.is_gm and name and not context.roster.is_character_name(name):
        name = validate_name(name, max_length=MAX_CHARACTER_NAME_LENGTH)
        return Speaker(None, Profile(name=name))
    character = context.roster.resolve_actor(name)
    if character.profile.is_hidden:
        raise UserError(
            f"{character.profile.name} is hidden, and speech is public. Speak under another name, "
            "or reveal them with /gm npc known:True or /combat reveal."
        )
    return Speaker(character, character.profile)


def find_portrait_url(context: CommandContext, speaker_name: str) -> str:
    """Return the portrait of `speaker_name`, or "" if the caller can no longer speak as them."""
    try:
        profile = resolve_speaker(context, speaker_name).profile
    except UserError:
        return ""
    return get_portrait_url(profile) if profile.name == speaker_name else ""


def compose_speech(context: CommandContext, speaker: Speaker, text: str) -> Speech:
    """Roll the dice in `text`, and render it. Raises `UserError` if it is blank or too long."""
    validate_length(text, "A speech", MAX_SPEECH_LENGTH)
    text = _normalize_paragraphs(text)
    roll_texts = _list_roll_texts(text)
    if len(roll_texts) > MAX_INLINE_ROLLS:
        raise UserError(f"One text can hold {MAX_INLINE_ROLLS} rolls at most.")
    bonus_owner = None if speaker.profile.is_secret else speaker.character
    resolve_name = build_name_resolver(context, context.user_id, bonus_owner)
    results = [roll_inline_dice(roll_text, context.dice, resolve_name) for roll_text in roll_texts]
    return Speech(
        _render_lines(text, [result.text for result in results]),
        [breakdown for result in results for breakdown in result.breakdowns],
    )


def revise_speech(text: str, totals: Sequence[Markup]) -> list[Markup]:
    """Render `text`. Raises `UserError` unless its rolls are exactly `totals`, in order."""
    text = _normalize_paragraphs(text)
    expected_texts = [format_total_source(total) for total in totals]
    if _list_roll_texts(text) != expected_texts:
        advice = f"Keep {' then '.join(expected_texts)}." if totals else "Roll in a new /say."
        raise UserError(f"An edit can't add, change or remove a roll. {advice}")
    return _render_lines(text, totals)


def _normalize_paragraphs(text: str) -> str:
    text = "\n".join(map(normalize_whitespace, text.splitlines()))
    return _BLANK_LINES.sub("\n\n", text).strip()


def _list_roll_texts(text: str) -> list[str]:
    return [match[0] for match in BRACKETED_ROLL.finditer(text)]


def _render_lines(text: str, totals: Sequence[Markup]) -> list[Markup]:
    source_lines = BRACKETED_ROLL.sub(ROLL_PLACEHOLDER, text).split("\n")
    if len(source_lines) > MAX_SPEECH_LINES:
        raise UserError(f"A speech can be {MAX_SPEECH_LINES} lines at most.")
    remaining_totals = iter(totals)
    lines = [format_emphasis(line, remaining_totals) for line in source_lines]
    markup = "\n".join(lines)
    if not markup.strip():
        raise UserError("Give them something to say.")
    if get_utf16_length(markup) > MAX_RENDERED_LENGTH:
        raise UserError("With its formatting and rolls, that is too long for one message.")
    return lines
