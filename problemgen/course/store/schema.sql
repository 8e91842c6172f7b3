-- Times are ISO 8601 in UTC, so that they sort as text. JSON columns hold the records named beside them.

CREATE TABLE assignment (
  id       TEXT NOT NULL,
  seed     TEXT NOT NULL,
  heading  TEXT NOT NULL,  -- Heading
  layout   TEXT NOT NULL,  -- Layout
  deadline TEXT NOT NULL,  -- Deadline
  release  TEXT NOT NULL,  -- Release
  exam     TEXT NOT NULL DEFAULT '{}',  -- Exam
  language TEXT NOT NULL DEFAULT 'en'  -- a supplied language's code, or the text of a .po file
) STRICT;

CREATE TABLE questions (
  number        INTEGER PRIMARY KEY,
  id            TEXT NOT NULL,
  path          TEXT NOT NULL,
  issued_source TEXT NOT NULL,
  source        TEXT NOT NULL,
  marks         TEXT NOT NULL,  -- {answer name: marks}
  revision      INTEGER NOT NULL DEFAULT 0,  -- rises with each regrade
  issued_companions TEXT NOT NULL DEFAULT '[]',  -- [Companion]
  companions        TEXT NOT NULL DEFAULT '[]'   -- [Companion]
) STRICT;

-- The bytes of every Companion in a question or a variant, compressed with zlib.
CREATE TABLE companions (
  digest TEXT PRIMARY KEY,
  packed BLOB NOT NULL
) STRICT;

-- The answers that count for nobody.
CREATE TABLE dropped (
  field  TEXT PRIMARY KEY,
  number INTEGER NOT NULL REFERENCES questions
) STRICT;

CREATE TABLE variants (
  id        INTEGER PRIMARY KEY,
  number    INTEGER NOT NULL REFERENCES questions,
  issued    TEXT NOT NULL,  -- Variant
  corrected TEXT            -- Variant, after a regrade
) STRICT;

-- What the assignments named by `batch --avoid` drew, so that late joiners and resits avoid it too.
CREATE TABLE avoided (
  number INTEGER NOT NULL REFERENCES questions,
  givens TEXT NOT NULL  -- Givens
) STRICT;

CREATE TABLE accepted (
  variant INTEGER NOT NULL REFERENCES variants,
  answer  TEXT NOT NULL,
  value   TEXT NOT NULL,
  PRIMARY KEY (variant, answer, value)
) STRICT;

