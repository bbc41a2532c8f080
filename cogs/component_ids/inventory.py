"""The components of the hold, the ledger, a character's gear and the shop."""

from typing import Literal

from cogs.ui.components import ComponentId

PUBLIC_BOARD_INDEX = -1
"""The `page_index` of a component that is not on a private page, which would need an update."""
FROM_MENU = -1
"""The value of a field that the menu's selection supplies."""

type GearAction = Literal["equip", "unequip", "use", "give", "stow", "sell", "drop"]


class OpenHoldId(ComponentId, key="hold.open"):
    pass


class OpenGearId(ComponentId, key="gear.open"):
    character_id: int


class OpenShopId(ComponentId, key="shop.open"):
    character_id: int


class ContainerViewId(ComponentId, key="hold"):
    container_id: int


class ContainerPageId(ComponentId, key="hold.page"):
    container_id: int
    page_index: int


class TakeItemId(ComponentId, key="take"):
    container_id: int
    quantity: int
    """0 for the whole stack."""
    item_key: str
    """Empty for the menu of a board that version 0.1 posted."""


class TakeItemsId(ComponentId, key="hold.take"):
    container_id: int
    page_index: int


class SellMenuId(ComponentId, key="hold.sell.list"):
    container_id: int
    page_number: int
    """As for `StowMenuId`."""
    board_index: int = PUBLIC_BOARD_INDEX


class SellItemsId(ComponentId, key="hold.sell"):
    container_id: int
    board_index: int = PUBLIC_BOARD_INDEX


class OpenContainerFormId(ComponentId, key="hold.form"):
    action: Literal["add", "split"]
    container_id: int
    page_index: int


class ContainerFormId(ComponentId, key="hold.submit"):
    action: Literal["add", "split", "take", "stow", "sell"]
    container_id: int
    page_index: int = PUBLIC_BOARD_INDEX


class StowMenuId(ComponentId, key="stow.list"):
    container_id: int
    page_number: int
    """0 opens the first page as a new message. Its own buttons count from 1."""
    board_index: int = PUBLIC_BOARD_INDEX
    """The page of the private board that the menu replaces."""


class StowItemId(ComponentId, key="stow"):
    container_id: int
    board_index: int = PUBLIC_BOARD_INDEX


class LedgerPageId(ComponentId, key="book"):
    user_id: int
    character_id: int
    page_index: int
    item_key: str


class GearPageId(ComponentId, key="gear.page"):
    character_id: int
    page_index: int


class EquipItemId(ComponentId, key="equip"):
    character_id: int
    item_key: str


class EquipItemsId(ComponentId, key="equip.list"):
    character_id: int


# A panel's `first_entry_number` is that of the first change made from it, or 0 if there is none.


class GearPanelId(ComponentId, key="gear.panel"):
    character_id: int
    first_entry_number: int
    page_index: int


class GearItemId(ComponentId, key="gear.item"):
    character_id: int
    first_entry_number: int


class GearTargetsId(ComponentId, key="gear.to"):
    character_id: int
    first_entry_number: int
    action: GearAction
    page_index: int
    abbreviated_key: str


class GearActionId(ComponentId, key="gear.do"):
    character_id: int
    first_entry_number: int
    action: GearAction
    target_id: int
    """The recipient or the patient, `FROM_MENU`, or 0 for none."""
    is_form: bool
    abbreviated_key: str


class UndoGearActionId(ComponentId, key="gear.undo"):
    character_id: int
    first_entry_number: int
    page_index: int
    entry_number: int


class ClosePanelId(ComponentId, key="gear.done"):
    character_id: int
    first_entry_number: int
    last_entry_number: int
    is_shop: bool


class ShopPageId(ComponentId, key="shop"):
    character_id: int
    category_index: int
    """`FROM_MENU` for the menu of categories."""
    page_index: int
    first_entry_number: int = 0


class BuyItemId(ComponentId, key="buy"):
    character_id: int
    category_index: int = 0
    page_index: int = 0
    first_entry_number: int = 0


class UndoPurchaseId(ComponentId, key="shop.undo"):
    character_id: int
    category_index: int
    page_index: int
    first_entry_number: int
    entry_number: int


class EquipPurchaseId(ComponentId, key="shop.equip"):
    character_id: int
    category_index: int
    page_index: int
    first_entry_number: int
    abbreviated_key: str
