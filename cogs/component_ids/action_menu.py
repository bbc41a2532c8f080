"""The components inside the Act… menu. A `menu_token` is a `ReadyActor.menu_token`."""

from typing import Literal

from cogs.ui.components import ComponentId


class ActionMenuId(ComponentId, key="act.menu"):
    combat_id: int
    character_id: int = 0
    """0 asks which character, or is the menu that does."""
    page_index: int = 0
    """A menu of characters has its offset here."""


class ChooseActionId(ComponentId, key="act.do"):
    character_id: int
    menu_token: int
    action_checksum: int
    """A menu has its negated number here."""


class ActionTargetId(ComponentId, key="act.on"):
    character_id: int
    menu_token: int
    action_checksum: int
    page_index: int
    is_menu: bool


class WithdrawId(ComponentId, key="act.leave"):
    character_id: int
    menu_token: int
    is_surrender: bool


class AttackDraftId(ComponentId, key="act.aim"):
    character_id: int
    menu_token: int
    weapon_checksum: int = 0
    mode_mask: int = 0
    """One bit for each of the weapon's modes."""
    target_id: int = 0
    """0 for the first enemy."""
    other_target_mask: int = 0
    """One bit for each visible combatant."""
    page_index: int = 0
    control: Literal["", "weapon", "target", "modes", "others"] = ""
    """For a menu, the part of the draft that it sets."""


class ConfirmAttackId(AttackDraftId, key="act.attack"):
    """Makes the attack that the draft describes."""
