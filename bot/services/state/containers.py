"""The containers in which the party keeps its shared items: the hold, and any others."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.services.state.records import CampaignRecords
from bot.store.inventory import InventoryTotals
from rules.core.campaign import Container, VehicleItem
from rules.core.game import Game
from rules.core.inventory import MAX_CONTAINER_KINDS, Inventory, ItemStack
from rules.core.name_matching import find_by_name, normalize_name, validate_name
from rules.errors import UserError

HOLD_CONTAINER_ID = 0
"""The container that every party has. It has no record."""
HOLD_NAMES = ("Hold", "The hold")
"""Its name in a list, and at the start of a sentence."""
MAX_CONTAINER_NAME_LENGTH = 40


@dataclass(slots=True)
class PartyContainer(Inventory):
    id: int = HOLD_CONTAINER_ID

    @property
    def is_hold(self) -> bool:
        return self.id == HOLD_CONTAINER_ID

    @property
    def inline_name(self) -> str:
        """The name for the middle of a sentence."""
        return self.name.lower() if self.is_hold else self.name


def is_hold_name(name: str) -> bool:
    """Return whether `name` is a spelling of the default container's name."""
    return normalize_name(name) in map(normalize_name, HOLD_NAMES)


class Containers:
    """Loads each container once, so that containers can be compared by identity."""

    def __init__(self, records: CampaignRecords, get_game: Callable[[], Game]) -> None:
        self._records = records
        self._get_game = get_game
        self._containers: dict[int, PartyContainer] = {}

    def clear_cache(self) -> None:
        self._containers.clear()

    def __getitem__(self, container_id: int) -> PartyContainer:
        """Return a container. Raises `UserError` if it does not exist."""
        if container_id not in self._containers:
            self._containers[container_id] = PartyContainer(
                self._get_name(container_id),
                self._records.get_stacks(Container, container_id),
                MAX_CONTAINER_KINDS,
                self._get_game().currency,
                container_id,
            )
        return self._containers[container_id]

    def _get_name(self, container_id: int) -> str:
        if container_id == HOLD_CONTAINER_ID:
            return HOLD_NAMES[1]
        if record := self._records.get(Container, container_id):
            return record.name
        raise UserError("The party no longer has that container.")

    @property
    def hold(self) -> PartyContainer:
        """The default container. Its money is the party's purse."""
        return self[HOLD_CONTAINER_ID]

    def get_ids_by_name(self) -> dict[str, int]:
        records = self._records.get_all(Container).items()
        other_ids = {record.name: int(key) for key, record in records}
        return {HOLD_NAMES[0]: HOLD_CONTAINER_ID} | other_ids

    def find_container(self, name: str | None) -> PartyContainer:
        """Return the container called `name`, or by default the hold. Raises `UserError`."""
        if not name or is_hold_name(name):
            return self.hold
        return self[find_by_name(name, self.get_ids_by_name(), "The party has no container called")]

    def list_items(self, container_id: int, limit: int, offset: int) -> list[tuple[str, ItemStack]]:
        """Return a page of a container's keys and stacks, without loading the rest."""
        return self._records.get_stacks(Container, container_id).list_items(limit, offset)

    def compute_totals(self, container_id: int) -> InventoryTotals:
        """Return the value and the load of a container's items, without loading them all."""
        stacks = self._records.get_stacks(Container, container_id)
        return stacks.compute_totals(self._get_game().catalogue.by_key)

    def get_vehicle_item(self, container_id: int) -> VehicleItem | None:
        """Return the item that a container was converted from, or None if it is no vehicle."""
        record = self._records.get(Container, container_id)
        return record.vehicle if record else None

    def count_free_slots(self) -> int:
        """Return how many more containers the party can have."""
        return Container.max_count - len(self._records.get_all(Container))

    def create_container(
        self, text: str, vehicle: VehicleItem | None = None, container_id: int | None = None
    ) -> PartyContainer:
        """Add a container named `text`. Raises `UserError` for a duplicate, or past the limit.

        `container_id` is given only for a vehicle that has a character, whose id it shares.
        """
        name = self._validate_unused_name(text, self.get_ids_by_name())
        if self.count_free_slots() <= 0:
            raise UserError(f"A party can have {Container.max_count} containers beside the hold.")
        container_id = container_id or self._records.allocate_id()
        self._records.put(Container(name=name, vehicle=vehicle), container_id)
        return self[container_id]

    def rename_container(self, container_id: int, text: str) -> None:
        """Rename a container other than the hold. Raises `UserError` for a duplicate."""
        other_names = [name for name, key in self.get_ids_by_name().items() if key != container_id]
        name = self._validate_unused_name(text, other_names)
        vehicle = self.get_vehicle_item(container_id)
        self._records.put(Container(name=name, vehicle=vehicle), container_id)
        self._containers.pop(container_id, None)

    @staticmethod
    def _validate_unused_name(text: str, existing_names: Iterable[str]) -> str:
        name = validate_name(text, "A container's name", MAX_CONTAINER_NAME_LENGTH)
        if is_hold_name(name) or normalize_name(name) in map(normalize_name, existing_names):
            raise UserError(f"The party already has a container called {name}.")
        return name
