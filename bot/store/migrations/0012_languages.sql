-- A locale such as 'de' or 'pt_BR'. Empty: a user follows their Discord, and a server speaks English.
ALTER TABLE preferences ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT '';

-- Their Discord's, as last seen, for DMs. Empty if the bot would answer it in English.
ALTER TABLE preferences ADD COLUMN locale TEXT NOT NULL DEFAULT '';
