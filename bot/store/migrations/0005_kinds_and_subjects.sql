-- A game's kind names its policy. Its occasion says which one of that kind it is, such as a daily's day.
ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'table';
ALTER TABLE games ADD COLUMN occasion TEXT;
UPDATE games SET kind = 'solo', occasion = json_extract(CAST(record AS TEXT), '$.daily')
WHERE CASE WHEN json_valid(CAST(record AS TEXT))
           THEN json_extract(CAST(record AS TEXT), '$.options.mode') = 'solo' END;
-- These two also know the games whose record can't be read.
UPDATE games SET kind = 'solo'
WHERE kind = 'table' AND CASE WHEN NOT json_valid(CAST(record AS TEXT)) AND json_valid(CAST(snapshot AS TEXT))
                              THEN json_extract(CAST(snapshot AS TEXT), '$.setup.mode') = 'solo' END;
UPDATE games SET occasion = day FROM daily_attempts WHERE game_id = games.id AND occasion IS NULL;
UPDATE games SET kind = 'daily' WHERE occasion IS NOT NULL;
CREATE INDEX games_damaged ON games (id) WHERE damaged;
-- These answer without the games' own pages, one of which may be corrupt.
DROP INDEX games_by_guild;
CREATE INDEX games_by_guild ON games (guild_id, open, damaged, kind);
DROP INDEX games_by_channel;
CREATE INDEX games_by_channel ON games (channel_id, open, damaged) WHERE open;

-- A subject is whatever has messages or a deadline: a game, a score sheet, a result, a podium.
-- The schedule holds the time at which each next needs attention.
CREATE TABLE schedule (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    guild_id INTEGER, -- NULL in a DM
    due_at REAL NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;
CREATE INDEX schedule_by_time ON schedule (due_at);
INSERT INTO schedule SELECT 'game', id, guild_id, due_at FROM games WHERE due_at IS NOT NULL;
INSERT INTO schedule SELECT 'draft', id, guild_id, touched_at + 7 * 86400 FROM drafts;
DROP INDEX games_due;
DROP INDEX drafts_by_age;
ALTER TABLE games DROP COLUMN due_at;

-- Messages that Discord has yet to be told of.
CREATE TABLE outbox (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    guild_id INTEGER,
    slot TEXT NOT NULL,
    stamp INTEGER NOT NULL DEFAULT 0, -- rises when it falls due again, even while it is being sent
    attempts INTEGER NOT NULL DEFAULT 0,
    not_before REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, id, slot)
) WITHOUT ROWID;
INSERT INTO outbox
SELECT 'game', id, guild_id, slot, stamp, attempts, not_before FROM due_messages JOIN games ON id = game_id;
DROP TABLE due_messages;

CREATE TABLE posted_messages (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    guild_id INTEGER,
    slot TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    tag TEXT NOT NULL,
    PRIMARY KEY (kind, id, slot)
) WITHOUT ROWID;
INSERT INTO posted_messages
SELECT 'game', id, guild_id, slot, m.channel_id, message_id, tag FROM messages m JOIN games ON id = game_id;
INSERT INTO posted_messages
SELECT 'draft', id, guild_id, 'card:' || json_extract(record, '$.message[1]'),
       json_extract(record, '$.message[0]'), json_extract(record, '$.message[1]'), ''
FROM drafts WHERE CASE WHEN json_valid(record) THEN json_extract(record, '$.message[1]') IS NOT NULL END;
DROP TABLE messages;
-- Release 1.0.0 kept the DM channel of someone who was forgotten while their DM was on its way.
DELETE FROM posted_messages WHERE kind = 'game' AND slot LIKE 'secrets:%' AND (
    SELECT CASE WHEN json_valid(CAST(record AS TEXT))
                THEN json_extract(CAST(record AS TEXT), '$.seats[' || substr(slot, 9) || '].user_id') IS NULL END
    FROM games WHERE games.id = posted_messages.id);
CREATE INDEX posted_messages_by_message ON posted_messages (message_id);

-- A subject's id can't be a foreign key, so this stands in for ON DELETE CASCADE.
CREATE TRIGGER game_deleted AFTER DELETE ON games BEGIN
    DELETE FROM schedule WHERE kind = 'game' AND id = old.id;
    DELETE FROM outbox WHERE kind = 'game' AND id = old.id;
    DELETE FROM posted_messages WHERE kind = 'game' AND id = old.id;
END;

-- Where each server wants the daily window's podium.
CREATE TABLE daily_channels (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL
);
INSERT INTO daily_channels SELECT guild_id, daily_channel_id FROM servers WHERE daily_channel_id IS NOT NULL;
ALTER TABLE servers DROP COLUMN daily_channel_id;

-- The outbox counts a podium's failures.
ALTER TABLE daily_podiums DROP COLUMN failures;
ALTER TABLE daily_podiums DROP COLUMN not_before;
