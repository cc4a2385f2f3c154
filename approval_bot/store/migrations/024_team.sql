-- Changes to the approvers that the settings name. They hold only for the chat they were made in.
CREATE TABLE team (
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    approves INTEGER NOT NULL,
    UNIQUE (chat, user)
);

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code_hash TEXT NOT NULL UNIQUE,
    inviter INTEGER NOT NULL,
    made_at TEXT NOT NULL,
    guest INTEGER,  -- NULL until the link is used
    guest_name TEXT NOT NULL DEFAULT ''
);

-- The bot's name in Telegram, which a link to it needs. It has at most one row.
CREATE TABLE bot_name (id INTEGER PRIMARY KEY CHECK (id = 1), name TEXT NOT NULL);
