"""Reading a database's state without the store."""

import json

from bot import registry

SHARED_RECORD_TYPES = (
    *registry.CAMPAIGN_RECORD_TYPES,
    *registry.TRANSIENT_RECORD_TYPES,
    *registry.OTHER_RECORD_TYPES,
)
UNJOURNALLED_KINDS = {"serial"} | {
    record_type.kind for record_type in SHARED_RECORD_TYPES if not record_type.is_journalled
}


def query_state(db):
    """Return the journalled records, parsed and by scope and subject, and the stacks."""
    records = {
        (scope, subject): json.loads(body)
        for scope, subject, body in db.execute("SELECT * FROM records")
        if subject.partition("/")[0] not in UNJOURNALLED_KINDS
    }
    return records, db.execute("SELECT * FROM stacks").fetchall()
