"""The components of the /play panel."""

from cogs.ui.components import ComponentId


class PanelPageId(ComponentId, key="play"):
    page_key: str
    """Empty for the menu of pages. A page of the sheet is "sheet.gear", for example."""
    page_index: int = 0


class PanelSheetId(ComponentId, key="play.sheet"):
    """A menu of the characters whose sheets can be opened."""
