"""The components that create, list, advance and treat characters."""

from cogs.ui.components import ComponentId


class CharacterFormId(ComponentId, key="character.ask"):
    is_quick: bool


class CreateCharacterId(ComponentId, key="character.make"):
    is_quick: bool


class RetryCreationId(ComponentId, key="character.again"):
    user_id: int
    concept_index: int
    """-1 for no concept."""
    name: str


class CharacterPageId(ComponentId, key="characters"):
    page_index: int


class DeathStepsId(ComponentId, key="death.steps"):
    """A menu whose values are the ids of dead characters."""


class StowDeadGearId(ComponentId, key="death.stow"):
    character_id: int


class PromoteHirelingId(ComponentId, key="death.promote"):
    """A menu whose values are the ids of hirelings."""

    employer_id: int


class LevelUpId(ComponentId, key="levelup"):
    character_id: int


class RefundXpId(ComponentId, key="xp.refund"):
    offer_entry_number: int


class FirstAidId(ComponentId, key="first.aid"):
    """Treats the party after a combat."""


class SheetPageId(ComponentId, key="sheet"):
    character_id: int
    """0 opens a new message, for the active character of whoever clicks."""
    page: str = "main"
    page_index: int = 0


class SheetAttackId(ComponentId, key="sheet.attack"):
    character_id: int
    weapon_checksum: int
    """It stands for the weapon's name, which can be too long for an id."""


class SheetAttackTargetId(ComponentId, key="sheet.attack.target"):
    character_id: int
    weapon_checksum: int
    page_index: int
    """A button opens this page of targets, and the menu submits a target's id."""
    is_menu: bool


class SheetThrowId(ComponentId, key="sheet.throw"):
    character_id: int
    menu_offset: int = 0


class SheetPowerId(ComponentId, key="sheet.power"):
    character_id: int
    menu_offset: int = 0


class SheetPowerTargetId(ComponentId, key="sheet.power.target"):
    character_id: int
    power_name: str
    page_index: int
    """A button opens this page of targets, and the menu submits a target's id."""
    is_menu: bool
