"""Writing one character to a file, and reading one back."""

from bot.exports.schemas import (
    VERSION,
    CharacterFile,
    ExportedStack,
    parse_export,
    wrap_import_errors,
)
from bot.services.context import CommandContext
from bot.services.validation import find_character_violation, find_stack_violation
from rules.core.character import Character, NewCharacter, Profile
from rules.core.currency import DEFAULT_CURRENCY
from rules.core.inventory import MAX_CARRIED_KINDS, build_money_stack, validate_stack
from rules.errors import UserError
from rules.registry import GAMES


def dump_character(context: CommandContext, character: Character) -> bytes:
    """Return the JSON of a `CharacterFile` for `character`."""
    profile = character.profile
    sheet = character.sheet
    file = CharacterFile(
        skillthrow="character",
        version=VERSION,
        game=context.game.key,
        name=profile.name,
        portrait=profile.portrait,
        notes=profile.notes,
        sheet=sheet.remove_secrets(sheet.model_dump(mode="json", exclude_defaults=True)),
        gear=[
            ExportedStack.from_stack(stack) for _, stack in sorted(character.gear.stacks.items())
        ],
    )
    return file.model_dump_json(exclude_defaults=True, indent=1).encode()


def parse_character_file(content: bytes) -> CharacterFile:
    return parse_export(content, CharacterFile)


def load_character(context: CommandContext, file: CharacterFile) -> NewCharacter:
    """Return the character in `file`. Raises `UserError` if it is invalid, or of another game."""
    game = context.game
    if file.game != game.key:
        title = GAMES[file.game].title if file.game in GAMES else "another game"
        raise UserError(f"That character is for {title}, and this campaign plays {game.title}.")
    if len(file.gear) > MAX_CARRIED_KINDS + 1:  # money is a stack too
        raise UserError(f"A character can carry {MAX_CARRIED_KINDS} kinds of item at most.")
    with wrap_import_errors("the character"):
        gear = [
            build_money_stack(exported.quantity)
            if DEFAULT_CURRENCY.matches_name(exported.name)
            else validate_stack(game.catalogue, exported.stack, is_gm=True)
            for exported in file.gear
        ]
        if any(stack.claimed > stack.quantity for stack in gear):
            raise ValueError("more of an item is claimed than held.")
        new_character = NewCharacter(game.sheet_type.model_validate(file.sheet), gear)
        character = new_character.build_character(Profile(name=file.name))
        violations = *map(find_stack_violation, gear), find_character_violation(context, character)
        if violation := next(filter(None, violations), None):
            raise ValueError(violation)
    return new_character
