-- A scope is whoever a row belongs to: a campaign, a server or a user. All three are named by
-- Discord ids (a campaign by that of the command that started it), so they never collide.

CREATE TABLE records (
    scope   INTEGER NOT NULL,
    subject TEXT NOT NULL,  -- kind/key, such as sheet/3
    body    TEXT NOT NULL,  -- JSON
    PRIMARY KEY (scope, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE stacks (
    scope       INTEGER NOT NULL,
    holder      TEXT NOT NULL,  -- the subject of a character or a container
    key         TEXT NOT NULL,
    name        TEXT NOT NULL,
    note        TEXT NOT NULL,
    price       INTEGER,
    encumbrance REAL,
    quantity    INTEGER NOT NULL CHECK (quantity > 0),
    claimed     INTEGER NOT NULL CHECK (claimed BETWEEN 0 AND quantity),
    spent       INTEGER NOT NULL CHECK (spent >= 0),
    PRIMARY KEY (scope, holder, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal (
    scope      INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    guild      INTEGER NOT NULL,  -- 0 outside a server
    user       INTEGER NOT NULL,
    at         INTEGER NOT NULL,  -- Unix time
    kind       TEXT NOT NULL CHECK (kind IN ('roll', 'change', 'undo')),
    visibility TEXT NOT NULL CHECK (visibility IN ('public', 'private', 'gm')),
    summary    TEXT NOT NULL,
    detail     TEXT NOT NULL,     -- the rest of the reply, if dice were rolled
    faces      TEXT,              -- JSON: the dice as they fell, by their sides
    typed      TEXT,              -- the notation of a /roll
    request    TEXT,              -- JSON: what it takes to do this again
    undone_by  INTEGER,           -- 0 once it can no longer be undone
    PRIMARY KEY (scope, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX journal_changes ON journal (scope, number) WHERE kind != 'roll';
CREATE INDEX journal_typed ON journal (user, guild, at) WHERE typed IS NOT NULL;

-- How to reverse an entry's changes to records. Equal bodies mean that it only relied on one.
CREATE TABLE revisions (
    scope   INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    owner   INTEGER NOT NULL,  -- the record's own scope
    subject TEXT NOT NULL,
    before  TEXT,
    after   TEXT,
    PRIMARY KEY (scope, number, owner, subject)
) STRICT, WITHOUT ROWID;

-- The ledger: an entry's changes to stacks, as differences.
CREATE TABLE movements (
    scope    INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    holder   TEXT NOT NULL,
    key      TEXT NOT NULL,
    quantity INTEGER NOT NULL,
    claimed  INTEGER NOT NULL,
    spent    INTEGER NOT NULL,
    before   TEXT,              -- JSON: the stack's name, note, price and encumbrance
    after    TEXT,
    secret   INTEGER NOT NULL,  -- a foe's gear is not in the ledger
    PRIMARY KEY (scope, number, holder, key)
) STRICT, WITHOUT ROWID;

CREATE INDEX movements_by_item ON movements (scope, key, number);

-- Interactions already acted on, so that a replayed event changes nothing.
CREATE TABLE handled (interaction INTEGER PRIMARY KEY) STRICT;

-- Reminders, nudges and erasures, by when they fall due.
CREATE INDEX records_due ON records (body ->> 'due') WHERE subject GLOB 'timer.*';