-- Until someone is known to have written an unnamed copy, a row here with the copy's letters holds it.
CREATE TABLE students (
  id          TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  identifiers TEXT NOT NULL,  -- {kind: value}
  large_print INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE sheets (
  id          INTEGER PRIMARY KEY,
  student     TEXT NOT NULL REFERENCES students,
  attempt     INTEGER NOT NULL,
  identity    TEXT NOT NULL UNIQUE,
  stem        TEXT NOT NULL UNIQUE,
  variants    TEXT NOT NULL,  -- [variant id], by question; 0 for an alternative that it does not have
  numbers     TEXT,           -- [question], in printed order; NULL for all of them in turn
  copy        TEXT UNIQUE,    -- the letters printed in place of a name
  issued      TEXT NOT NULL,
  added       INTEGER NOT NULL,  -- issued after the batch
  extension   TEXT,
  handed_in   TEXT,  -- stated by the instructor
  feedback_at TEXT,
  shown_at    TEXT,  -- when its student was first known to be able to see its solutions
  UNIQUE (student, attempt)
) STRICT;

-- A sheet that is printed again with anything moved or changed gets another row, and another code.
CREATE TABLE printings (
  assignment  TEXT NOT NULL,
  code        TEXT NOT NULL UNIQUE,
  sheet       INTEGER NOT NULL REFERENCES sheets,
  fingerprint TEXT NOT NULL,
  body        TEXT NOT NULL,  -- Printing
  UNIQUE (sheet, assignment, code)
) STRICT;

-- Every page that was scanned or photographed, and which page of which sheet it is.
CREATE TABLE scans (
  id        INTEGER PRIMARY KEY,
  key       TEXT NOT NULL UNIQUE,  -- a digest of its file, its place in that, and its sender
  delivery  TEXT NOT NULL,  -- Delivery
  sender    INTEGER REFERENCES sheets,
  number    INTEGER NOT NULL,
  image     TEXT NOT NULL,  -- the copy in private/handed-in
  received  TEXT NOT NULL,
  problem   TEXT,           -- Message
  strays    INTEGER NOT NULL,
  unused    INTEGER NOT NULL,
  code      TEXT NOT NULL,
  sheet     INTEGER REFERENCES sheets,
  page      INTEGER,
  duplicate INTEGER NOT NULL DEFAULT 0,
  aside     INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX scans_by_sheet ON scans (sheet);
CREATE INDEX scans_by_sender ON scans (sender);

-- Where a page's corner codes lay in the image as it came.
CREATE TABLE alignments (
  scan     INTEGER PRIMARY KEY REFERENCES scans,
  sighting TEXT NOT NULL  -- Sighting
) STRICT;

-- What the machine made of each box, without the key.
CREATE TABLE readings (
  id    INTEGER PRIMARY KEY,
  scan  INTEGER NOT NULL REFERENCES scans,
  field TEXT NOT NULL,
  kind  TEXT NOT NULL,  -- InkKind
  state TEXT NOT NULL,  -- BoxState
  text  TEXT NOT NULL,
  doubt TEXT,           -- Message
  crop  BLOB NOT NULL,  -- PNG
  UNIQUE (scan, field)
) STRICT;

-- What people said that a box holds. Its latest that counts and is not taken back is in force.
CREATE TABLE confirmations (
  id         INTEGER PRIMARY KEY,
  step       INTEGER NOT NULL,  -- the same for all that were confirmed at one go
  box        INTEGER NOT NULL REFERENCES readings,
  text       TEXT NOT NULL,
  referred   INTEGER NOT NULL,  -- it cannot be typed, so a marker judges the ink
  who        TEXT NOT NULL,
  by_student INTEGER NOT NULL,
  counts     INTEGER NOT NULL,  -- 0 for a student's suggestion after the deadline
  at         TEXT NOT NULL,
  taken_back INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX confirmations_by_box ON confirmations (box);
CREATE INDEX confirmations_by_step ON confirmations (step);

CREATE TABLE submissions (
  id       INTEGER PRIMARY KEY,
  sheet    INTEGER NOT NULL REFERENCES sheets,
  route    TEXT NOT NULL,  -- Route
  source   TEXT NOT NULL,
  origin   TEXT NOT NULL DEFAULT '',  -- its file's full path
  file     TEXT NOT NULL DEFAULT '',  -- the copy in private/handed-in
  account  TEXT,           -- Account
  received TEXT NOT NULL,
  time     TEXT,           -- by a clock that can be trusted
  clock    TEXT NOT NULL DEFAULT '',  -- that time as it was written
  saved    TEXT,           -- by the student's clock
  ordered  TEXT NOT NULL,  -- the best guess at when it was written
  answers  TEXT NOT NULL,  -- {field: text}
  damaged  TEXT NOT NULL,  -- {field: Message}
  skipped  TEXT NOT NULL,  -- [field]
  doubt    TEXT,           -- Message
  corrects INTEGER REFERENCES submissions,
  scan     INTEGER REFERENCES scans,  -- if it is a page of paper
  side     TEXT                       -- PaperSide
) STRICT;

CREATE INDEX submissions_by_sheet ON submissions (sheet);
CREATE INDEX submissions_by_scan ON submissions (scan) WHERE scan NOT NULL;
CREATE INDEX model_answers ON submissions (id) WHERE route = 'model';

CREATE TRIGGER submissions_are_never_changed BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;

CREATE TRIGGER submissions_are_never_deleted BEFORE DELETE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;

-- The rows that each table had when it was last marked, so that a deleted one is noticed.
CREATE TABLE last_readings (
  origin      TEXT PRIMARY KEY,
  submissions TEXT NOT NULL  -- [id of the row's first reading]
) STRICT;

CREATE TABLE choices (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  choice     TEXT NOT NULL CHECK (choice IN ('approved', 'rejected', 'unmarked', 'withdrawn'))
) STRICT;

-- Like `work`, this is what the rules make of the submissions and the choices.
CREATE TABLE holds (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  state      TEXT NOT NULL CHECK (state IN ('held', 'counted', 'rejected', 'replaced')),
  code       TEXT NOT NULL,  -- why, as in Message
  details    TEXT NOT NULL   -- [text]
) STRICT;

-- Files that belong to a sheet but gave no answers.
CREATE TABLE problems (
  sheet    INTEGER NOT NULL REFERENCES sheets,
  source   TEXT NOT NULL,
  message  TEXT NOT NULL,  -- Message
  account  TEXT,  -- Account
  received TEXT NOT NULL,
  file     TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (sheet, source, message, file)
) STRICT;

-- Files and rows that gave no answers and name nobody, until they are read.
CREATE TABLE strays (
  source  TEXT PRIMARY KEY,
  message TEXT NOT NULL,  -- Message
  file    TEXT NOT NULL
) STRICT;

-- A sheet's counted submissions, laid over one another in order.
CREATE TABLE work (
  sheet INTEGER PRIMARY KEY REFERENCES sheets,
  body  TEXT NOT NULL  -- Work
) STRICT;

-- Every mark given by hand and every retyping. An answer's latest that is not taken back is in force.
CREATE TABLE decisions (
  id         INTEGER PRIMARY KEY,
  step       INTEGER NOT NULL,  -- the same for all that a marker did at one go
  sheet      INTEGER NOT NULL REFERENCES sheets,
  field      TEXT NOT NULL,
  who        TEXT NOT NULL,
  basis      TEXT NOT NULL,  -- a digest of the answer and the key that were judged
  shared     INTEGER NOT NULL DEFAULT 0,  -- also settles identical answers that arrive later
  body       TEXT,  -- Decision; NULL for a retyping
  original   TEXT,  -- what was retyped
  typed      TEXT,  -- and as what
  taken_back INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX decisions_by_answer ON decisions (sheet, field);
CREATE INDEX decisions_by_basis ON decisions (basis);
CREATE INDEX decisions_by_step ON decisions (step);

-- Rubric points, counted from 0, that were changed during marking.
CREATE TABLE rubric_values (
  number INTEGER NOT NULL REFERENCES questions,
  answer TEXT NOT NULL,
  point  INTEGER NOT NULL,
  issued REAL NOT NULL,
  marks  REAL NOT NULL,
  PRIMARY KEY (number, answer, point, issued)
) STRICT;

CREATE TABLE rubric_wordings (
  number INTEGER NOT NULL REFERENCES questions,
  answer TEXT NOT NULL,
  point  INTEGER NOT NULL,
  issued TEXT NOT NULL,
  text   TEXT NOT NULL,
  PRIMARY KEY (number, answer, point, issued)
) STRICT;

-- Derived from the tables above, and out of date only for the questions listed in `stale`.
CREATE TABLE marks (
  sheet     INTEGER NOT NULL REFERENCES sheets,
  field     TEXT NOT NULL,
  number    INTEGER NOT NULL,
  available REAL NOT NULL,
  score     REAL,
  awaited   INTEGER NOT NULL,  -- it waits for a file, not for a marker
  basis     TEXT NOT NULL,
  body      TEXT NOT NULL,  -- Mark
  PRIMARY KEY (sheet, field)
) STRICT;

CREATE INDEX marks_by_basis ON marks (basis);
CREATE INDEX pending_marks ON marks (field) WHERE score IS NULL;

CREATE TABLE stale (
  id     INTEGER PRIMARY KEY AUTOINCREMENT,
  sheet  INTEGER NOT NULL,
  number INTEGER NOT NULL,
  UNIQUE (sheet, number)
) STRICT;

CREATE TABLE links (
  token   TEXT PRIMARY KEY,
  role    TEXT NOT NULL CHECK (role IN ('student', 'instructor', 'assistant')),
  name    TEXT NOT NULL,
  created TEXT NOT NULL,
  revoked TEXT
) STRICT;

CREATE INDEX links_by_holder ON links (role, name);

CREATE TABLE log (
  id      INTEGER PRIMARY KEY,
  at      TEXT NOT NULL,
  who     TEXT NOT NULL,
  student TEXT REFERENCES students,  -- NULL for the whole class
  message TEXT NOT NULL
) STRICT;
