PRAGMA application_id = 1885824366;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accepted (
  variant INTEGER NOT NULL REFERENCES variants,
  answer  TEXT NOT NULL,
  value   TEXT NOT NULL,
  PRIMARY KEY (variant, answer, value)
) STRICT;
CREATE TABLE assignment (
  id       TEXT NOT NULL,
  seed     TEXT NOT NULL,
  heading  TEXT NOT NULL,  -- Heading
  layout   TEXT NOT NULL,  -- Layout
  deadline TEXT NOT NULL,  -- Deadline
  release  TEXT NOT NULL   -- Release
) STRICT;
INSERT INTO "assignment" VALUES('da670459d266','test','{"title":"Arithmetic","course":"","instructions":""}','{"paper":"a4","space":false,"large_print":false,"templates":null}','{"due":"2021-03-05T17:00:00Z","zone":"Europe/London","penalty":20.0,"daily":false}','{"marks":null,"solutions":"withheld"}');
CREATE TABLE decisions (
  sheet  INTEGER NOT NULL REFERENCES sheets,
  field  TEXT NOT NULL,
  basis  TEXT NOT NULL,  -- a digest of the answer and the key that were judged
  shared INTEGER NOT NULL,  -- also settles identical answers that arrive later
  body   TEXT NOT NULL,  -- Decision
  PRIMARY KEY (sheet, field)
) STRICT;
INSERT INTO "decisions" VALUES(1,'3a_why','693e85247806a7c2ba1db6b2',1,'{"score":3.0,"note":"Nearly.","who":"marker","at":"2027-01-02T10:27:15.713107Z","points":[0],"shared":true}');
CREATE TABLE holds (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  reason     TEXT NOT NULL,
  state      TEXT NOT NULL CHECK (state IN ('held', 'counted', 'rejected'))
) STRICT;
CREATE TABLE links (
  token   TEXT PRIMARY KEY,
  role    TEXT NOT NULL CHECK (role IN ('student', 'instructor', 'assistant')),
  name    TEXT NOT NULL,
  created TEXT NOT NULL,
  revoked TEXT
) STRICT;
CREATE TABLE log (
  id      INTEGER PRIMARY KEY,
  at      TEXT NOT NULL,
  who     TEXT NOT NULL,
  student TEXT REFERENCES students,  -- NULL for the whole class
  message TEXT NOT NULL
) STRICT;
INSERT INTO "log" VALUES(1,'2027-01-02T10:27:15.707097+00:00','instructor',NULL,'Issued to 3 students. Due 2021-03-05 17:00 GMT. Late work loses 20% of the maximum.');
INSERT INTO "log" VALUES(2,'2027-01-02T10:27:15.713489+00:00','marker','001','3a_why: marked 3 of 4 by hand (was pending). Nearly.');
INSERT INTO "log" VALUES(3,'2027-01-02T10:27:15.715951+00:00','marker','002','1a_half: ''4-Jan'' retyped as ''1000''.');
CREATE TABLE marks (
  sheet     INTEGER NOT NULL REFERENCES sheets,
  field     TEXT NOT NULL,
  number    INTEGER NOT NULL,
  available REAL NOT NULL,
  score     REAL,
  basis     TEXT NOT NULL,
  body      TEXT NOT NULL,  -- Mark
  PRIMARY KEY (sheet, field)
) STRICT;
INSERT INTO "marks" VALUES(1,'1a_half',1,1.0,1.0,'f21c42bcf5b5c29d875a84f1','{"sheet":1,"field":"1a_half","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"127/2","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{127}{2}","mistake":null,"position":null},"decision":null,"basis":"f21c42bcf5b5c29d875a84f1"}');
INSERT INTO "marks" VALUES(1,'1b_quarter',1,2.0,2.0,'4b6c3e1b3b575a04dab7385e','{"sheet":1,"field":"1b_quarter","number":1,"variant":1,"available":2.0,"score":2.0,"typed":"127/4","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{127}{4}","mistake":null,"position":null},"decision":null,"basis":"4b6c3e1b3b575a04dab7385e"}');
INSERT INTO "marks" VALUES(1,'2a_square',2,3.0,3.0,'c50870094ba291270d42e07c','{"sheet":1,"field":"2a_square","number":2,"variant":4,"available":3.0,"score":3.0,"typed":"25","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"25","mistake":null,"position":null},"decision":null,"basis":"c50870094ba291270d42e07c"}');
INSERT INTO "marks" VALUES(2,'2a_square',2,3.0,3.0,'440b3cb688a2945de2c6ba16','{"sheet":2,"field":"2a_square","number":2,"variant":3,"available":3.0,"score":3.0,"typed":"7056","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"7056","mistake":null,"position":null},"decision":null,"basis":"440b3cb688a2945de2c6ba16"}');
INSERT INTO "marks" VALUES(2,'3a_why',3,4.0,NULL,'9f5803b3d0bc7c1ff227835c','{"sheet":2,"field":"3a_why","number":3,"variant":5,"available":4.0,"score":null,"typed":"So.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"9f5803b3d0bc7c1ff227835c"}');
INSERT INTO "marks" VALUES(1,'3a_why',3,4.0,3.0,'693e85247806a7c2ba1db6b2','{"sheet":1,"field":"3a_why","number":3,"variant":6,"available":4.0,"score":3.0,"typed":"It is twice something.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":{"score":3.0,"note":"Nearly.","who":"marker","at":"2027-01-02T10:27:15.713107Z","points":[0],"shared":true},"basis":"693e85247806a7c2ba1db6b2"}');
INSERT INTO "marks" VALUES(2,'1a_half',1,1.0,0.0,'edc76b1cd89ade32e609ecb1','{"sheet":2,"field":"1a_half","number":1,"variant":2,"available":1.0,"score":0.0,"typed":"4-Jan","retyped":"1000","result":{"verdict":"incorrect","credit":0.0,"reason":"This is not equal to the answer.","read_as":"1000","mistake":null,"position":null},"decision":null,"basis":"edc76b1cd89ade32e609ecb1"}');
INSERT INTO "marks" VALUES(2,'1b_quarter',1,2.0,2.0,'bdb2054497478bf0f600c05e','{"sheet":2,"field":"1b_quarter","number":1,"variant":2,"available":2.0,"score":2.0,"typed":"500","retyped":null,"result":{"verdict":"follow-through","credit":1.0,"reason":"This is right given your earlier answer, so it loses no marks.","read_as":"500","mistake":null,"position":null},"decision":null,"basis":"bdb2054497478bf0f600c05e"}');
CREATE TABLE problems (
  sheet    INTEGER NOT NULL REFERENCES sheets,
  source   TEXT NOT NULL,
  message  TEXT NOT NULL,
  account  TEXT,  -- Account
  received TEXT NOT NULL,
  PRIMARY KEY (sheet, source, message)
) STRICT;
CREATE TABLE questions (
  number        INTEGER PRIMARY KEY,
  id            TEXT NOT NULL,
  path          TEXT NOT NULL,
  issued_source TEXT NOT NULL,
  source        TEXT NOT NULL,
  marks         TEXT NOT NULL,  -- {answer name: marks}
  revision      INTEGER NOT NULL DEFAULT 0,  -- rises with each regrade
  dropped       INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "questions" VALUES(1,'bank/halves','bank/halves.yaml','title: Halves
style: computation
minutes: 1
sample:
  k: integer(5, 200)
given:
  n: 2*k + 1
solve:
  half: n / 2
  quarter: half / 2
text: Let $n = << n >>$.
parts:
  - ask: Halve $n$.
    answers:
      half:
        valid: half > 0
        mistakes:
          - value: 2*n
            say: That doubles it.
    solution: Half of $n$ is $<< half >>$.
  - ask: Halve it again.
    answers:
      quarter:
        marks: 2
    solution: That leaves $<< quarter >>$.
examples:
  - given: {n: 11}
    expect: {half: 11/2, quarter: 11/4}
','title: Halves
style: computation
minutes: 1
sample:
  k: integer(5, 200)
given:
  n: 2*k + 1
solve:
  half: n / 2
  quarter: half / 2
text: Let $n = << n >>$.
parts:
  - ask: Halve $n$.
    answers:
      half:
        valid: half > 0
        mistakes:
          - value: 2*n
            say: That doubles it.
    solution: Half of $n$ is $<< half >>$.
  - ask: Halve it again.
    answers:
      quarter:
        marks: 2
    solution: That leaves $<< quarter >>$.
examples:
  - given: {n: 11}
    expect: {half: 11/2, quarter: 11/4}
','{"half": 1.0, "quarter": 2.0}',0,0);
INSERT INTO "questions" VALUES(2,'bank/squares','bank/squares.yaml','title: Squares
style: computation
minutes: 1
given:
  m: integer(3, 99)
solve:
  square: m^2
text: Let $m = << m >>$.
parts:
  - ask: Square $m$.
    answers:
      square:
        marks: 3
    solution: It is $<< square >>$.
examples:
  - given: {m: 4}
    expect: {square: 16}
','title: Squares
style: computation
minutes: 1
given:
  m: integer(3, 99)
solve:
  square: m^2
text: Let $m = << m >>$.
parts:
  - ask: Square $m$.
    answers:
      square:
        marks: 3
    solution: It is $<< square >>$.
examples:
  - given: {m: 4}
    expect: {square: 16}
','{"square": 3.0}',0,0);
INSERT INTO "questions" VALUES(3,'bank/reasons','bank/reasons.yaml','title: Reasons
style: concept
minutes: 2
given:
  j: integer(2, 60)
text: Consider the number $<< 2*j >>$.
parts:
  - ask: Why is it even?
    answers:
      why:
        marks: 4
        model: It is twice $<< j >>$, which is a whole number.
        rubric:
          - {point: It is twice $<< j >>$., marks: 3}
          - {point: That is a whole number., marks: 1}
    solution: Divide it by two.
examples:
  - given: {j: 2}
','title: Reasons
style: concept
minutes: 2
given:
  j: integer(2, 60)
text: Consider the number $<< 2*j >>$.
parts:
  - ask: Why is it even?
    answers:
      why:
        marks: 4
        model: It is twice $<< j >>$, which is a whole number.
        rubric:
          - {point: It is twice $<< j >>$., marks: 3}
          - {point: That is a whole number., marks: 1}
    solution: Divide it by two.
examples:
  - given: {j: 2}
','{"why": 4.0}',0,0);
CREATE TABLE retyped (
  sheet    INTEGER NOT NULL REFERENCES sheets,
  field    TEXT NOT NULL,
  original TEXT NOT NULL,
  typed    TEXT NOT NULL,
  PRIMARY KEY (sheet, field, original)
) STRICT;
INSERT INTO "retyped" VALUES(2,'1a_half','4-Jan','1000');
CREATE TABLE sheets (
  id          INTEGER PRIMARY KEY,
  student     TEXT NOT NULL REFERENCES students,
  attempt     INTEGER NOT NULL,
  identity    TEXT NOT NULL UNIQUE,
  stem        TEXT NOT NULL UNIQUE,
  variants    TEXT NOT NULL,  -- [variant id], in question order
  issued      TEXT NOT NULL,
  added       INTEGER NOT NULL,  -- issued after the batch
  extension   TEXT,
  handed_in   TEXT,  -- stated by the instructor
  feedback_at TEXT,
  UNIQUE (student, attempt)
) STRICT;
INSERT INTO "sheets" VALUES(1,'001',1,'assignment1:da670459d266:17f200b554faa470364e6d4d','001','[1, 4, 6]','2027-01-02T10:27:15.706374+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(2,'002',1,'assignment1:da670459d266:1d6f41a95e8aa803b2bdabb1','002','[2, 3, 5]','2027-01-02T10:27:15.706374+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(3,'003',1,'assignment1:da670459d266:38d343d71c7eb0a744d4be05','003','[2, 4, 6]','2027-01-02T10:27:15.706374+00:00',0,NULL,NULL,NULL);
CREATE TABLE stale (
  id     INTEGER PRIMARY KEY AUTOINCREMENT,
  sheet  INTEGER NOT NULL,
  number INTEGER NOT NULL,
  UNIQUE (sheet, number)
) STRICT;
CREATE TABLE students (
  id          TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  identifiers TEXT NOT NULL,  -- {kind: value}
  large_print INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "students" VALUES('001','Student One','{"number": "001", "email": "s1@example.edu", "canvas": "50101"}',0);
INSERT INTO "students" VALUES('002','Student Two','{"number": "002", "email": "s2@example.edu", "canvas": "50102"}',0);
INSERT INTO "students" VALUES('003','Student Three','{"number": "003", "email": "s3@example.edu", "canvas": "50103"}',0);
CREATE TABLE submissions (
  id       INTEGER PRIMARY KEY,
  sheet    INTEGER NOT NULL REFERENCES sheets,
  digest   TEXT NOT NULL,
  source   TEXT NOT NULL,
  account  TEXT,           -- Account
  received TEXT NOT NULL,
  time     TEXT,           -- by a clock that can be trusted
  ordered  TEXT NOT NULL,  -- its place among the sheet's submissions
  answers  TEXT NOT NULL,  -- {field: text}
  damaged  TEXT NOT NULL,  -- {field: cause}
  skipped  TEXT NOT NULL,  -- [field]
  UNIQUE (sheet, digest)
) STRICT;
INSERT INTO "submissions" VALUES(1,1,'370ffb109058a6a7ef931191','a test','{"kind":"canvas","value":"50101","name":"onestudent","identifiers":{},"upload":7,"late":false}','2027-01-02T10:27:15.707902+00:00',NULL,'2027-01-02T10:27:15.707902+00:00','{"1a_half": "127/2", "1b_quarter": "127/4", "2a_square": "25", "3a_why": "It is twice something."}','{}','[]');
INSERT INTO "submissions" VALUES(2,2,'50bc87402ab3b2efa8fc515f','a test',NULL,'2027-01-02T10:27:15.709735+00:00','2021-03-06T00:00:00.000000+00:00','2021-03-06T00:00:00.000000+00:00','{"1a_half": "4-Jan", "1b_quarter": "500", "2a_square": "7056", "3a_why": "So."}','{"1a_half": "It became a date."}','[]');
CREATE TABLE variants (
  id        INTEGER PRIMARY KEY,
  number    INTEGER NOT NULL REFERENCES questions,
  issued    TEXT NOT NULL,  -- Variant
  corrected TEXT            -- Variant, after a regrade
) STRICT;
INSERT INTO "variants" VALUES(1,1,'{"question":"bank/halves","title":"Halves","style":"computation","minutes":1,"text":"Let $n = 127$.","parts":[{"letter":"a","ask":"Halve $n$.","answers":[{"name":"half","label":"","marks":1.0,"key":{"kind":"exact","value":"127/2","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"254","say":"That doubles it."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"127/2","shown":"$\\frac{127}{2}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"Half of $n$ is $\\frac{127}{2}$.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Halve it again.","answers":[{"name":"quarter","label":"","marks":2.0,"key":{"kind":"exact","value":"127/4","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"127/4","shown":"$\\frac{127}{4}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"That leaves $\\frac{127}{4}$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"127"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(2,1,'{"question":"bank/halves","title":"Halves","style":"computation","minutes":1,"text":"Let $n = 369$.","parts":[{"letter":"a","ask":"Halve $n$.","answers":[{"name":"half","label":"","marks":1.0,"key":{"kind":"exact","value":"369/2","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"738","say":"That doubles it."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"369/2","shown":"$\\frac{369}{2}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"Half of $n$ is $\\frac{369}{2}$.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Halve it again.","answers":[{"name":"quarter","label":"","marks":2.0,"key":{"kind":"exact","value":"369/4","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"369/4","shown":"$\\frac{369}{4}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"That leaves $\\frac{369}{4}$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"369"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(3,2,'{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 84$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"7056","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"7056","shown":"$7056$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"It is $7056$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"84"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(4,2,'{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 5$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"25","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"25","shown":"$25$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"It is $25$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"5"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(5,3,'{"question":"bank/reasons","title":"Reasons","style":"concept","minutes":2,"text":"Consider the number $6$.","parts":[{"letter":"a","ask":"Why is it even?","answers":[{"name":"why","label":"","marks":4.0,"key":{"kind":"text","value":"","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"It is twice $3$, which is a whole number.","shown":"It is twice $3$, which is a whole number.","hint":"","ask":"","options":[],"rubric":[{"text":"It is twice $3$.","marks":3.0},{"text":"That is a whole number.","marks":1.0}]}],"solution":"Divide it by two.","figures":[],"solution_figures":[]}],"givens":{"values":{"j":"3"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(6,3,'{"question":"bank/reasons","title":"Reasons","style":"concept","minutes":2,"text":"Consider the number $54$.","parts":[{"letter":"a","ask":"Why is it even?","answers":[{"name":"why","label":"","marks":4.0,"key":{"kind":"text","value":"","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false},"model":"It is twice $27$, which is a whole number.","shown":"It is twice $27$, which is a whole number.","hint":"","ask":"","options":[],"rubric":[{"text":"It is twice $27$.","marks":3.0},{"text":"That is a whole number.","marks":1.0}]}],"solution":"Divide it by two.","figures":[],"solution_figures":[]}],"givens":{"values":{"j":"27"},"story":{},"orders":{}},"figures":[]}',NULL);
CREATE TABLE work (
  sheet INTEGER PRIMARY KEY REFERENCES sheets,
  body  TEXT NOT NULL  -- Work
) STRICT;
INSERT INTO "work" VALUES(1,'{"answers":{"1a_half":"127/2","1b_quarter":"127/4","2a_square":"25","3a_why":"It is twice something."},"damaged":{},"ordered":"2027-01-02T10:27:15.707902Z","changed":null,"flagged_late":false,"account":{"kind":"canvas","value":"50101","name":"onestudent","identifiers":{},"upload":7,"late":false}}');
INSERT INTO "work" VALUES(2,'{"answers":{"1a_half":"4-Jan","1b_quarter":"500","2a_square":"7056","3a_why":"So."},"damaged":{"1a_half":"It became a date."},"ordered":"2021-03-06T00:00:00Z","changed":"2021-03-06T00:00:00Z","flagged_late":false,"account":null}');
CREATE TRIGGER submissions_are_never_changed BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;
CREATE TRIGGER submissions_are_never_deleted BEFORE DELETE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;
CREATE INDEX shared_decisions ON decisions (basis) WHERE shared;
CREATE INDEX marks_by_basis ON marks (basis);
CREATE INDEX pending_marks ON marks (field) WHERE score IS NULL;
CREATE INDEX links_by_holder ON links (role, name);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('stale',9);
COMMIT;
