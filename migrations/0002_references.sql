-- JSON: the entries that this one reverted (negative numbers) and reapplied (positive), in order.
ALTER TABLE journal ADD COLUMN toggles TEXT;

CREATE INDEX journal_by_user ON journal (scope, user, number);
CREATE INDEX journal_standing ON journal (scope, number, user)
    WHERE kind = 'change' AND undone_by IS NULL;
CREATE INDEX revisions_by_subject ON revisions (scope, subject, number);

-- A reminder with channel 0 is paused.
DROP INDEX records_due;
CREATE INDEX records_due ON records (body ->> 'due')
    WHERE subject GLOB 'timer.*' AND body ->> 'channel' IS NOT 0;

-- Version 1 also set this timer for guilds that were in use. It is set again where it applies.
DELETE FROM records WHERE subject = 'timer.departure/';

-- What each scope stores, apart from its history. A stack counts 60 bytes beyond its text.
CREATE TABLE storage (
    scope       INTEGER PRIMARY KEY,
    stack_count INTEGER NOT NULL,
    byte_count  INTEGER NOT NULL
) STRICT;

INSERT INTO storage SELECT scope, sum(stack_count), sum(byte_count) FROM (
    SELECT scope, 0 AS stack_count, length(CAST(body AS BLOB)) AS byte_count FROM records
    UNION ALL SELECT scope, 1, 60 + length(CAST(name || note AS BLOB)) FROM stacks
) GROUP BY scope;

CREATE TRIGGER record_inserted AFTER INSERT ON records BEGIN
    INSERT INTO storage VALUES (new.scope, 0, length(CAST(new.body AS BLOB)))
    ON CONFLICT DO UPDATE SET byte_count = byte_count + excluded.byte_count;
END;

CREATE TRIGGER record_updated AFTER UPDATE ON records BEGIN
    UPDATE storage
    SET byte_count = byte_count + length(CAST(new.body AS BLOB)) - length(CAST(old.body AS BLOB))
    WHERE scope = new.scope;
END;

CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN
    UPDATE storage SET byte_count = byte_count - length(CAST(old.body AS BLOB))
    WHERE scope = old.scope;
END;

CREATE TRIGGER stack_inserted AFTER INSERT ON stacks BEGIN
    INSERT INTO storage VALUES (new.scope, 1, 60 + length(CAST(new.name || new.note AS BLOB)))
    ON CONFLICT DO UPDATE
    SET stack_count = stack_count + 1, byte_count = byte_count + excluded.byte_count;
END;

CREATE TRIGGER stack_updated AFTER UPDATE ON stacks
WHEN new.name != old.name OR new.note != old.note BEGIN
    UPDATE storage SET byte_count = byte_count
        + length(CAST(new.name || new.note AS BLOB)) - length(CAST(old.name || old.note AS BLOB))
    WHERE scope = new.scope;
END;

CREATE TRIGGER stack_deleted AFTER DELETE ON stacks BEGIN
    UPDATE storage SET stack_count = stack_count - 1,
        byte_count = byte_count - 60 - length(CAST(old.name || old.note AS BLOB))
    WHERE scope = old.scope;
END;
