"""Version 2: references to characters in text, tagged requests, and valid campaigns."""

import json
import re
from copy import deepcopy
from itertools import count

from migrations import Body, DataUpgrade, ScopeData
from migrations.helpers import escape_markdown, format_reference, normalize_name, strip_markdown

_RENAME_SUMMARY = re.compile(r"\*\*(.+?) is edited\*\*: now called (.+?)(?:; .*)?")
_KINDS_OF_OTHER_SCOPES = ("channel/", "listing/", "macro/")


class Upgrade(DataUpgrade):
    def __init__(self, data: ScopeData) -> None:
        super().__init__(data)
        self._references = _map_names_to_references(data)
        bodies = *data.records.values(), *(body for _, body in data.earlier_profiles)
        other_names = {*data.item_names, *(body.get("name") for body in bodies)}
        names_pattern = _compile_names(set(self._references))
        # An item, a note or a foe whose name contains a character's name is not a reference.
        containing_names = {
            escaped_name
            for name in other_names
            if isinstance(name, str) and names_pattern.search(escaped_name := escape_markdown(name))
        }
        self._pattern = _compile_names({*self._references, *containing_names})

    def upgrade_text(self, markup: str) -> str:
        return self._pattern.sub(lambda match: self._references.get(match[0], match[0]), markup)

    def upgrade_request(self, request: str) -> str:
        if not request.startswith("{"):
            macro_owner, _, label = request.partition(" ")
            return json.dumps({"roll": {"macro_owner": int(macro_owner), "label": label}})
        fields = json.loads(request)
        for order in fields.get("orders", ()):
            order["outcome"] = self.upgrade_text(escape_markdown(order.get("outcome", "")))
        return json.dumps({"attack" if "orders" in fields else "throw": fields})

    def upgrade_record(self, subject: str, body: Body) -> Body:
        body = deepcopy(body)
        match subject.partition("/")[0], body:
            case "sheet", {"lock": {"target": target_id, "name": name} as lock}:
                owner_id = self.data.records.get(f"character/{target_id}", {}).get("owner")
                lock["name"] = format_reference(escape_markdown(name), target_id, owner_id)
            case "fight", {"gone": defeats}:
                for defeat in defeats:
                    defeat.pop("name", None)
            case "reactor", {"outage": dict(outage)}:
                outage.pop("place", None)
            case "character", {"role": "hireling", "employer": employer_id}:
                employer = self.data.records.get(f"character/{employer_id}", {})
                if employer.get("role") in {"npc", "foe"}:
                    body["role"] = "npc"
                    if employer.get("hidden"):
                        body["hidden"] = True
            case "request", {"answers": answers}:
                body["characters"] = [int(character_id) for character_id in answers]
                del body["answers"]
        return body

    def upgrade_records(self) -> dict[str, Body]:
        records = super().upgrade_records()
        for subject, body in self.data.records.items():
            if subject.startswith("request/"):
                entries = {key: number for key, number in body["answers"].items() if number}
                if entries:
                    records[subject.replace("request", "request.answers")] = {"entries": entries}
        if "campaign/" in records:
            _remove_dangling_references(records)
            _rename_duplicates(records, "container/", {"hold", "thehold"})
            _rename_duplicates(records, "character/", set())
        return records


def _map_names_to_references(data: ScopeData) -> dict[str, str]:
    """Map each escaped name that a player's character has had to a reference to it."""
    characters: dict[str, tuple[int, int]] = {}
    for subject, body in (*data.earlier_profiles, *data.records.items()):
        if subject.startswith("character/") and body.get("owner"):
            characters[body["name"]] = int(subject.partition("/")[2]), body["owner"]
    # An export has no revisions, and the database keeps them only for a time.
    for summary in reversed(data.summaries):
        if (rename := _RENAME_SUMMARY.fullmatch(summary)) and strip_markdown(
            rename[2]
        ) in characters:
            characters.setdefault(strip_markdown(rename[1]), characters[strip_markdown(rename[2])])
    return {
        escape_markdown(name): format_reference(escape_markdown(name), *ids)
        for name, ids in characters.items()
    }


def _compile_names(names: set[str]) -> re.Pattern[str]:
    """Return a pattern that matches the longest of `names` as whole words, even if underlined."""
    alternatives = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W_])(?<!\\)(?:{alternatives or '(?!)'})(?![^\W_])")


def _remove_dangling_references(records: dict[str, Body]) -> None:
    """Remove what an undo or an import of version 1 could leave behind."""
    for subject, body in list(records.items()):
        kind, _, key = subject.partition("/")
        is_orphan_combatant = kind == "combatant" and not (
            f"character/{key}" in records and f"fight/{body['fight']}" in records
        )
        if is_orphan_combatant or subject.startswith(_KINDS_OF_OTHER_SCOPES):
            del records[subject]
        for field_name in {"seat": ["active"], "character": ["employer"]}.get(kind, ()):
            if f"character/{body.get(field_name)}" not in records:
                body.pop(field_name, None)


def _rename_duplicates(records: dict[str, Body], prefix: str, used_keys: set[str]) -> None:
    """Append a number to each visible name that an older record of the same kind has too."""
    subjects = [subject for subject in records if subject.startswith(prefix)]
    all_keys = used_keys | {normalize_name(records[subject]["name"]) for subject in subjects}
    suffixes = count(2)
    for subject in sorted(subjects, key=lambda subject: int(subject.removeprefix(prefix))):
        body = records[subject]
        if body.get("hidden"):
            continue
        if normalize_name(body["name"]) in used_keys:
            candidates = (f"{body['name'][:35]} {suffix}" for suffix in suffixes)
            body["name"] = next(name for name in candidates if normalize_name(name) not in all_keys)
        used_keys.add(normalize_name(body["name"]))
