-- A `position` is a key as key.rs writes it. Points are those of its canonical form, and scores are the mover's.

-- Sente's own results.
CREATE TABLE analyses (
  position BLOB PRIMARY KEY,
  -- The best search so far. A score beyond 29000 either way is a proof.
  score INTEGER NOT NULL,
  depth INTEGER NOT NULL,
  nodes INTEGER NOT NULL,
  network INTEGER NOT NULL,
  line BLOB NOT NULL,
  -- The most that a move which is not in this table is worth. NULL if the result is only part of a parent's search.
  others INTEGER,
  -- The rest follows from the columns above, here and in the positions that come after this one.
  value INTEGER NOT NULL,
  value_depth INTEGER NOT NULL,
  value_nodes INTEGER NOT NULL,
  black_cost INTEGER,
  white_cost INTEGER
) WITHOUT ROWID;

-- What people wrote, and other programs' results. A row with nothing in it is a position of somebody's tree.
CREATE TABLE notes (
  position BLOB PRIMARY KEY,
  comment TEXT NOT NULL,
  labels TEXT NOT NULL,
  opinion TEXT
) WITHOUT ROWID;

CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  -- The key of the first position and then the moves, in the least of their images; and a checksum to find that by.
  line BLOB NOT NULL,
  checksum INTEGER NOT NULL,
  black TEXT NOT NULL,
  white TEXT NOT NULL,
  event TEXT NOT NULL,
  round TEXT NOT NULL,
  -- As much of YYYYMMDD as is known.
  date TEXT NOT NULL,
  -- 0 unknown, 1 black won, 2 white won, 3 drawn.
  outcome INTEGER NOT NULL
);
CREATE INDEX games_by_checksum ON games (checksum);

CREATE TABLE records (game INTEGER PRIMARY KEY, sgf TEXT NOT NULL);

-- The games that reached each position, in sorted runs as visits.rs describes.
CREATE TABLE runs (id INTEGER PRIMARY KEY, visits INTEGER NOT NULL);
CREATE TABLE visits (
  run INTEGER NOT NULL,
  position BLOB NOT NULL,
  games BLOB NOT NULL,
  PRIMARY KEY (run, position)
) WITHOUT ROWID;
