"""Long lists, a page at a time. Turning a page is private, so it never moves anyone else's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from cogs.ui.components import ComponentId
from cogs.ui.reply import Button, Component, Reply
from rules.markdown import Text, describe_tokens, render_text, strip_markdown

DEFAULT_PAGE_SIZE = 15

_SCREEN_ROWS_PER_PAGE = 18
_SCREEN_ROWS_ABOVE_MENU = 15
_CHARACTERS_PER_SCREEN_ROW = 36

type PageSource[T] = Callable[[int, int], Sequence[T]]
"""Returns the items for a limit and an offset."""


@dataclass(frozen=True, slots=True)
class Page[T]:
    items: Sequence[T]
    index: int
    has_next: bool
    page_count: int | None = None

    @classmethod
    def from_sequence(
        cls, items: Sequence[T], index: int, size: int = DEFAULT_PAGE_SIZE
    ) -> Page[T]:
        """Return the page `index` of `items`, or the nearest page that exists."""
        return cls.from_counted_source(
            lambda limit, offset: items[offset : offset + limit], len(items), index, size
        )

    @classmethod
    def from_counted_source(
        cls, source: PageSource[T], item_count: int, index: int, size: int = DEFAULT_PAGE_SIZE
    ) -> Page[T]:
        """Return the page `index` of `source`, or the nearest page that exists."""
        page_count = max(1, ceil(item_count / size))
        index = max(0, min(index, page_count - 1))
        return cls(source(size, index * size), index, index + 1 < page_count, page_count)

    @staticmethod
    def from_lines(lines: Sequence[Text], index: int) -> Page[Text]:
        """Return the page `index` of `lines` of any length. A page fills about one screen."""
        rendered_lines: list[Text] = [*map(render_text, lines)]
        pages = split_into_pages(
            rendered_lines, _count_line_rows, len(lines), _SCREEN_ROWS_PER_PAGE
        )
        return Page.from_pages(pages, index)

    @classmethod
    def from_pages(cls, pages: Sequence[Sequence[T]], index: int) -> Page[T]:
        """Return the page `index` of `pages`, or the nearest page that exists."""
        index = max(0, min(index, len(pages) - 1))
        return cls(pages[index], index, index + 1 < len(pages), len(pages))

    @classmethod
    def from_measured_source(
        cls, source: PageSource[T], index: int, size: int, count_rows: Callable[[T], int]
    ) -> Page[T]:
        """Return the page `index` of `source`: up to `size` items that fit on one screen.

        A page's offset depends on the earlier pages, so they are loaded too.
        """
        limit = (max(0, index) + 1) * size + 1
        items = source(limit, 0)
        page = cls.from_pages(split_into_pages(items, count_rows, size), index)
        return page if len(items) < limit else replace(page, page_count=None)

    def format_footer(self) -> list[Text]:
        """Return the line with the page's number, or no line if it is the only page."""
        if not (self.index or self.has_next):
            return []
        total = f" of {self.page_count}" if self.page_count else ""
        return [t"-# Page {self.index + 1}{total}"]

    def build_buttons(self, build_id: Callable[[int], ComponentId]) -> list[Component]:
        """Return buttons for the adjacent pages. `build_id` gets the index of a page."""
        buttons: list[Component] = []
        if self.index:
            buttons.append(Button("Previous", build_id(self.index - 1)))
        if self.has_next:
            buttons.append(Button("Next", build_id(self.index + 1)))
        return buttons

    def build_reply(self, lines: Sequence[Text], build_id: Callable[[int], ComponentId]) -> Reply:
        """Return `lines` with this page's footer and buttons."""
        return Reply([*lines, *self.format_footer()], self.build_buttons(build_id))


def count_screen_rows(character_count: int) -> int:
    """Return the number of rows that a line of `character_count` characters wraps to."""
    return ceil(character_count / _CHARACTERS_PER_SCREEN_ROW) or 1


def count_text_rows(lines: Iterable[Text]) -> int:
    """Return the number of screen rows that `lines` wrap to."""
    return sum(map(_count_line_rows, lines))


def _count_line_rows(line: Text) -> int:
    text = describe_tokens(strip_markdown(render_text(line)))
    return sum(count_screen_rows(len(part)) for part in text.split("\n"))


def split_into_pages[T](
    items: Iterable[T],
    count_rows: Callable[[T], int],
    size: int,
    max_row_count: int = _SCREEN_ROWS_ABOVE_MENU,
) -> list[list[T]]:
    """Return at least one page. Each has up to `size` of `items`, within `max_row_count` rows."""
    pages: list[list[T]] = [[]]
    row_count = 0
    for item in items:
        item_row_count = count_rows(item)
        is_full = len(pages[-1]) == size or row_count + item_row_count > max_row_count
        if pages[-1] and is_full:
            pages.append([])
            row_count = 0
        pages[-1].append(item)
        row_count += item_row_count
    return pages


def make_private_page(reply: Reply) -> Reply:
    """Make `reply` a private page that replaces the previous one, and return it."""
    reply.visibility = "private"
    reply.edits_in_place = True
    reply.refresh_id = None
    return reply
