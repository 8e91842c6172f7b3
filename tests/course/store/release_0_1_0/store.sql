PRAGMA journal_mode = WAL;
BEGIN TRANSACTION;
CREATE TABLE accepted (
  variant INTEGER NOT NULL REFERENCES variants,
  answer  TEXT NOT NULL,
  value   TEXT NOT NULL,
  PRIMARY KEY (variant, answer, value)
) STRICT;
INSERT INTO "accepted" VALUES(5,'square','7');
CREATE TABLE assignment (
  id       TEXT NOT NULL,
  seed     TEXT NOT NULL,
  heading  TEXT NOT NULL,  -- Heading
  layout   TEXT NOT NULL,  -- Layout
  deadline TEXT NOT NULL,  -- Deadline
  release  TEXT NOT NULL   -- Release
) STRICT;
INSERT INTO "assignment" VALUES('c1b2de5ec1ce','bcd1a50692e2b228eaf1ce9a9324065e','{"title":"Arithmetic","course":"","instructions":""}','{"paper":"a4","space":false,"large_print":false,"templates":null}','{"due":"2099-03-05T17:00:00Z","zone":"Europe/London","penalty":10.0,"daily":false}','{"marks":null,"solutions":"withheld"}');
CREATE TABLE decisions (
  sheet  INTEGER NOT NULL REFERENCES sheets,
  field  TEXT NOT NULL,
  basis  TEXT NOT NULL,  -- a digest of the answer and the key that were judged
  shared INTEGER NOT NULL,  -- also settles identical answers that arrive later
  body   TEXT NOT NULL,  -- Decision
  PRIMARY KEY (sheet, field)
) STRICT;
INSERT INTO "decisions" VALUES(2,'3a_why','dae9a5deaffecf5223efb406',1,'{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.317417Z","points":[0],"shared":true}');
INSERT INTO "decisions" VALUES(3,'3a_why','87575b09c7226fe73b41d99a',1,'{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.319306Z","points":[0],"shared":true}');
INSERT INTO "decisions" VALUES(1,'3a_why','38943f167ec2c3a11ac5cfbd',1,'{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.319924Z","points":[0],"shared":true}');
INSERT INTO "decisions" VALUES(2,'1b_quarter','a1f29e6b68d145594f28f1ca',0,'{"score":1.5,"note":"The working is shown.","who":"Lecturer","at":"2027-01-02T13:42:25.784960Z","points":[],"shared":false}');
INSERT INTO "decisions" VALUES(1,'1a_half','25653674f5d61846f506a952',0,'{"score":0.5,"note":"Copied from the board.","who":"Lecturer","at":"2027-01-02T13:42:26.264380Z","points":[],"shared":false}');
INSERT INTO "decisions" VALUES(7,'2a_square','8ed74c1724e01a56f5b75fd9',0,'{"score":2.0,"note":"On paper.","who":"Lecturer","at":"2027-01-02T13:42:26.752896Z","points":[],"shared":false}');
INSERT INTO "decisions" VALUES(5,'3a_why','14d4bc4534da0fb0fbd977b3',0,'{"score":1.0,"note":"Too short.","who":"Lecturer","at":"2027-01-02T13:42:27.235669Z","points":[],"shared":false}');
CREATE TABLE holds (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  reason     TEXT NOT NULL,
  state      TEXT NOT NULL CHECK (state IN ('held', 'counted', 'rejected'))
) STRICT;
INSERT INTO "holds" VALUES(7,'It was unmarked.','rejected');
INSERT INTO "holds" VALUES(8,'It is the work of 004 (Student 004), but was handed in under the account of 003 (Student 003).','held');
INSERT INTO "holds" VALUES(10,'It arrived after feedback was given.','held');
INSERT INTO "holds" VALUES(11,'It arrived after feedback was given.','rejected');
INSERT INTO "holds" VALUES(12,'It arrived after the deadline.','held');
CREATE TABLE links (
  token   TEXT PRIMARY KEY,
  role    TEXT NOT NULL CHECK (role IN ('student', 'instructor', 'assistant')),
  name    TEXT NOT NULL,
  created TEXT NOT NULL,
  revoked TEXT
) STRICT;
INSERT INTO "links" VALUES('WD-DlFwWXw6wvkiukpWZ_DPiwTIFHHk5','student','001','2027-01-02T13:42:29.104776+00:00',NULL);
INSERT INTO "links" VALUES('Mbyk8S3e157zMkhfa7JkQMAFtnwOJggE','student','002','2027-01-02T13:42:29.105525+00:00','2027-01-02T13:42:29.615040+00:00');
INSERT INTO "links" VALUES('FNJ9RRz-ZEzekB0AOCpPnwCv6fMJK67H','student','003','2027-01-02T13:42:29.105929+00:00',NULL);
INSERT INTO "links" VALUES('jCyT1gt9APtGlcLm52t5Our1zOXds_MV','student','004','2027-01-02T13:42:29.106313+00:00',NULL);
INSERT INTO "links" VALUES('QudehYg86mBGuY25wmdTuhsHcbNAtpKB','student','005','2027-01-02T13:42:29.106687+00:00',NULL);
INSERT INTO "links" VALUES('sWV_9SRBxFHRkkOBZpD0DCS6v_9e6XkO','student','006','2027-01-02T13:42:29.107059+00:00',NULL);
INSERT INTO "links" VALUES('n1AiST8BkSa5EFJbJVNfWKQnVKdp26hQ','student','007','2027-01-02T13:42:29.107444+00:00',NULL);
INSERT INTO "links" VALUES('47ZNM5KGwA67G48sGXwmy_7ssU1WtlUg','student','008','2027-01-02T13:42:29.107812+00:00',NULL);
INSERT INTO "links" VALUES('A_Oo3q8xqZRfb8AsINH2pEMbD1RBsQSp','assistant','Assistant','2027-01-02T13:42:29.335603+00:00',NULL);
INSERT INTO "links" VALUES('GE-VOQY7viLrXllmYV0G4OUgh_GdATqm','instructor','','2027-01-02T13:42:29.336858+00:00',NULL);
INSERT INTO "links" VALUES('h2z3vcaZ0TTNNLojSh9r2vwTCPHqNqoN','student','002','2027-01-02T13:42:29.615226+00:00',NULL);
CREATE TABLE log (
  id      INTEGER PRIMARY KEY,
  at      TEXT NOT NULL,
  who     TEXT NOT NULL,
  student TEXT REFERENCES students,  -- NULL for the whole class
  message TEXT NOT NULL
) STRICT;
INSERT INTO "log" VALUES(1,'2027-01-02T13:42:21.256880+00:00','Lecturer',NULL,'Issued to 8 students. Due 2099-03-05 17:00 GMT. Late work loses 10% of the maximum.');
INSERT INTO "log" VALUES(2,'2027-01-02T13:42:24.726054+00:00','Lecturer','001','Unmarked submission 7 (mistaken.csv, row 2).');
INSERT INTO "log" VALUES(3,'2027-01-02T13:42:25.318244+00:00','Assistant','002','3a_why: marked 3 of 4 by hand (was pending). Say why it is whole.');
INSERT INTO "log" VALUES(4,'2027-01-02T13:42:25.319473+00:00','Assistant','003','3a_why: marked 3 of 4 by hand (was pending). Say why it is whole.');
INSERT INTO "log" VALUES(5,'2027-01-02T13:42:25.320052+00:00','Assistant','001','3a_why: marked 3 of 4 by hand (was pending). Say why it is whole.');
INSERT INTO "log" VALUES(6,'2027-01-02T13:42:25.785201+00:00','Lecturer','002','1b_quarter: marked 1.5 of 2 by hand (was pending). The working is shown.');
INSERT INTO "log" VALUES(7,'2027-01-02T13:42:26.265244+00:00','Lecturer','001','1a_half: marked 0.5 of 1 by hand (was 1). Copied from the board.');
INSERT INTO "log" VALUES(8,'2027-01-02T13:42:26.753686+00:00','Lecturer','007','2a_square: marked 2 of 3 by hand (was pending). On paper.');
INSERT INTO "log" VALUES(9,'2027-01-02T13:42:27.236478+00:00','Lecturer','005','3a_why: marked 1 of 4 by hand (was pending). Too short.');
INSERT INTO "log" VALUES(10,'2027-01-02T13:42:28.259005+00:00','Lecturer','003','2a_square: ''about a thousand'' retyped as ''256''.');
INSERT INTO "log" VALUES(11,'2027-01-02T13:42:28.739956+00:00','Lecturer','001','2a_square: ''7'' is also accepted for this variant.');
INSERT INTO "log" VALUES(12,'2027-01-02T13:42:28.740015+00:00','Lecturer','004','2a_square: ''7'' is also accepted for this variant.');
INSERT INTO "log" VALUES(13,'2027-01-02T13:42:29.335471+00:00','Lecturer',NULL,'Made a link for assistant Assistant.');
INSERT INTO "log" VALUES(14,'2027-01-02T13:42:29.615117+00:00','Lecturer','002','Revoked the link of student 002.');
INSERT INTO "log" VALUES(15,'2027-01-02T13:42:30.191003+00:00','Lecturer','008','Extension until 2099-04-01 23:59 BST. Ill.');
INSERT INTO "log" VALUES(16,'2027-01-02T13:42:31.646553+00:00','Lecturer',NULL,'Question 2 regraded from bank/squares.yaml.');
INSERT INTO "log" VALUES(17,'2027-01-02T13:42:31.646780+00:00','Lecturer',NULL,'Question 4 regraded from bank/shapes.yaml.');
INSERT INTO "log" VALUES(18,'2027-01-02T13:42:31.646816+00:00','Lecturer','001','Regraded 4a_pair: ''5, 6'' goes from 1 to 0. The key was 5, 6 and is 6, 5. No entry is right.');
INSERT INTO "log" VALUES(19,'2027-01-02T13:42:31.646837+00:00','Lecturer','002','Regraded 4a_pair: ''14, 15'' goes from 1 to 0. The key was 14, 15 and is 15, 14. No entry is right.');
INSERT INTO "log" VALUES(20,'2027-01-02T13:42:31.646860+00:00','Lecturer','003','Regraded 4a_pair: ''50, 51'' goes from 1 to 0. The key was 50, 51 and is 51, 50. No entry is right.');
INSERT INTO "log" VALUES(21,'2027-01-02T13:42:31.646879+00:00','Lecturer','004','Regraded 4a_pair: ''14, 15'' goes from 1 to 0. The key was 14, 15 and is 15, 14. No entry is right.');
INSERT INTO "log" VALUES(22,'2027-01-02T13:42:31.646897+00:00','Lecturer','005','Regraded 4a_pair: ''50, 51'' goes from 1 to 0. The key was 50, 51 and is 51, 50. No entry is right.');
INSERT INTO "log" VALUES(23,'2027-01-02T13:42:35.259266+00:00','Lecturer','001','Feedback was produced.');
INSERT INTO "log" VALUES(24,'2027-01-02T13:42:35.259362+00:00','Lecturer','002','Feedback was produced.');
INSERT INTO "log" VALUES(25,'2027-01-02T13:42:38.461771+00:00','Lecturer','002','Rejected submission 11 (late.csv, row 3).');
INSERT INTO "log" VALUES(26,'2027-01-02T13:42:41.307850+00:00','Lecturer','004','Issued attempt 2.');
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
INSERT INTO "marks" VALUES(3,'1a_half',1,1.0,NULL,'dc7a3baf42d52cdff25ac9a9','{"sheet":3,"field":"1a_half","number":1,"variant":1,"available":1.0,"score":null,"typed":"#VALUE!","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A spreadsheet turned this into an error (#VALUE!), and what was typed is lost.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"dc7a3baf42d52cdff25ac9a9","inputs":"241f88fcbd8aa33680dee2ff","damaged":true,"awaited":false}');
INSERT INTO "marks" VALUES(3,'1b_quarter',1,2.0,2.0,'c134e8fcc2792a391f5b21d6','{"sheet":3,"field":"1b_quarter","number":1,"variant":1,"available":2.0,"score":2.0,"typed":"19/4","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{19}{4}","mistake":null,"position":null},"decision":null,"basis":"c134e8fcc2792a391f5b21d6","inputs":"241f88fcbd8aa33680dee2ff","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'1a_half',1,1.0,1.0,'a24f23015fbce18bb7462ba3','{"sheet":4,"field":"1a_half","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"19/2","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{19}{2}","mistake":null,"position":null},"decision":null,"basis":"a24f23015fbce18bb7462ba3","inputs":"3ebdf96e988d9d114674449a","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'1b_quarter',1,2.0,2.0,'c134e8fcc2792a391f5b21d6','{"sheet":4,"field":"1b_quarter","number":1,"variant":1,"available":2.0,"score":2.0,"typed":"19/4","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{19}{4}","mistake":null,"position":null},"decision":null,"basis":"c134e8fcc2792a391f5b21d6","inputs":"3ebdf96e988d9d114674449a","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'1a_half',1,1.0,1.0,'25653674f5d61846f506a952','{"sheet":5,"field":"1a_half","number":1,"variant":3,"available":1.0,"score":1.0,"typed":"37/2","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{37}{2}","mistake":null,"position":null},"decision":null,"basis":"25653674f5d61846f506a952","inputs":"c798d8dbfde5fb1885327a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'1b_quarter',1,2.0,2.0,'67ccf34b5fa499a983bb2b27','{"sheet":5,"field":"1b_quarter","number":1,"variant":3,"available":2.0,"score":2.0,"typed":"37/4","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{37}{4}","mistake":null,"position":null},"decision":null,"basis":"67ccf34b5fa499a983bb2b27","inputs":"c798d8dbfde5fb1885327a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(6,'1a_half',1,1.0,1.0,'b4bbe679353f5df469c5290e','{"sheet":6,"field":"1a_half","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"303/2","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{303}{2}","mistake":null,"position":null},"decision":null,"basis":"b4bbe679353f5df469c5290e","inputs":"06d2296642a1103b943efd92","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(6,'1b_quarter',1,2.0,NULL,'dfaf334cc038df1ea6ba962a','{"sheet":6,"field":"1b_quarter","number":1,"variant":2,"available":2.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Nothing that was handed in has a place for this answer.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"dfaf334cc038df1ea6ba962a","inputs":"06d2296642a1103b943efd92","damaged":false,"awaited":true}');
INSERT INTO "marks" VALUES(6,'3a_why',3,4.0,NULL,'26ebff4478c3bfea015269ef','{"sheet":6,"field":"3a_why","number":3,"variant":9,"available":4.0,"score":null,"typed":"It ends in an even digit.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"26ebff4478c3bfea015269ef","inputs":"12212f29482437f28464f624","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'3a_why',3,4.0,3.0,'dae9a5deaffecf5223efb406','{"sheet":2,"field":"3a_why","number":3,"variant":7,"available":4.0,"score":3.0,"typed":"It is even.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.317417Z","points":[0],"shared":true},"basis":"dae9a5deaffecf5223efb406","inputs":"b17c7e54e5385589abaa9eac","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1a_half',1,1.0,0.0,'7b94229d3d39313bd843be9e','{"sheet":2,"field":"1a_half","number":1,"variant":2,"available":1.0,"score":0.0,"typed":"37/2","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"This is not equal to the answer.","read_as":"\\frac{37}{2}","mistake":null,"position":null},"decision":null,"basis":"7b94229d3d39313bd843be9e","inputs":"c798d8dbfde5fb1885327a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1b_quarter',1,2.0,1.5,'a1f29e6b68d145594f28f1ca','{"sheet":2,"field":"1b_quarter","number":1,"variant":2,"available":2.0,"score":1.5,"typed":"37/4","retyped":null,"result":{"verdict":"review","credit":null,"reason":"This follows from an earlier wrong answer; a person will check the working.","read_as":"\\frac{37}{4}","mistake":null,"position":null},"decision":{"score":1.5,"note":"The working is shown.","who":"Lecturer","at":"2027-01-02T13:42:25.784960Z","points":[],"shared":false},"basis":"a1f29e6b68d145594f28f1ca","inputs":"c798d8dbfde5fb1885327a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'3a_why',3,4.0,3.0,'38943f167ec2c3a11ac5cfbd','{"sheet":1,"field":"3a_why","number":3,"variant":9,"available":4.0,"score":3.0,"typed":"It is even.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.319924Z","points":[0],"shared":true},"basis":"38943f167ec2c3a11ac5cfbd","inputs":"b17c7e54e5385589abaa9eac","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(3,'3a_why',3,4.0,3.0,'87575b09c7226fe73b41d99a','{"sheet":3,"field":"3a_why","number":3,"variant":8,"available":4.0,"score":3.0,"typed":"It is even.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.319306Z","points":[0],"shared":true},"basis":"87575b09c7226fe73b41d99a","inputs":"b17c7e54e5385589abaa9eac","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'3a_why',3,4.0,3.0,'38943f167ec2c3a11ac5cfbd','{"sheet":4,"field":"3a_why","number":3,"variant":9,"available":4.0,"score":3.0,"typed":"It is even.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":{"score":3.0,"note":"Say why it is whole.","who":"Assistant","at":"2027-01-02T13:42:25.319924Z","points":[0],"shared":true},"basis":"38943f167ec2c3a11ac5cfbd","inputs":"b17c7e54e5385589abaa9eac","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1a_half',1,1.0,0.5,'25653674f5d61846f506a952','{"sheet":1,"field":"1a_half","number":1,"variant":3,"available":1.0,"score":0.5,"typed":"37/2","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{37}{2}","mistake":null,"position":null},"decision":{"score":0.5,"note":"Copied from the board.","who":"Lecturer","at":"2027-01-02T13:42:26.264380Z","points":[],"shared":false},"basis":"25653674f5d61846f506a952","inputs":"c798d8dbfde5fb1885327a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1b_quarter',1,2.0,2.0,'67ccf34b5fa499a983bb2b27','{"sheet":1,"field":"1b_quarter","number":1,"variant":3,"available":2.0,"score":2.0,"typed":"37/4","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{37}{4}","mistake":null,"position":null},"decision":null,"basis":"67ccf34b5fa499a983bb2b27","inputs":"c798d8dbfde5fb1885327a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'1a_half',1,1.0,NULL,'bda99cce55e55b97bdba4dfa','{"sheet":7,"field":"1a_half","number":1,"variant":3,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"bda99cce55e55b97bdba4dfa","inputs":"1b7ef4cc3fdb124ccd5029a5","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'1b_quarter',1,2.0,NULL,'1168283806460553465ef833','{"sheet":7,"field":"1b_quarter","number":1,"variant":3,"available":2.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"1168283806460553465ef833","inputs":"1b7ef4cc3fdb124ccd5029a5","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'3a_why',3,4.0,NULL,'88eb9692a516a28be797da85','{"sheet":7,"field":"3a_why","number":3,"variant":8,"available":4.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"88eb9692a516a28be797da85","inputs":"1fa2ff3b8dc3d0ff5e095a03","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'3a_why',3,4.0,NULL,'dd029767d2ac8cf4ab4ad39f','{"sheet":5,"field":"3a_why","number":3,"variant":7,"available":4.0,"score":null,"typed":"Half of it is a whole number.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"The answer or its key has changed since it was marked by hand. It had 1. A person will mark this.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"dd029767d2ac8cf4ab4ad39f","inputs":"","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'2a_square',2,3.0,3.0,'8cb72d055b0cf33f9cfeada4','{"sheet":1,"field":"2a_square","number":2,"variant":5,"available":3.0,"score":3.0,"typed":"324","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"324","mistake":null,"position":null},"decision":null,"basis":"8cb72d055b0cf33f9cfeada4","inputs":"bd8f584fb9ef474bdb85dd94","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'4a_pair',4,1.0,0.0,'0b4b7ce2dc7c747bb8b52548','{"sheet":1,"field":"4a_pair","number":4,"variant":12,"available":1.0,"score":0.0,"typed":"5, 6","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"No entry is right.","read_as":"5,\\ 6","mistake":null,"position":null},"decision":null,"basis":"0b4b7ce2dc7c747bb8b52548","inputs":"18598a36b40dd6678b090fbc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'4a_root',4,1.0,1.0,'f2612b1cd377c311366f5282','{"sheet":1,"field":"4a_root","number":4,"variant":12,"available":1.0,"score":1.0,"typed":"2.3","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"2.3","mistake":null,"position":null},"decision":null,"basis":"f2612b1cd377c311366f5282","inputs":"18598a36b40dd6678b090fbc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'4a_scaled',4,1.0,1.0,'27088d648defd32660f97cdb','{"sheet":1,"field":"4a_scaled","number":4,"variant":12,"available":1.0,"score":1.0,"typed":"234.5","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"234.5","mistake":null,"position":null},"decision":null,"basis":"27088d648defd32660f97cdb","inputs":"18598a36b40dd6678b090fbc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'4a_even',4,1.0,1.0,'82eca36affb49784d2b2788c','{"sheet":1,"field":"4a_even","number":4,"variant":12,"available":1.0,"score":1.0,"typed":"10","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"10","mistake":null,"position":null},"decision":null,"basis":"82eca36affb49784d2b2788c","inputs":"18598a36b40dd6678b090fbc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'2a_square',2,3.0,3.0,'1ea415da352e46a3b3a614b6','{"sheet":2,"field":"2a_square","number":2,"variant":6,"available":3.0,"score":3.0,"typed":"5929","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"5929","mistake":null,"position":null},"decision":null,"basis":"1ea415da352e46a3b3a614b6","inputs":"c07f238b53958595093bd1d9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'4a_pair',4,1.0,0.0,'7f5a5787430330291b3f3685','{"sheet":2,"field":"4a_pair","number":4,"variant":11,"available":1.0,"score":0.0,"typed":"14, 15","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"No entry is right.","read_as":"14,\\ 15","mistake":null,"position":null},"decision":null,"basis":"7f5a5787430330291b3f3685","inputs":"24c3cf5ba6a660addb568dc9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'4a_root',4,1.0,1.0,'d2206823d358ee815470d027','{"sheet":2,"field":"4a_root","number":4,"variant":11,"available":1.0,"score":1.0,"typed":"3.8","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"3.8","mistake":null,"position":null},"decision":null,"basis":"d2206823d358ee815470d027","inputs":"24c3cf5ba6a660addb568dc9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'4a_scaled',4,1.0,1.0,'62807a5893e0df237e77f19c','{"sheet":2,"field":"4a_scaled","number":4,"variant":11,"available":1.0,"score":1.0,"typed":"380.8","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"380.8","mistake":null,"position":null},"decision":null,"basis":"62807a5893e0df237e77f19c","inputs":"24c3cf5ba6a660addb568dc9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'4a_even',4,1.0,1.0,'96dee355360eb488c46079a5','{"sheet":2,"field":"4a_even","number":4,"variant":11,"available":1.0,"score":1.0,"typed":"28","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"28","mistake":null,"position":null},"decision":null,"basis":"96dee355360eb488c46079a5","inputs":"24c3cf5ba6a660addb568dc9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(3,'2a_square',2,3.0,3.0,'51976c2ebae0525d0ed15079','{"sheet":3,"field":"2a_square","number":2,"variant":4,"available":3.0,"score":3.0,"typed":"about a thousand","retyped":"256","result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"256","mistake":null,"position":null},"decision":null,"basis":"51976c2ebae0525d0ed15079","inputs":"1a8066a537504b34907a1015","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(3,'4a_pair',4,1.0,0.0,'f9d43e9b792585c95efed9d2','{"sheet":3,"field":"4a_pair","number":4,"variant":10,"available":1.0,"score":0.0,"typed":"50, 51","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"No entry is right.","read_as":"50,\\ 51","mistake":null,"position":null},"decision":null,"basis":"f9d43e9b792585c95efed9d2","inputs":"f8253493082893f85f17dca9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(3,'4a_root',4,1.0,1.0,'e1f1e65b589d15efea1abcdb','{"sheet":3,"field":"4a_root","number":4,"variant":10,"available":1.0,"score":1.0,"typed":"7.1","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"7.1","mistake":null,"position":null},"decision":null,"basis":"e1f1e65b589d15efea1abcdb","inputs":"f8253493082893f85f17dca9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(3,'4a_scaled',4,1.0,1.0,'5b6e5133d7d8fff8eb8ac34c','{"sheet":3,"field":"4a_scaled","number":4,"variant":10,"available":1.0,"score":1.0,"typed":"710.6","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"710.6","mistake":null,"position":null},"decision":null,"basis":"5b6e5133d7d8fff8eb8ac34c","inputs":"f8253493082893f85f17dca9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(3,'4a_even',4,1.0,1.0,'c887a9bde54d6295d19720ef','{"sheet":3,"field":"4a_even","number":4,"variant":10,"available":1.0,"score":1.0,"typed":"100","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"100","mistake":null,"position":null},"decision":null,"basis":"c887a9bde54d6295d19720ef","inputs":"f8253493082893f85f17dca9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'2a_square',2,3.0,3.0,'ef12bca43117bd34b8761cfa','{"sheet":4,"field":"2a_square","number":2,"variant":5,"available":3.0,"score":3.0,"typed":"7","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"Your instructor accepted this answer.","read_as":"7","mistake":null,"position":null},"decision":null,"basis":"ef12bca43117bd34b8761cfa","inputs":"fd4f20e01cb844fb4d363d2d","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'4a_pair',4,1.0,0.0,'7f5a5787430330291b3f3685','{"sheet":4,"field":"4a_pair","number":4,"variant":11,"available":1.0,"score":0.0,"typed":"14, 15","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"No entry is right.","read_as":"14,\\ 15","mistake":null,"position":null},"decision":null,"basis":"7f5a5787430330291b3f3685","inputs":"04447b274b9d96f9222dcefc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'4a_root',4,1.0,1.0,'d2206823d358ee815470d027','{"sheet":4,"field":"4a_root","number":4,"variant":11,"available":1.0,"score":1.0,"typed":"3.8","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"3.8","mistake":null,"position":null},"decision":null,"basis":"d2206823d358ee815470d027","inputs":"04447b274b9d96f9222dcefc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'4a_scaled',4,1.0,1.0,'62807a5893e0df237e77f19c','{"sheet":4,"field":"4a_scaled","number":4,"variant":11,"available":1.0,"score":1.0,"typed":"380.8","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"380.8","mistake":null,"position":null},"decision":null,"basis":"62807a5893e0df237e77f19c","inputs":"04447b274b9d96f9222dcefc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(4,'4a_even',4,1.0,0.0,'bcb280155faf24b3c04bff21','{"sheet":4,"field":"4a_even","number":4,"variant":11,"available":1.0,"score":0.0,"typed":"14","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"That is $14$ itself.","read_as":"14","mistake":"That is $14$ itself.","position":null},"decision":null,"basis":"bcb280155faf24b3c04bff21","inputs":"04447b274b9d96f9222dcefc","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'2a_square',2,3.0,3.0,'1ea415da352e46a3b3a614b6','{"sheet":5,"field":"2a_square","number":2,"variant":6,"available":3.0,"score":3.0,"typed":"5929","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"5929","mistake":null,"position":null},"decision":null,"basis":"1ea415da352e46a3b3a614b6","inputs":"c07f238b53958595093bd1d9","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'4a_pair',4,1.0,0.0,'f9d43e9b792585c95efed9d2','{"sheet":5,"field":"4a_pair","number":4,"variant":10,"available":1.0,"score":0.0,"typed":"50, 51","retyped":null,"result":{"verdict":"incorrect","credit":0.0,"reason":"No entry is right.","read_as":"50,\\ 51","mistake":null,"position":null},"decision":null,"basis":"f9d43e9b792585c95efed9d2","inputs":"5b8445b8de15c23e8e413651","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'4a_root',4,1.0,1.0,'e1f1e65b589d15efea1abcdb','{"sheet":5,"field":"4a_root","number":4,"variant":10,"available":1.0,"score":1.0,"typed":"7.1","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"7.1","mistake":null,"position":null},"decision":null,"basis":"e1f1e65b589d15efea1abcdb","inputs":"5b8445b8de15c23e8e413651","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'4a_scaled',4,1.0,1.0,'0eaea5a0c6610ab08daf1f08','{"sheet":5,"field":"4a_scaled","number":4,"variant":10,"available":1.0,"score":1.0,"typed":"710.0","retyped":null,"result":{"verdict":"follow-through","credit":1.0,"reason":"This is right given your rounded earlier value, so it loses no marks.","read_as":"710.0","mistake":"rounded earlier value","position":null},"decision":null,"basis":"0eaea5a0c6610ab08daf1f08","inputs":"5b8445b8de15c23e8e413651","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(5,'4a_even',4,1.0,1.0,'c887a9bde54d6295d19720ef','{"sheet":5,"field":"4a_even","number":4,"variant":10,"available":1.0,"score":1.0,"typed":"100","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"100","mistake":null,"position":null},"decision":null,"basis":"c887a9bde54d6295d19720ef","inputs":"5b8445b8de15c23e8e413651","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(6,'2a_square',2,3.0,NULL,'e15e447fecf00830fe985c76','{"sheet":6,"field":"2a_square","number":2,"variant":4,"available":3.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Nothing that was handed in has a place for this answer.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"e15e447fecf00830fe985c76","inputs":"f4f823534215abc9168d95f8","damaged":false,"awaited":true}');
INSERT INTO "marks" VALUES(6,'4a_pair',4,1.0,NULL,'0246b4f7d535c6f260bceb81','{"sheet":6,"field":"4a_pair","number":4,"variant":12,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Nothing that was handed in has a place for this answer.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"0246b4f7d535c6f260bceb81","inputs":"59a9fb1602e8ec4799120752","damaged":false,"awaited":true}');
INSERT INTO "marks" VALUES(6,'4a_root',4,1.0,NULL,'a20f80d8ed215d3693783809','{"sheet":6,"field":"4a_root","number":4,"variant":12,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Nothing that was handed in has a place for this answer.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"a20f80d8ed215d3693783809","inputs":"59a9fb1602e8ec4799120752","damaged":false,"awaited":true}');
INSERT INTO "marks" VALUES(6,'4a_scaled',4,1.0,NULL,'aab88df315a5dbdb725e9d87','{"sheet":6,"field":"4a_scaled","number":4,"variant":12,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Nothing that was handed in has a place for this answer.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"aab88df315a5dbdb725e9d87","inputs":"59a9fb1602e8ec4799120752","damaged":false,"awaited":true}');
INSERT INTO "marks" VALUES(6,'4a_even',4,1.0,NULL,'6a50443f3fcc2a3cb35d0241','{"sheet":6,"field":"4a_even","number":4,"variant":12,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Nothing that was handed in has a place for this answer.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"6a50443f3fcc2a3cb35d0241","inputs":"59a9fb1602e8ec4799120752","damaged":false,"awaited":true}');
INSERT INTO "marks" VALUES(7,'2a_square',2,3.0,2.0,'8ed74c1724e01a56f5b75fd9','{"sheet":7,"field":"2a_square","number":2,"variant":4,"available":3.0,"score":2.0,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":{"score":2.0,"note":"On paper.","who":"Lecturer","at":"2027-01-02T13:42:26.752896Z","points":[],"shared":false},"basis":"8ed74c1724e01a56f5b75fd9","inputs":"6de87f44df98867ef9dd5f9f","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'4a_pair',4,1.0,NULL,'b24dd7a8a28f23d7f7189a0e','{"sheet":7,"field":"4a_pair","number":4,"variant":11,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"b24dd7a8a28f23d7f7189a0e","inputs":"5d4516416ec6e4d376ec2060","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'4a_root',4,1.0,NULL,'26bb8026a2cf459d950f6800','{"sheet":7,"field":"4a_root","number":4,"variant":11,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"26bb8026a2cf459d950f6800","inputs":"5d4516416ec6e4d376ec2060","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'4a_scaled',4,1.0,NULL,'4f2d59cb37f5c83186de9bd5','{"sheet":7,"field":"4a_scaled","number":4,"variant":11,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"4f2d59cb37f5c83186de9bd5","inputs":"5d4516416ec6e4d376ec2060","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(7,'4a_even',4,1.0,NULL,'e50de9e52c239e9187bdd71f','{"sheet":7,"field":"4a_even","number":4,"variant":11,"available":1.0,"score":null,"typed":"","retyped":null,"result":{"verdict":"review","credit":null,"reason":"Handed in on paper; no mark has been entered.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"e50de9e52c239e9187bdd71f","inputs":"5d4516416ec6e4d376ec2060","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'1a_half',1,1.0,1.0,'033b368bb505e001a280c3ec','{"sheet":9,"field":"1a_half","number":1,"variant":13,"available":1.0,"score":1.0,"typed":"271/2","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{271}{2}","mistake":null,"position":null},"decision":null,"basis":"033b368bb505e001a280c3ec","inputs":"c88cb6a4962d69052f9dec8c","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'1b_quarter',1,2.0,2.0,'7b2dd0a9086b297c61faa26c','{"sheet":9,"field":"1b_quarter","number":1,"variant":13,"available":2.0,"score":2.0,"typed":"271/4","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{271}{4}","mistake":null,"position":null},"decision":null,"basis":"7b2dd0a9086b297c61faa26c","inputs":"c88cb6a4962d69052f9dec8c","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'2a_square',2,3.0,3.0,'5d5c1ed937815f75cf227345','{"sheet":9,"field":"2a_square","number":2,"variant":14,"available":3.0,"score":3.0,"typed":"3600","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"3600","mistake":null,"position":null},"decision":null,"basis":"5d5c1ed937815f75cf227345","inputs":"e3a2d0bbb720e2e625e79ad7","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'3a_why',3,4.0,NULL,'164f173eb65d9e2372e52034','{"sheet":9,"field":"3a_why","number":3,"variant":15,"available":4.0,"score":null,"typed":"It is even.","retyped":null,"result":{"verdict":"review","credit":null,"reason":"A person will mark this.","read_as":"","mistake":null,"position":null},"decision":null,"basis":"164f173eb65d9e2372e52034","inputs":"b17c7e54e5385589abaa9eac","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'4a_pair',4,1.0,1.0,'e9e9d8eb1e6b4d11d5d2eecf','{"sheet":9,"field":"4a_pair","number":4,"variant":16,"available":1.0,"score":1.0,"typed":"8, 7","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"Every entry is right.","read_as":"8,\\ 7","mistake":null,"position":null},"decision":null,"basis":"e9e9d8eb1e6b4d11d5d2eecf","inputs":"4f6cc4c3143646cf9d9afce1","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'4a_root',4,1.0,1.0,'31239bc935526ae5cee64714','{"sheet":9,"field":"4a_root","number":4,"variant":16,"available":1.0,"score":1.0,"typed":"2.7","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"2.7","mistake":null,"position":null},"decision":null,"basis":"31239bc935526ae5cee64714","inputs":"4f6cc4c3143646cf9d9afce1","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'4a_scaled',4,1.0,1.0,'4fcc1be7b3d344f5abeac1d5','{"sheet":9,"field":"4a_scaled","number":4,"variant":16,"available":1.0,"score":1.0,"typed":"273.9","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is right to 1 decimal place.","read_as":"273.9","mistake":null,"position":null},"decision":null,"basis":"4fcc1be7b3d344f5abeac1d5","inputs":"4f6cc4c3143646cf9d9afce1","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(9,'4a_even',4,1.0,1.0,'d80b7e0062846901e6f4bfe8','{"sheet":9,"field":"4a_even","number":4,"variant":16,"available":1.0,"score":1.0,"typed":"14","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"14","mistake":null,"position":null},"decision":null,"basis":"d80b7e0062846901e6f4bfe8","inputs":"4f6cc4c3143646cf9d9afce1","damaged":false,"awaited":false}');
CREATE TABLE problems (
  sheet    INTEGER NOT NULL REFERENCES sheets,
  source   TEXT NOT NULL,
  message  TEXT NOT NULL,
  account  TEXT,  -- Account
  received TEXT NOT NULL,
  PRIMARY KEY (sheet, source, message)
) STRICT;
INSERT INTO "problems" VALUES(3,'canvas/student003_50103_71_answers.csv, row 2','It is the work of 004 (Student 004), but was handed in under the account of 003 (Student 003).','{"kind":"canvas","value":"50103","name":"student003","identifiers":{},"upload":71,"late":false,"zipped":[]}','2027-01-02T13:42:25.295257+00:00');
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
    solution: The square is $<< square >>$.
examples:
  - given: {m: 4}
    expect: {square: 16}
','{"square": 3.0}',1,0);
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
INSERT INTO "questions" VALUES(4,'bank/shapes','bank/shapes.yaml','title: Shapes
style: computation
minutes: 1
given:
  n: integer(3, 60)
solve:
  pair: "[n, n + 1]"
  root: sqrt(n + 1/2)
  scaled: 100*root
  even: 2*n
text: Let $n = << n >>$.
parts:
  - ask: Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.
    answers:
      pair: {}
      root: {dp: 1}
      scaled: {dp: 1}
      even:
        hint: an even number
        mistakes:
          - {value: n - 1, when: n < 0, say: No variant has this mistake.}
          - {value: n + 2, say: That adds 2 to << n >>.}
          - {value: n, say: That is << n >> itself.}
    solution: They are << pair >>, $<< root >>$, $<< scaled >>$ and $<< even >>$.
examples:
  - given: {n: 4}
    expect: {even: 8}
','title: Shapes
style: computation
minutes: 1
given:
  n: integer(3, 60)
solve:
  pair: "[n + 1, n]"
  root: sqrt(n + 1/2)
  scaled: 100*root
  even: 2*n
text: Let $n = << n >>$.
parts:
  - ask: Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.
    answers:
      pair: {}
      root: {dp: 1}
      scaled: {dp: 1}
      even:
        hint: an even number
        mistakes:
          - {value: n - 1, when: n < 0, say: No variant has this mistake.}
          - {value: n + 2, say: That adds 2 to << n >>.}
          - {value: n, say: That is << n >> itself.}
    solution: They are << pair >>, $<< root >>$, $<< scaled >>$ and $<< even >>$.
examples:
  - given: {n: 4}
    expect: {even: 8}
','{"pair": 1.0, "root": 1.0, "scaled": 1.0, "even": 1.0}',1,0);
CREATE TABLE retyped (
  sheet    INTEGER NOT NULL REFERENCES sheets,
  field    TEXT NOT NULL,
  original TEXT NOT NULL,
  typed    TEXT NOT NULL,
  PRIMARY KEY (sheet, field, original)
) STRICT;
INSERT INTO "retyped" VALUES(3,'2a_square','about a thousand','256');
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
INSERT INTO "sheets" VALUES(1,'001',1,'assignment1:c1b2de5ec1ce:7ff0b31946e137daff31eff3','001','[3, 5, 9, 12]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,'2027-01-02T13:42:35.259167+00:00');
INSERT INTO "sheets" VALUES(2,'002',1,'assignment1:c1b2de5ec1ce:3b49387a2fac132ff42a26a6','002','[2, 6, 7, 11]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,'2027-01-02T13:42:35.259243+00:00');
INSERT INTO "sheets" VALUES(3,'003',1,'assignment1:c1b2de5ec1ce:8d82c86c19c3607fc4946dbc','003','[1, 4, 8, 10]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(4,'004',1,'assignment1:c1b2de5ec1ce:2c1e1c5a03c1ab84887dc383','004','[1, 5, 9, 11]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(5,'005',1,'assignment1:c1b2de5ec1ce:d7bd3ae851cccb3a1c001005','005','[3, 6, 7, 10]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(6,'006',1,'assignment1:c1b2de5ec1ce:f6fb03e416d7cda6dc27fb33','006','[2, 4, 9, 12]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(7,'007',1,'assignment1:c1b2de5ec1ce:5c78b78853dbbd717784fe53','007','[3, 4, 8, 11]','2027-01-02T13:42:21.255054+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(8,'008',1,'assignment1:c1b2de5ec1ce:6ca2430dc4cc481f30d1d867','008','[2, 6, 9, 10]','2027-01-02T13:42:21.255054+00:00',0,'2099-04-01T22:59:59.000000+00:00',NULL,NULL);
INSERT INTO "sheets" VALUES(9,'004',2,'assignment1:c1b2de5ec1ce:f753bf42a06197fed412a759','004-attempt2','[13, 14, 15, 16]','2027-01-02T13:42:41.307296+00:00',1,NULL,NULL,NULL);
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
INSERT INTO "students" VALUES('001','Student 001','{"number": "001", "canvas": "50101"}',0);
INSERT INTO "students" VALUES('002','Student 002','{"number": "002", "canvas": "50102"}',0);
INSERT INTO "students" VALUES('003','Student 003','{"number": "003", "canvas": "50103"}',0);
INSERT INTO "students" VALUES('004','Student 004','{"number": "004", "canvas": "50104"}',0);
INSERT INTO "students" VALUES('005','Student 005','{"number": "005", "canvas": "50105"}',0);
INSERT INTO "students" VALUES('006','Student 006','{"number": "006", "canvas": "50106"}',0);
INSERT INTO "students" VALUES('007','Student 007','{"number": "007", "canvas": "50107"}',0);
INSERT INTO "students" VALUES('008','Student 008','{"number": "008", "canvas": "50108"}',0);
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
INSERT INTO "submissions" VALUES(1,1,'8a240a9a2370af5e12cdf703','answers.csv, row 2',NULL,'2027-01-02T13:42:22.439666+00:00',NULL,'2027-01-02T13:42:22.439666+00:00','{"1a_half": "37/2", "1b_quarter": "37/4", "2a_square": "324", "3a_why": "It is even.", "4a_pair": "5, 6", "4a_root": "2.3", "4a_scaled": "234.5", "4a_even": "10"}','{}','[]');
INSERT INTO "submissions" VALUES(2,2,'d2d23d7b9c10bb278988caf6','answers.csv, row 3',NULL,'2027-01-02T13:42:22.441687+00:00',NULL,'2027-01-02T13:42:22.441687+00:00','{"1a_half": "37/2", "1b_quarter": "37/4", "2a_square": "5929", "3a_why": "It is even.", "4a_pair": "14, 15", "4a_root": "3.8", "4a_scaled": "380.8", "4a_even": "28"}','{}','[]');
INSERT INTO "submissions" VALUES(3,3,'6d9ecc0198627c8ca014d806','answers.csv, row 4',NULL,'2027-01-02T13:42:22.442031+00:00',NULL,'2027-01-02T13:42:22.442031+00:00','{"1a_half": "#VALUE!", "1b_quarter": "19/4", "2a_square": "about a thousand", "3a_why": "It is even.", "4a_pair": "50, 51", "4a_root": "7.1", "4a_scaled": "710.6", "4a_even": "100"}','{"1a_half": "A spreadsheet turned this into an error (#VALUE!), and what was typed is lost."}','[]');
INSERT INTO "submissions" VALUES(4,4,'0e40ec495d2b36a2bd4c4a1b','answers.csv, row 5',NULL,'2027-01-02T13:42:22.442325+00:00',NULL,'2027-01-02T13:42:22.442325+00:00','{"1a_half": "19/2", "1b_quarter": "19/4", "2a_square": "7", "3a_why": "It is even.", "4a_pair": "14, 15", "4a_root": "3.8", "4a_scaled": "380.8", "4a_even": "14"}','{}','[]');
INSERT INTO "submissions" VALUES(5,5,'93880221d1c085fdbb6c8684','answers.csv, row 6',NULL,'2027-01-02T13:42:22.442596+00:00',NULL,'2027-01-02T13:42:22.442596+00:00','{"1a_half": "37/2", "1b_quarter": "37/4", "2a_square": "5929", "3a_why": "Half is whole.", "4a_pair": "50, 51", "4a_root": "7.1", "4a_scaled": "710.0", "4a_even": "100"}','{}','[]');
INSERT INTO "submissions" VALUES(6,6,'7120cbe6a2661d0354a153e3','partial.csv, row 2',NULL,'2027-01-02T13:42:23.378745+00:00',NULL,'2027-01-02T13:42:23.378745+00:00','{"1a_half": "303/2", "3a_why": "It ends in an even digit."}','{}','[]');
INSERT INTO "submissions" VALUES(7,1,'f31cec7c9fddda3ab2802084','mistaken.csv, row 2',NULL,'2027-01-02T13:42:23.911597+00:00',NULL,'2027-01-02T13:42:23.911597+00:00','{"2a_square": "0"}','{}','[]');
INSERT INTO "submissions" VALUES(8,4,'124f8607aec8aa9b8b3c77dd','canvas/student003_50103_71_answers.csv, row 2',NULL,'2027-01-02T13:42:25.293821+00:00',NULL,'2027-01-02T13:42:25.293821+00:00','{"2a_square": "1"}','{}','[]');
INSERT INTO "submissions" VALUES(9,5,'3b82fdadecae1eefd8a79e64','again.csv, row 2',NULL,'2027-01-02T13:42:27.768260+00:00',NULL,'2027-01-02T13:42:27.768260+00:00','{"3a_why": "Half of it is a whole number."}','{}','[]');
INSERT INTO "submissions" VALUES(10,1,'2fdc08a83953e91ad01fcbb6','late.csv, row 2',NULL,'2027-01-02T13:42:37.526843+00:00',NULL,'2027-01-02T13:42:37.526843+00:00','{"1b_quarter": "1"}','{}','[]');
INSERT INTO "submissions" VALUES(11,2,'6795bd1ac741641fbc2b3178','late.csv, row 3',NULL,'2027-01-02T13:42:37.527525+00:00',NULL,'2027-01-02T13:42:37.527525+00:00','{"1b_quarter": "2"}','{}','[]');
INSERT INTO "submissions" VALUES(12,6,'b16e1cbcc0e0a1d29b0731d8','web',NULL,'2027-01-02T13:42:38.558411+00:00',NULL,'2027-01-02T13:42:38.558411+00:00','{"2a_square": "4"}','{}','[]');
INSERT INTO "submissions" VALUES(13,9,'34c36ea87e79f044ff063ba1','resit.csv, row 2',NULL,'2027-01-02T13:42:44.026617+00:00',NULL,'2027-01-02T13:42:44.026617+00:00','{"1a_half": "271/2", "1b_quarter": "271/4", "2a_square": "3600", "3a_why": "It is even.", "4a_pair": "8, 7", "4a_root": "2.7", "4a_scaled": "273.9", "4a_even": "14"}','{}','[]');
CREATE TABLE variants (
  id        INTEGER PRIMARY KEY,
  number    INTEGER NOT NULL REFERENCES questions,
  issued    TEXT NOT NULL,  -- Variant
  corrected TEXT            -- Variant, after a regrade
) STRICT;
INSERT INTO "variants" VALUES(1,1,'{"question":"bank/halves","title":"Halves","style":"computation","minutes":1,"text":"Let $n = 19$.","parts":[{"letter":"a","ask":"Halve $n$.","answers":[{"name":"half","label":"","marks":1.0,"key":{"kind":"exact","value":"19/2","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"38","say":"That doubles it."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"19/2","shown":"$\\frac{19}{2}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"Half of $n$ is $\\frac{19}{2}$.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Halve it again.","answers":[{"name":"quarter","label":"","marks":2.0,"key":{"kind":"exact","value":"19/4","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"19/4","shown":"$\\frac{19}{4}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"That leaves $\\frac{19}{4}$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"19"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(2,1,'{"question":"bank/halves","title":"Halves","style":"computation","minutes":1,"text":"Let $n = 303$.","parts":[{"letter":"a","ask":"Halve $n$.","answers":[{"name":"half","label":"","marks":1.0,"key":{"kind":"exact","value":"303/2","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"606","say":"That doubles it."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"303/2","shown":"$\\frac{303}{2}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"Half of $n$ is $\\frac{303}{2}$.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Halve it again.","answers":[{"name":"quarter","label":"","marks":2.0,"key":{"kind":"exact","value":"303/4","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"303/4","shown":"$\\frac{303}{4}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"That leaves $\\frac{303}{4}$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"303"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(3,1,'{"question":"bank/halves","title":"Halves","style":"computation","minutes":1,"text":"Let $n = 37$.","parts":[{"letter":"a","ask":"Halve $n$.","answers":[{"name":"half","label":"","marks":1.0,"key":{"kind":"exact","value":"37/2","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"74","say":"That doubles it."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"37/2","shown":"$\\frac{37}{2}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"Half of $n$ is $\\frac{37}{2}$.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Halve it again.","answers":[{"name":"quarter","label":"","marks":2.0,"key":{"kind":"exact","value":"37/4","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"37/4","shown":"$\\frac{37}{4}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"That leaves $\\frac{37}{4}$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"37"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(4,2,'{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 16$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"256","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"256","shown":"$256$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"It is $256$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"16"},"story":{},"orders":{}},"figures":[]}','{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 16$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"256","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"256","shown":"$256$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"The square is $256$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"16"},"story":{},"orders":{}},"figures":[]}');
INSERT INTO "variants" VALUES(5,2,'{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 18$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"324","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"324","shown":"$324$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"It is $324$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"18"},"story":{},"orders":{}},"figures":[]}','{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 18$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"324","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"324","shown":"$324$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"The square is $324$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"18"},"story":{},"orders":{}},"figures":[]}');
INSERT INTO "variants" VALUES(6,2,'{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 77$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"5929","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"5929","shown":"$5929$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"It is $5929$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"77"},"story":{},"orders":{}},"figures":[]}','{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 77$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"5929","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"5929","shown":"$5929$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"The square is $5929$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"77"},"story":{},"orders":{}},"figures":[]}');
INSERT INTO "variants" VALUES(7,3,'{"question":"bank/reasons","title":"Reasons","style":"concept","minutes":2,"text":"Consider the number $94$.","parts":[{"letter":"a","ask":"Why is it even?","answers":[{"name":"why","label":"","marks":4.0,"key":{"kind":"text","value":"","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"It is twice $47$, which is a whole number.","shown":"It is twice $47$, which is a whole number.","hint":"","ask":"","options":[],"rubric":[{"text":"It is twice $47$.","marks":3.0},{"text":"That is a whole number.","marks":1.0}]}],"solution":"Divide it by two.","figures":[],"solution_figures":[]}],"givens":{"values":{"j":"47"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(8,3,'{"question":"bank/reasons","title":"Reasons","style":"concept","minutes":2,"text":"Consider the number $68$.","parts":[{"letter":"a","ask":"Why is it even?","answers":[{"name":"why","label":"","marks":4.0,"key":{"kind":"text","value":"","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"It is twice $34$, which is a whole number.","shown":"It is twice $34$, which is a whole number.","hint":"","ask":"","options":[],"rubric":[{"text":"It is twice $34$.","marks":3.0},{"text":"That is a whole number.","marks":1.0}]}],"solution":"Divide it by two.","figures":[],"solution_figures":[]}],"givens":{"values":{"j":"34"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(9,3,'{"question":"bank/reasons","title":"Reasons","style":"concept","minutes":2,"text":"Consider the number $54$.","parts":[{"letter":"a","ask":"Why is it even?","answers":[{"name":"why","label":"","marks":4.0,"key":{"kind":"text","value":"","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"It is twice $27$, which is a whole number.","shown":"It is twice $27$, which is a whole number.","hint":"","ask":"","options":[],"rubric":[{"text":"It is twice $27$.","marks":3.0},{"text":"That is a whole number.","marks":1.0}]}],"solution":"Divide it by two.","figures":[],"solution_figures":[]}],"givens":{"values":{"j":"27"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(10,4,'{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 50$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"50, 51","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"50, 51","shown":"$50$, $51$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(202)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"7.1","shown":"$7.1$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(202)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"710.6","shown":"$710.6$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"100","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"52","say":"That adds 2 to $50$."},{"value":"50","say":"That is $50$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"100","shown":"$100$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $50$, $51$, $\\frac{\\sqrt{202}}{2}$, $50 \\sqrt{202}$ and $100$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"50"},"story":{},"orders":{}},"figures":[]}','{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 50$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"51, 50","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"51, 50","shown":"$51$, $50$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(202)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"7.1","shown":"$7.1$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(202)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"710.6","shown":"$710.6$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"100","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"52","say":"That adds 2 to $50$."},{"value":"50","say":"That is $50$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"100","shown":"$100$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $51$, $50$, $\\frac{\\sqrt{202}}{2}$, $50 \\sqrt{202}$ and $100$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"50"},"story":{},"orders":{}},"figures":[]}');
INSERT INTO "variants" VALUES(11,4,'{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 14$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"14, 15","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"14, 15","shown":"$14$, $15$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(58)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"3.8","shown":"$3.8$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(58)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"380.8","shown":"$380.8$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"28","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"16","say":"That adds 2 to $14$."},{"value":"14","say":"That is $14$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"28","shown":"$28$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $14$, $15$, $\\frac{\\sqrt{58}}{2}$, $50 \\sqrt{58}$ and $28$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"14"},"story":{},"orders":{}},"figures":[]}','{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 14$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"15, 14","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"15, 14","shown":"$15$, $14$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(58)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"3.8","shown":"$3.8$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(58)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"380.8","shown":"$380.8$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"28","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"16","say":"That adds 2 to $14$."},{"value":"14","say":"That is $14$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"28","shown":"$28$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $15$, $14$, $\\frac{\\sqrt{58}}{2}$, $50 \\sqrt{58}$ and $28$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"14"},"story":{},"orders":{}},"figures":[]}');
INSERT INTO "variants" VALUES(12,4,'{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 5$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"5, 6","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"5, 6","shown":"$5$, $6$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(22)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"2.3","shown":"$2.3$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(22)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"234.5","shown":"$234.5$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"10","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"7","say":"That adds 2 to $5$."},{"value":"5","say":"That is $5$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"10","shown":"$10$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $5$, $6$, $\\frac{\\sqrt{22}}{2}$, $50 \\sqrt{22}$ and $10$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"5"},"story":{},"orders":{}},"figures":[]}','{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 5$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"6, 5","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"6, 5","shown":"$6$, $5$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(22)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"2.3","shown":"$2.3$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(22)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"234.5","shown":"$234.5$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"10","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"7","say":"That adds 2 to $5$."},{"value":"5","say":"That is $5$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"10","shown":"$10$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $6$, $5$, $\\frac{\\sqrt{22}}{2}$, $50 \\sqrt{22}$ and $10$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"5"},"story":{},"orders":{}},"figures":[]}');
INSERT INTO "variants" VALUES(13,1,'{"question":"bank/halves","title":"Halves","style":"computation","minutes":1,"text":"Let $n = 271$.","parts":[{"letter":"a","ask":"Halve $n$.","answers":[{"name":"half","label":"","marks":1.0,"key":{"kind":"exact","value":"271/2","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"542","say":"That doubles it."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"271/2","shown":"$\\frac{271}{2}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"Half of $n$ is $\\frac{271}{2}$.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Halve it again.","answers":[{"name":"quarter","label":"","marks":2.0,"key":{"kind":"exact","value":"271/4","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"271/4","shown":"$\\frac{271}{4}$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"That leaves $\\frac{271}{4}$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"271"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(14,2,'{"question":"bank/squares","title":"Squares","style":"computation","minutes":1,"text":"Let $m = 60$.","parts":[{"letter":"a","ask":"Square $m$.","answers":[{"name":"square","label":"","marks":3.0,"key":{"kind":"exact","value":"3600","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"3600","shown":"$3600$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"The square is $3600$.","figures":[],"solution_figures":[]}],"givens":{"values":{"m":"60"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(15,3,'{"question":"bank/reasons","title":"Reasons","style":"concept","minutes":2,"text":"Consider the number $78$.","parts":[{"letter":"a","ask":"Why is it even?","answers":[{"name":"why","label":"","marks":4.0,"key":{"kind":"text","value":"","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"It is twice $39$, which is a whole number.","shown":"It is twice $39$, which is a whole number.","hint":"","ask":"","options":[],"rubric":[{"text":"It is twice $39$.","marks":3.0},{"text":"That is a whole number.","marks":1.0}]}],"solution":"Divide it by two.","figures":[],"solution_figures":[]}],"givens":{"values":{"j":"39"},"story":{},"orders":{}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(16,4,'{"question":"bank/shapes","title":"Shapes","style":"computation","minutes":1,"text":"Let $n = 7$.","parts":[{"letter":"a","ask":"Give $n$ and the next number, the root of $n + 1/2$, 100 times that root, and $2n$.","answers":[{"name":"pair","label":"","marks":1.0,"key":{"kind":"list","value":"8, 7","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"8, 7","shown":"$8$, $7$","hint":"2 values in order, exact","ask":"","options":[],"rubric":[]},{"name":"root","label":"","marks":1.0,"key":{"kind":"number","value":"sqrt(30)/2","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"2.7","shown":"$2.7$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"scaled","label":"","marks":1.0,"key":{"kind":"number","value":"50*sqrt(30)","variables":[],"names":[],"dp":1,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"273.9","shown":"$273.9$","hint":"1 d.p.","ask":"","options":[],"rubric":[]},{"name":"even","label":"","marks":1.0,"key":{"kind":"exact","value":"14","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"9","say":"That adds 2 to $7$."},{"value":"7","say":"That is $7$ itself."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"14","shown":"$14$","hint":"an even number","ask":"","options":[],"rubric":[]}],"solution":"They are $8$, $7$, $\\frac{\\sqrt{30}}{2}$, $50 \\sqrt{30}$ and $14$.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"7"},"story":{},"orders":{}},"figures":[]}',NULL);
CREATE TABLE work (
  sheet INTEGER PRIMARY KEY REFERENCES sheets,
  body  TEXT NOT NULL  -- Work
) STRICT;
INSERT INTO "work" VALUES(1,'{"answers":{"1a_half":"37/2","1b_quarter":"37/4","2a_square":"324","3a_why":"It is even.","4a_pair":"5, 6","4a_root":"2.3","4a_scaled":"234.5","4a_even":"10"},"damaged":{},"skipped":[],"ordered":"2027-01-02T13:42:22.439666Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(2,'{"answers":{"1a_half":"37/2","1b_quarter":"37/4","2a_square":"5929","3a_why":"It is even.","4a_pair":"14, 15","4a_root":"3.8","4a_scaled":"380.8","4a_even":"28"},"damaged":{},"skipped":[],"ordered":"2027-01-02T13:42:22.441687Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(3,'{"answers":{"1a_half":"#VALUE!","1b_quarter":"19/4","2a_square":"about a thousand","3a_why":"It is even.","4a_pair":"50, 51","4a_root":"7.1","4a_scaled":"710.6","4a_even":"100"},"damaged":{"1a_half":"A spreadsheet turned this into an error (#VALUE!), and what was typed is lost."},"skipped":[],"ordered":"2027-01-02T13:42:22.442031Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(4,'{"answers":{"1a_half":"19/2","1b_quarter":"19/4","2a_square":"7","3a_why":"It is even.","4a_pair":"14, 15","4a_root":"3.8","4a_scaled":"380.8","4a_even":"14"},"damaged":{},"skipped":[],"ordered":"2027-01-02T13:42:22.442325Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(5,'{"answers":{"1a_half":"37/2","1b_quarter":"37/4","2a_square":"5929","3a_why":"Half of it is a whole number.","4a_pair":"50, 51","4a_root":"7.1","4a_scaled":"710.0","4a_even":"100"},"damaged":{},"skipped":[],"ordered":"2027-01-02T13:42:27.768260Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(6,'{"answers":{"1a_half":"303/2","3a_why":"It ends in an even digit."},"damaged":{},"skipped":[],"ordered":"2027-01-02T13:42:23.378745Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(9,'{"answers":{"1a_half":"271/2","1b_quarter":"271/4","2a_square":"3600","3a_why":"It is even.","4a_pair":"8, 7","4a_root":"2.7","4a_scaled":"273.9","4a_even":"14"},"damaged":{},"skipped":[],"ordered":"2027-01-02T13:42:44.026617Z","changed":null,"flagged_late":false,"account":null}');
CREATE TRIGGER submissions_are_never_changed BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;
CREATE TRIGGER submissions_are_never_deleted BEFORE DELETE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;
CREATE INDEX shared_decisions ON decisions (basis) WHERE shared;
CREATE INDEX marks_by_basis ON marks (basis);
CREATE INDEX pending_marks ON marks (field) WHERE score IS NULL;
CREATE INDEX links_by_holder ON links (role, name);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('stale',71);
COMMIT;
PRAGMA application_id = 1885824366;
PRAGMA user_version = 1;
