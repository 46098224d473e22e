-- Times are microseconds since the start of 1970, UTC.

-- Each version of the pack that has been played, with its files.
CREATE TABLE packs (id INTEGER PRIMARY KEY, version TEXT NOT NULL UNIQUE, labels TEXT NOT NULL) STRICT;
CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
CREATE TABLE pack_files (
    pack INTEGER NOT NULL,
    layer INTEGER NOT NULL,
    position INTEGER NOT NULL,
    path TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (pack, layer, position)
) STRICT, WITHOUT ROWID;

-- Each change from one version to another.
CREATE TABLE loads (
    id INTEGER PRIMARY KEY,
    pack INTEGER NOT NULL,
    time INTEGER NOT NULL,
    after_event INTEGER NOT NULL
) STRICT;

CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, state TEXT NOT NULL) STRICT;

-- All that decides an event's odds. Many events share one.
CREATE TABLE situations (
    id INTEGER PRIMARY KEY,
    pack INTEGER NOT NULL,
    event TEXT NOT NULL,
    scenario TEXT NOT NULL,
    UNIQUE (pack, event, scenario)
) STRICT;

-- `turn` is the player's own count of events, which picks the draws. `drops` is `item=count item=count`.
CREATE TABLE events (
    number INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    player INTEGER NOT NULL,
    situation INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    luck REAL NOT NULL,
    drops TEXT NOT NULL
) STRICT;

-- Everything else that happened to a player.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    after_event INTEGER NOT NULL,
    time INTEGER NOT NULL,
    player INTEGER NOT NULL,
    change TEXT NOT NULL
) STRICT;
