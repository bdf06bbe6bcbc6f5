-- What an import corrected, so that undoing the import can take it back.
CREATE TABLE import_corrections (
    guild_id INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    former TEXT,            -- the result as it was, in JSON, or NULL once someone in it is forgotten
    corrected TEXT NOT NULL, -- a digest of the result as the import left it
    PRIMARY KEY (guild_id, import_id, result_id)
) WITHOUT ROWID;
CREATE INDEX import_corrections_by_result ON import_corrections (result_id);
