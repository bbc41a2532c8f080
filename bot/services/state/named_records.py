"""A campaign's records that the GM names: notes, random tables, encounters and homebrew."""

from dataclasses import dataclass

from bot.services.state.permissions import Permissions
from bot.services.state.records import CampaignRecords
from rules.core.models import Record
from rules.core.name_matching import build_not_found_error, match_name, normalize_name


@dataclass(frozen=True, slots=True)
class NamedRecordRepository[R: Record]:
    """The records of `record_type`, which has a `name` field and is keyed by it."""

    records: CampaignRecords
    permissions: Permissions
    record_type: type[R]

    def list_visible(self) -> list[R]:
        """Return the records that the caller may know of."""
        return list(filter(self._is_visible, self.records.get_all(self.record_type).values()))

    def list_names(self) -> list[str]:
        """Return the names of the records that the caller may know of."""
        return [str(vars(record)["name"]) for record in self.list_visible()]

    def get_visible(self, name: str) -> R | None:
        """Return the record called `name`, if it exists and the caller may know of it."""
        record = self.records.get(self.record_type, normalize_name(name))
        return record if record and self._is_visible(record) else None

    def find_record(self, query: str) -> R:
        """Return the only visible record that `query` matches, or raise `NameResolutionError`."""
        if record := self.get_visible(query):
            return record
        error_prefix = f"There is no {self.record_type.kind} called"
        return self.require_record(match_name(query, self.list_names(), error_prefix))

    def require_record(self, name: str) -> R:
        """Return the visible record with the full name `name`, or raise `NameNotFoundError`."""
        if record := self.get_visible(name):
            return record
        error_prefix = f"There is no {self.record_type.kind} called"
        raise build_not_found_error(name, self.list_names(), error_prefix)

    def save_record(self, name: str, record: R) -> R | None:
        """Store `record` under `name`, and return the record that it replaces."""
        replaced_record = self.records.get(self.record_type, normalize_name(name))
        self.records.put(record, normalize_name(name))
        return replaced_record

    def delete_record(self, query: str) -> R:
        """Delete and return the result of `find_record`."""
        record = self.find_record(query)
        self.records.delete(self.record_type, normalize_name(vars(record)["name"]))
        return record

    def _is_visible(self, record: R) -> bool:
        return self.permissions.is_gm or not record.is_gm_only
