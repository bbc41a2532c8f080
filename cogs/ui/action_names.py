"""The command that performs each action that the rules' text refers to."""

from rules.actions import UserAction, replace_action_markers

COMMANDS_BY_ACTION: dict[str, str] = {
    UserAction.ADD_COMBATANT: "/combat add",
    UserAction.ADD_ITEM: "/party add",
    UserAction.ADD_MONEY: "/party credits",
    UserAction.BREAK_LOCK: "/vitality unlock",
    UserAction.BROWSE_SHOP: "/gear shop",
    UserAction.CLEAR_JAM: "/vitality unjam",
    UserAction.DEAL_DAMAGE: "/damage",
    UserAction.DESIGN_SHIP: "/blaster ship",
    UserAction.DROP_ITEM: "/gear drop",
    UserAction.EDIT_CHARACTER: "/character edit",
    UserAction.ENTER_CHARACTER: "/character enter",
    UserAction.FACE_HAZARD: "/troopers hazard",
    UserAction.GIVE_CARE: "/blaster care",
    UserAction.GRANT_ARTIFACT: "/xerospace artifact",
    UserAction.HEAL: "/heal",
    UserAction.JUMP: "/xerospace jump",
    UserAction.LEVEL_UP: "/levelup",
    UserAction.LOOK_UP: "/lookup",
    UserAction.MAKE_CHECK: "/xerospace check",
    UserAction.PAY_MONEY: "/gear pay",
    UserAction.REPAIR_VEHICLE: "/vehicle repair",
    UserAction.REST: "/rest",
    UserAction.SET_EFFECT: "/combat effect",
    UserAction.SET_HOUSE_RULE: "/campaign rules",
    UserAction.SET_RANGE: "/traveller range",
    UserAction.SET_SEAL: "/vitality seal",
    UserAction.SHARE_POOL: "/xerospace pool",
    UserAction.STABILISE: "/vitality stabilise",
    UserAction.STOW_ITEM: "/party stow",
    UserAction.TAKE_COVER: "/blaster cover",
    UserAction.THROW: "/throw",
    UserAction.THROW_FOR_SURPRISE: "/traveller surprise",
    UserAction.USE_ITEM: "/gear use",
    UserAction.USE_REACTOR: "/vitality reactor",
}


def insert_command_names(text: str) -> str:
    """Return `text` with the marker of each action replaced by the name of its command."""
    return replace_action_markers(text, COMMANDS_BY_ACTION)
