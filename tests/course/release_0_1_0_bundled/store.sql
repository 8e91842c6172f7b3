PRAGMA journal_mode = WAL;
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
INSERT INTO "assignment" VALUES('46af13077927','8781cbcaca50157bb2e2630c52b175b7','{"title":"Logistic regression","course":"","instructions":""}','{"paper":"a4","space":false,"large_print":false,"templates":null}','{"due":null,"zone":"UTC","penalty":0.0,"daily":false}','{"marks":null,"solutions":"withheld"}');
CREATE TABLE decisions (
  sheet  INTEGER NOT NULL REFERENCES sheets,
  field  TEXT NOT NULL,
  basis  TEXT NOT NULL,  -- a digest of the answer and the key that were judged
  shared INTEGER NOT NULL,  -- also settles identical answers that arrive later
  body   TEXT NOT NULL,  -- Decision
  PRIMARY KEY (sheet, field)
) STRICT;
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
INSERT INTO "log" VALUES(1,'2027-01-02T14:29:06.870051+00:00','instructor',NULL,'Issued to 2 students. There is no deadline.');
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
INSERT INTO "marks" VALUES(1,'1a_loglik',1,2.0,2.0,'436f2690755664bba829db98','{"sheet":1,"field":"1a_loglik","number":1,"variant":1,"available":2.0,"score":2.0,"typed":"64*b - 100*ln(1 + exp(b))","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"64\\,b -100\\,\\ln\\left(1 + \\operatorname{exp}\\left(b\\right)\\right)","mistake":null,"position":null},"decision":null,"basis":"436f2690755664bba829db98","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1a_score',1,1.0,1.0,'369c1f9bca759d899fc3b537','{"sheet":1,"field":"1a_score","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"64 - 100*exp(b)/(1 + exp(b))","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"64 -\\frac{100\\,\\operatorname{exp}\\left(b\\right)}{1 + \\operatorname{exp}\\left(b\\right)}","mistake":null,"position":null},"decision":null,"basis":"369c1f9bca759d899fc3b537","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1a_mle',1,1.0,1.0,'8779aec12544ecb4f8b2aeb9','{"sheet":1,"field":"1a_mle","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"ln(16/9)","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\ln\\left(\\frac{16}{9}\\right)","mistake":null,"position":null},"decision":null,"basis":"8779aec12544ecb4f8b2aeb9","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1b_newton',1,1.0,1.0,'3372e0da0c9ba710b1c127d4','{"sheet":1,"field":"1b_newton","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"14/25","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{14}{25}","mistake":null,"position":null},"decision":null,"basis":"3372e0da0c9ba710b1c127d4","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1b_lands',1,1.0,1.0,'dbad393e5022be5d6f5b7b3f','{"sheet":1,"field":"1b_lands","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"C","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is the right choice.","read_as":"\\text{C}","mistake":null,"position":null},"decision":null,"basis":"dbad393e5022be5d6f5b7b3f","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1b_compare',1,2.0,2.0,'32d1ad80e3adeb2d19e0a9b3','{"sheet":1,"field":"1b_compare","number":1,"variant":1,"available":2.0,"score":2.0,"typed":"ln(16/9) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 14/25","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"Every link holds, and the chain passes through the key steps.","read_as":"\\ln\\left(\\frac{16}{9}\\right) = \\ln\\left(\\frac{1 + y}{1 -y}\\right) = 2\\,y + \\frac{2\\,{y}^{3}}{3} + \\frac{2\\,{y}^{5}}{5} + \\frac{2\\,{y}^{7}}{7} + \\cdots > 2\\,y = \\frac{14}{25}","mistake":null,"position":null},"decision":null,"basis":"32d1ad80e3adeb2d19e0a9b3","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1c_hessian',1,1.0,1.0,'c195443756ae50a3b085b8ce','{"sheet":1,"field":"1c_hessian","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"-576/25","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"-\\frac{576}{25}","mistake":null,"position":null},"decision":null,"basis":"c195443756ae50a3b085b8ce","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1c_se',1,1.0,1.0,'c4ab3d494e933219cf09e971','{"sheet":1,"field":"1c_se","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"5/24","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{5}{24}","mistake":null,"position":null},"decision":null,"basis":"c4ab3d494e933219cf09e971","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1c_z',1,1.0,1.0,'0c76857ef5fd50aa09717356','{"sheet":1,"field":"1c_z","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"24*ln(16/9)/5","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{24\\,\\ln\\left(\\frac{16}{9}\\right)}{5}","mistake":null,"position":null},"decision":null,"basis":"0c76857ef5fd50aa09717356","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1c_verdict',1,1.0,1.0,'df98cb29211a99101add7630','{"sheet":1,"field":"1c_verdict","number":1,"variant":1,"available":1.0,"score":1.0,"typed":"B","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is the right choice.","read_as":"\\text{B}","mistake":null,"position":null},"decision":null,"basis":"df98cb29211a99101add7630","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(1,'1d_deviance',1,2.0,2.0,'8aa9cf89b2959ecad7edab9f','{"sheet":1,"field":"1d_deviance","number":1,"variant":1,"available":2.0,"score":2.0,"typed":"400*ln(5) - 512*ln(2) - 144*ln(3)","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"400\\,\\ln\\left(5\\right) -512\\,\\ln\\left(2\\right) -144\\,\\ln\\left(3\\right)","mistake":null,"position":null},"decision":null,"basis":"8aa9cf89b2959ecad7edab9f","inputs":"69221f15a58a6fde2988fe76","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1a_loglik',1,2.0,2.0,'7c09c9c21c124e7ff9ad9452','{"sheet":2,"field":"1a_loglik","number":1,"variant":2,"available":2.0,"score":2.0,"typed":"108*b - 162*ln(1 + exp(b))","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"108\\,b -162\\,\\ln\\left(1 + \\operatorname{exp}\\left(b\\right)\\right)","mistake":null,"position":null},"decision":null,"basis":"7c09c9c21c124e7ff9ad9452","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1a_score',1,1.0,1.0,'1c1d1a28798d999ef88e68bb','{"sheet":2,"field":"1a_score","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"108 - 162*exp(b)/(1 + exp(b))","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"108 -\\frac{162\\,\\operatorname{exp}\\left(b\\right)}{1 + \\operatorname{exp}\\left(b\\right)}","mistake":null,"position":null},"decision":null,"basis":"1c1d1a28798d999ef88e68bb","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1a_mle',1,1.0,1.0,'dd2fd0fc77f4a6a18b3b73c9','{"sheet":2,"field":"1a_mle","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"ln(2)","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\ln\\left(2\\right)","mistake":null,"position":null},"decision":null,"basis":"dd2fd0fc77f4a6a18b3b73c9","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1b_newton',1,1.0,1.0,'b6c02845b8536ba6a1f58e43','{"sheet":2,"field":"1b_newton","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"2/3","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{2}{3}","mistake":null,"position":null},"decision":null,"basis":"b6c02845b8536ba6a1f58e43","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1b_lands',1,1.0,1.0,'d164134400fe58ef667b0b31','{"sheet":2,"field":"1b_lands","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"B","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is the right choice.","read_as":"\\text{B}","mistake":null,"position":null},"decision":null,"basis":"d164134400fe58ef667b0b31","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1b_compare',1,2.0,2.0,'15512f8c3be233fff3e516f9','{"sheet":2,"field":"1b_compare","number":1,"variant":2,"available":2.0,"score":2.0,"typed":"ln(2) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 2/3","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"Every link holds, and the chain passes through the key steps.","read_as":"\\ln\\left(2\\right) = \\ln\\left(\\frac{1 + y}{1 -y}\\right) = 2\\,y + \\frac{2\\,{y}^{3}}{3} + \\frac{2\\,{y}^{5}}{5} + \\frac{2\\,{y}^{7}}{7} + \\cdots > 2\\,y = \\frac{2}{3}","mistake":null,"position":null},"decision":null,"basis":"15512f8c3be233fff3e516f9","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1c_hessian',1,1.0,1.0,'4241bbccfd9de2ac81ac4970','{"sheet":2,"field":"1c_hessian","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"-36","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"-36","mistake":null,"position":null},"decision":null,"basis":"4241bbccfd9de2ac81ac4970","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1c_se',1,1.0,1.0,'c998278eec5d6cb153617e65','{"sheet":2,"field":"1c_se","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"1/6","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"\\frac{1}{6}","mistake":null,"position":null},"decision":null,"basis":"c998278eec5d6cb153617e65","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1c_z',1,1.0,1.0,'fec5c51385333fa2dec30bd1','{"sheet":2,"field":"1c_z","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"6*ln(2)","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"6\\,\\ln\\left(2\\right)","mistake":null,"position":null},"decision":null,"basis":"fec5c51385333fa2dec30bd1","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1c_verdict',1,1.0,1.0,'0691731780073fe5c22d0435','{"sheet":2,"field":"1c_verdict","number":1,"variant":2,"available":1.0,"score":1.0,"typed":"A","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is the right choice.","read_as":"\\text{A}","mistake":null,"position":null},"decision":null,"basis":"0691731780073fe5c22d0435","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
INSERT INTO "marks" VALUES(2,'1d_deviance',1,2.0,2.0,'5901ab19427fa27e56008417','{"sheet":2,"field":"1d_deviance","number":1,"variant":2,"available":2.0,"score":2.0,"typed":"324*ln(3) - 216*ln(2)","retyped":null,"result":{"verdict":"correct","credit":1.0,"reason":"This is equal to the answer.","read_as":"324\\,\\ln\\left(3\\right) -216\\,\\ln\\left(2\\right)","mistake":null,"position":null},"decision":null,"basis":"5901ab19427fa27e56008417","inputs":"fa6e117d6140ba49b3ad6d35","damaged":false,"awaited":false}');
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
INSERT INTO "questions" VALUES(1,'logistic/intercept-only-mle','/uninstalled/problemgen/banks/logistic/intercept-only-mle.yaml','title: Fitting an intercept by hand
style: computation
minutes: 10
topics: [maximum likelihood, newton''s method, wald test, deviance]

symbols: {b: real}
stories:
  - {units: seeds sown, success: germinate}
  - {units: penalty kicks, success: are scored}
  - {units: invitations, success: are accepted}
  - {units: tagged birds, success: return next spring}
sample:
  # In each pair s(n - s)/n is the square of a fraction, so the standard error is rational.
  counts: >-
    pick((12, 9), (18, 12), (18, 16), (25, 16), (25, 20), (45, 25), (48, 36), (72, 48), (72, 64), (100, 64),
    (100, 80), (100, 90), (108, 81), (112, 63), (126, 98), (147, 84), (150, 90), (162, 108), (180, 100), (180, 150))
given:
  n: counts[0]
  s: pick(counts[1], n - counts[1])
solve:
  loglik: s*b - n*ln(1 + exp(b))
  score: diff(loglik, b)
  mle: solve(score, b)
  curvature: diff(score, b)
  newton: -at(score, b, 0)/at(curvature, b, 0)
  hessian: at(curvature, b, mle)
  se: 1/sqrt(-hessian)
  z: mle/se
  deviance: expand_logs(-2*at(loglik, b, mle))
  lean: abs(2*s/n - 1)
  larger_odds: max(s/(n - s), (n - s)/s)
notation:
  y: << lean >>

text: |
  Of << n >> << story.units >>, << s >> << story.success >>. Treat them as independent 0/1 outcomes with a common success
  probability $p$, where $\operatorname{logit} p = b$.
parts:
  - ask: Find the log-likelihood $\ell(b)$ of the 0/1 outcomes, the score $\ell''(b)$, and the maximum likelihood estimate $\hat b$.
    answers:
      loglik:
        label: $\ell(b)$
        marks: 2
        valid: at(loglik, b, 0) < 0
      score:
        label: $\ell''(b)$
        valid: at(score, b, 0) != 0
      mle:
        label: $\hat b$
        valid: -oo < mle < oo
        mistakes:
          - value: s/n
            say: That estimates $p$. The parameter $b$ is its logit.
    solution: |
      A success contributes $\ln p = b - \ln(1 + e^b)$ and a failure $\ln(1 - p) = -\ln(1 + e^b)$, so
      $$\ell(b) = << s >>b - << n >>\ln(1 + e^b), \qquad \ell''(b) = << s >> - \frac{<< n >>e^b}{1 + e^b} = << s >> - << n >>p.$$
      The score is 0 when $p = << s/n >>$, that is at $\hat b = \ln << frac(s, n - s) >> = << mle >>$. This is the maximum, since
      $\ell''''(b) = -<< n >>p(1 - p) < 0$ everywhere.
  - ask: Take one Newton step from $b = 0$, to $b_1$.
    answers:
      newton:
        label: $b_1$
        valid: -oo < newton < oo
        mistakes:
          - value: -newton
            say: The step has the wrong sign. Newton''s method subtracts $\ell''/\ell''''$, and $\ell''''$ is negative.
      lands:
        ask: Where does the step land?
        options:
          short: Short of $\hat b$
          past: Past $\hat b$
          exact: Exactly on $\hat b$
        value: short
      compare:
        ask: |
          Prove it without a calculator, by a chain from your value of $\lvert \hat b \rvert$ to your value of $\lvert b_1 \rvert$. Put
          $y = \lvert 2 \times << frac(s, n) >> - 1 \rvert$, and use $\ln\dfrac{1 + y}{1 - y} = 2y + \dfrac{2y^3}{3} + \dfrac{2y^5}{5} + \cdots$.
        marks: 2
        vars: b
        chain: ln(<< larger_odds >>) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = << 2*lean >>
        milestones:
          - - ln((1 + y)/(1 - y))
            - ln(1 + y) - ln(1 - y)
            - ln((1 + << lean >>)/(1 - << lean >>))
            - ln(<< 1 + lean >>/<< 1 - lean >>)
    solution: |
      At $b = 0$, $p = \frac12$, so $\ell''(0) = << at(score, b, 0) >>$ and $\ell''''(0) = << at(curvature, b, 0) >>$. The step leads to
      $b_1 = 0 - \ell''(0)/\ell''''(0) = << newton >>$, which has the sign of $\hat b$.

      With $y = << lean >>$ every term of the series is positive, so
      $$\lvert \hat b \rvert = \ln << larger_odds >> = \ln\frac{1 + y}{1 - y} > 2y = << 2*lean >> = \lvert b_1 \rvert.$$
      The step falls short. From 0 it always does, because $\ell$ is more sharply curved there than anywhere else.
  - ask: Find the Hessian $\ell''''(\hat b)$, the standard error of $\hat b$ and the Wald statistic $z$ for $H_0\colon b = 0$.
    answers:
      hessian:
        label: $\ell''''(\hat b)$
        valid: hessian < 0
      se:
        label: SE
        valid: se > 0
        mistakes:
          - value: sqrt(s*(n - s)/n^3)
            say: That is the standard error of $\hat p$. For $\hat b$, use the curvature of $\ell(b)$.
          - value: -1/hessian
            say: That is the variance. Take its square root.
      z:
        label: $z$
        valid: -oo < z < oo
      verdict:
        ask: |
          Test $H_0$ with critical value 2. You need no calculator: $e^{2\,\text{SE}} \approx << dec(exp(2*se), 2) >>$.
        options: {reject: Reject $H_0$., retain: Do not reject $H_0$.}
        value: reject if abs(z) > 2 else retain
    solution: |
      $\ell''''(\hat b) = -<< n >> \times << s/n >> \times << 1 - s/n >> = << hessian >>$. The variance is estimated by $-1/\ell''''(\hat b)$, so
      $\text{SE} = << se >>$ and $z = \hat b/\text{SE} = << z >> << approx(z, 3) >>$.

      Now $\lvert z \rvert > 2$ means $e^{\lvert \hat b \rvert} > e^{2\,\text{SE}}$. Here $e^{\lvert \hat b \rvert} = << larger_odds >>$ is
      << "above" if verdict == "reject" else "below" >> $<< dec(exp(2*se), 2) >>$, so $H_0$ is << "rejected" if verdict == "reject" else "not rejected" >>.
  - ask: Find the deviance $D$ of the fitted model, for the data as << n >> separate 0/1 outcomes.
    answers:
      deviance:
        label: $D$
        marks: 2
        mistakes:
          - value: -deviance/2
            say: That is the maximised log-likelihood. The deviance is $-2$ times it.
          - value: 0
            say: The deviance is 0 only if the data are entered as one binomial count. Here each outcome is its own observation.
    solution: |
      The saturated model fits each 0/1 outcome exactly and has log-likelihood 0, so
      $$D = -2\ell(\hat b) = -2\left(<< s >>\ln << s/n >> + << n - s >>\ln << 1 - s/n >>\right) = << deviance >> << approx(deviance, 3) >>.$$
      This holds for ungrouped data only. Entered as one binomial count, the same data would have deviance 0.

examples:
  - given: {n: 12, s: 9}
    expect: {mle: ln(3), newton: 1, lands: short, hessian: -9/4, se: 2/3, z: 3*ln(3)/2, verdict: retain, deviance: 48*ln(2) - 18*ln(3)}
','title: Fitting an intercept by hand
style: computation
minutes: 10
topics: [maximum likelihood, newton''s method, wald test, deviance]

symbols: {b: real}
stories:
  - {units: seeds sown, success: germinate}
  - {units: penalty kicks, success: are scored}
  - {units: invitations, success: are accepted}
  - {units: tagged birds, success: return next spring}
sample:
  # In each pair s(n - s)/n is the square of a fraction, so the standard error is rational.
  counts: >-
    pick((12, 9), (18, 12), (18, 16), (25, 16), (25, 20), (45, 25), (48, 36), (72, 48), (72, 64), (100, 64),
    (100, 80), (100, 90), (108, 81), (112, 63), (126, 98), (147, 84), (150, 90), (162, 108), (180, 100), (180, 150))
given:
  n: counts[0]
  s: pick(counts[1], n - counts[1])
solve:
  loglik: s*b - n*ln(1 + exp(b))
  score: diff(loglik, b)
  mle: solve(score, b)
  curvature: diff(score, b)
  newton: -at(score, b, 0)/at(curvature, b, 0)
  hessian: at(curvature, b, mle)
  se: 1/sqrt(-hessian)
  z: mle/se
  deviance: expand_logs(-2*at(loglik, b, mle))
  lean: abs(2*s/n - 1)
  larger_odds: max(s/(n - s), (n - s)/s)
notation:
  y: << lean >>

text: |
  Of << n >> << story.units >>, << s >> << story.success >>. Treat them as independent 0/1 outcomes with a common success
  probability $p$, where $\operatorname{logit} p = b$.
parts:
  - ask: Find the log-likelihood $\ell(b)$ of the 0/1 outcomes, the score $\ell''(b)$, and the maximum likelihood estimate $\hat b$.
    answers:
      loglik:
        label: $\ell(b)$
        marks: 2
        valid: at(loglik, b, 0) < 0
      score:
        label: $\ell''(b)$
        valid: at(score, b, 0) != 0
      mle:
        label: $\hat b$
        valid: -oo < mle < oo
        mistakes:
          - value: s/n
            say: That estimates $p$. The parameter $b$ is its logit.
    solution: |
      A success contributes $\ln p = b - \ln(1 + e^b)$ and a failure $\ln(1 - p) = -\ln(1 + e^b)$, so
      $$\ell(b) = << s >>b - << n >>\ln(1 + e^b), \qquad \ell''(b) = << s >> - \frac{<< n >>e^b}{1 + e^b} = << s >> - << n >>p.$$
      The score is 0 when $p = << s/n >>$, that is at $\hat b = \ln << frac(s, n - s) >> = << mle >>$. This is the maximum, since
      $\ell''''(b) = -<< n >>p(1 - p) < 0$ everywhere.
  - ask: Take one Newton step from $b = 0$, to $b_1$.
    answers:
      newton:
        label: $b_1$
        valid: -oo < newton < oo
        mistakes:
          - value: -newton
            say: The step has the wrong sign. Newton''s method subtracts $\ell''/\ell''''$, and $\ell''''$ is negative.
      lands:
        ask: Where does the step land?
        options:
          short: Short of $\hat b$
          past: Past $\hat b$
          exact: Exactly on $\hat b$
        value: short
      compare:
        ask: |
          Prove it without a calculator, by a chain from your value of $\lvert \hat b \rvert$ to your value of $\lvert b_1 \rvert$. Put
          $y = \lvert 2 \times << frac(s, n) >> - 1 \rvert$, and use $\ln\dfrac{1 + y}{1 - y} = 2y + \dfrac{2y^3}{3} + \dfrac{2y^5}{5} + \cdots$.
        marks: 2
        vars: b
        chain: ln(<< larger_odds >>) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = << 2*lean >>
        milestones:
          - - ln((1 + y)/(1 - y))
            - ln(1 + y) - ln(1 - y)
            - ln((1 + << lean >>)/(1 - << lean >>))
            - ln(<< 1 + lean >>/<< 1 - lean >>)
    solution: |
      At $b = 0$, $p = \frac12$, so $\ell''(0) = << at(score, b, 0) >>$ and $\ell''''(0) = << at(curvature, b, 0) >>$. The step leads to
      $b_1 = 0 - \ell''(0)/\ell''''(0) = << newton >>$, which has the sign of $\hat b$.

      With $y = << lean >>$ every term of the series is positive, so
      $$\lvert \hat b \rvert = \ln << larger_odds >> = \ln\frac{1 + y}{1 - y} > 2y = << 2*lean >> = \lvert b_1 \rvert.$$
      The step falls short. From 0 it always does, because $\ell$ is more sharply curved there than anywhere else.
  - ask: Find the Hessian $\ell''''(\hat b)$, the standard error of $\hat b$ and the Wald statistic $z$ for $H_0\colon b = 0$.
    answers:
      hessian:
        label: $\ell''''(\hat b)$
        valid: hessian < 0
      se:
        label: SE
        valid: se > 0
        mistakes:
          - value: sqrt(s*(n - s)/n^3)
            say: That is the standard error of $\hat p$. For $\hat b$, use the curvature of $\ell(b)$.
          - value: -1/hessian
            say: That is the variance. Take its square root.
      z:
        label: $z$
        valid: -oo < z < oo
      verdict:
        ask: |
          Test $H_0$ with critical value 2. You need no calculator: $e^{2\,\text{SE}} \approx << dec(exp(2*se), 2) >>$.
        options: {reject: Reject $H_0$., retain: Do not reject $H_0$.}
        value: reject if abs(z) > 2 else retain
    solution: |
      $\ell''''(\hat b) = -<< n >> \times << s/n >> \times << 1 - s/n >> = << hessian >>$. The variance is estimated by $-1/\ell''''(\hat b)$, so
      $\text{SE} = << se >>$ and $z = \hat b/\text{SE} = << z >> << approx(z, 3) >>$.

      Now $\lvert z \rvert > 2$ means $e^{\lvert \hat b \rvert} > e^{2\,\text{SE}}$. Here $e^{\lvert \hat b \rvert} = << larger_odds >>$ is
      << "above" if verdict == "reject" else "below" >> $<< dec(exp(2*se), 2) >>$, so $H_0$ is << "rejected" if verdict == "reject" else "not rejected" >>.
  - ask: Find the deviance $D$ of the fitted model, for the data as << n >> separate 0/1 outcomes.
    answers:
      deviance:
        label: $D$
        marks: 2
        mistakes:
          - value: -deviance/2
            say: That is the maximised log-likelihood. The deviance is $-2$ times it.
          - value: 0
            say: The deviance is 0 only if the data are entered as one binomial count. Here each outcome is its own observation.
    solution: |
      The saturated model fits each 0/1 outcome exactly and has log-likelihood 0, so
      $$D = -2\ell(\hat b) = -2\left(<< s >>\ln << s/n >> + << n - s >>\ln << 1 - s/n >>\right) = << deviance >> << approx(deviance, 3) >>.$$
      This holds for ungrouped data only. Entered as one binomial count, the same data would have deviance 0.

examples:
  - given: {n: 12, s: 9}
    expect: {mle: ln(3), newton: 1, lands: short, hessian: -9/4, se: 2/3, z: 3*ln(3)/2, verdict: retain, deviance: 48*ln(2) - 18*ln(3)}
','{"loglik": 2.0, "score": 1.0, "mle": 1.0, "newton": 1.0, "lands": 1.0, "compare": 2.0, "hessian": 1.0, "se": 1.0, "z": 1.0, "verdict": 1.0, "deviance": 2.0}',0,0);
CREATE TABLE retyped (
  sheet    INTEGER NOT NULL REFERENCES sheets,
  field    TEXT NOT NULL,
  original TEXT NOT NULL,
  typed    TEXT NOT NULL,
  PRIMARY KEY (sheet, field, original)
) STRICT;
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
INSERT INTO "sheets" VALUES(1,'1001',1,'assignment1:46af13077927:89476126115e2dad409c04d4','1001','[1]','2027-01-02T14:29:06.869246+00:00',0,NULL,NULL,NULL);
INSERT INTO "sheets" VALUES(2,'1002',1,'assignment1:46af13077927:a0f4acce2aae91b5aa78c00d','1002','[2]','2027-01-02T14:29:06.869246+00:00',0,NULL,NULL,NULL);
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
INSERT INTO "students" VALUES('1001','Ada One','{"number": "1001"}',0);
INSERT INTO "students" VALUES('1002','Bo Two','{"number": "1002"}',0);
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
INSERT INTO "submissions" VALUES(1,1,'21b380ef7d3ff3e94ecb7498','oldb/private/answers.csv, row 2',NULL,'2027-01-02T14:29:08.051885+00:00',NULL,'2027-01-02T14:29:08.051885+00:00','{"1a_loglik": "64*b - 100*ln(1 + exp(b))", "1a_score": "64 - 100*exp(b)/(1 + exp(b))", "1a_mle": "ln(16/9)", "1b_newton": "14/25", "1b_lands": "C", "1b_compare": "ln(16/9) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 14/25", "1c_hessian": "-576/25", "1c_se": "5/24", "1c_z": "24*ln(16/9)/5", "1c_verdict": "B", "1d_deviance": "400*ln(5) - 512*ln(2) - 144*ln(3)"}','{}','[]');
INSERT INTO "submissions" VALUES(2,2,'3386ea0ee8577949cb1f81d0','oldb/private/answers.csv, row 3',NULL,'2027-01-02T14:29:08.053840+00:00',NULL,'2027-01-02T14:29:08.053840+00:00','{"1a_loglik": "108*b - 162*ln(1 + exp(b))", "1a_score": "108 - 162*exp(b)/(1 + exp(b))", "1a_mle": "ln(2)", "1b_newton": "2/3", "1b_lands": "B", "1b_compare": "ln(2) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 2/3", "1c_hessian": "-36", "1c_se": "1/6", "1c_z": "6*ln(2)", "1c_verdict": "A", "1d_deviance": "324*ln(3) - 216*ln(2)"}','{}','[]');
CREATE TABLE variants (
  id        INTEGER PRIMARY KEY,
  number    INTEGER NOT NULL REFERENCES questions,
  issued    TEXT NOT NULL,  -- Variant
  corrected TEXT            -- Variant, after a regrade
) STRICT;
INSERT INTO "variants" VALUES(1,1,'{"question":"logistic/intercept-only-mle","title":"Fitting an intercept by hand","style":"computation","minutes":10,"text":"Of $100$ tagged birds, $64$ return next spring. Treat them as independent 0/1 outcomes with a common success\nprobability $p$, where $\\operatorname{logit} p = b$.","parts":[{"letter":"a","ask":"Find the log-likelihood $\\ell(b)$ of the 0/1 outcomes, the score $\\ell''(b)$, and the maximum likelihood estimate $\\hat b$.","answers":[{"name":"loglik","label":"$\\ell(b)$","marks":2.0,"key":{"kind":"expression","value":"64*b - 100*ln(1 + exp(b))","variables":[{"name":"b","low":"-oo","high":"oo","integer":false}],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\ell(b)"]],"wording":[]},"model":"64*b - 100*ln(1 + exp(b))","shown":"$64 b - 100\\ln(1 + e^{b})$","hint":"in terms of $b$","ask":"","options":[],"rubric":[]},{"name":"score","label":"$\\ell''(b)$","marks":1.0,"key":{"kind":"expression","value":"64 - 100*exp(b)/(1 + exp(b))","variables":[{"name":"b","low":"-oo","high":"oo","integer":false}],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\ell''(b)"]],"wording":[]},"model":"64 - 100*exp(b)/(1 + exp(b))","shown":"$64 - \\frac{100 e^{b}}{1 + e^{b}}$","hint":"in terms of $b$","ask":"","options":[],"rubric":[]},{"name":"mle","label":"$\\hat b$","marks":1.0,"key":{"kind":"exact","value":"ln(16/9)","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"16/25","say":"That estimates $p$. The parameter $b$ is its logit."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\hat b"]],"wording":[]},"model":"ln(16/9)","shown":"$\\ln \\frac{16}{9} \\approx 0.5754$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"A success contributes $\\ln p = b - \\ln(1 + e^b)$ and a failure $\\ln(1 - p) = -\\ln(1 + e^b)$, so\n$$\\ell(b) = 64b - 100\\ln(1 + e^b), \\qquad \\ell''(b) = 64 - \\frac{100e^b}{1 + e^b} = 64 - 100p.$$\nThe score is 0 when $p = \\frac{16}{25}$, that is at $\\hat b = \\ln \\frac{64}{36} = \\ln \\frac{16}{9}$. This is the maximum, since\n$\\ell''''(b) = -100p(1 - p) < 0$ everywhere.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Take one Newton step from $b = 0$, to $b_1$.","answers":[{"name":"newton","label":"$b_1$","marks":1.0,"key":{"kind":"exact","value":"14/25","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"-14/25","say":"The step has the wrong sign. Newton''s method subtracts $\\ell''/\\ell''''$, and $\\ell''''$ is negative."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["b_1"]],"wording":[]},"model":"14/25","shown":"$\\frac{14}{25}$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"lands","label":"","marks":1.0,"key":{"kind":"choice","value":"C","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":3,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":["Exactly on $\\hat b$","Past $\\hat b$","Short of $\\hat b$"]},"model":"C","shown":"C: Short of $\\hat b$","hint":"one letter","ask":"Where does the step land?","options":["Exactly on $\\hat b$","Past $\\hat b$","Short of $\\hat b$"],"rubric":[]},{"name":"compare","label":"","marks":2.0,"key":{"kind":"steps","value":"ln(16/9) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 14/25","variables":[{"name":"b","low":"-oo","high":"oo","integer":false}],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"ln(16/9)","end":"14/25","relation":">","milestones":[["ln((1 + y)/(1 - y))","ln(1 + y) - ln(1 - y)","ln((1 + (7/25))/(1 - (7/25)))","ln((32/25)/(18/25))"]],"definitions":[["y","7/25"]],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"ln(16/9) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 14/25","shown":"$\\ln\\left(\\frac{16}{9}\\right) = \\ln\\left(\\frac{1 + y}{1 -y}\\right) = 2\\,y + \\frac{2\\,{y}^{3}}{3} + \\frac{2\\,{y}^{5}}{5} + \\frac{2\\,{y}^{7}}{7} + \\cdots > 2\\,y = \\frac{14}{25}$","hint":"steps joined by =, <, <=, > or >=","ask":"Prove it without a calculator, by a chain from your value of $\\lvert \\hat b \\rvert$ to your value of $\\lvert b_1 \\rvert$. Put\n$y = \\lvert 2 \\times \\frac{64}{100} - 1 \\rvert$, and use $\\ln\\dfrac{1 + y}{1 - y} = 2y + \\dfrac{2y^3}{3} + \\dfrac{2y^5}{5} + \\cdots$.","options":[],"rubric":[]}],"solution":"At $b = 0$, $p = \\frac12$, so $\\ell''(0) = 14$ and $\\ell''''(0) = -25$. The step leads to\n$b_1 = 0 - \\ell''(0)/\\ell''''(0) = \\frac{14}{25}$, which has the sign of $\\hat b$.\n\nWith $y = \\frac{7}{25}$ every term of the series is positive, so\n$$\\lvert \\hat b \\rvert = \\ln \\frac{16}{9} = \\ln\\frac{1 + y}{1 - y} > 2y = \\frac{14}{25} = \\lvert b_1 \\rvert.$$\nThe step falls short. From 0 it always does, because $\\ell$ is more sharply curved there than anywhere else.","figures":[],"solution_figures":[]},{"letter":"c","ask":"Find the Hessian $\\ell''''(\\hat b)$, the standard error of $\\hat b$ and the Wald statistic $z$ for $H_0\\colon b = 0$.","answers":[{"name":"hessian","label":"$\\ell''''(\\hat b)$","marks":1.0,"key":{"kind":"exact","value":"-576/25","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\ell''''(\\hat b)"]],"wording":[]},"model":"-576/25","shown":"$-\\frac{576}{25}$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"se","label":"SE","marks":1.0,"key":{"kind":"exact","value":"5/24","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"6/125","say":"That is the standard error of $\\hat p$. For $\\hat b$, use the curvature of $\\ell(b)$."},{"value":"25/576","say":"That is the variance. Take its square root."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["SE"]],"wording":[]},"model":"5/24","shown":"$\\frac{5}{24}$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"z","label":"$z$","marks":1.0,"key":{"kind":"exact","value":"24*ln(16/9)/5","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["z"]],"wording":[]},"model":"24*ln(16/9)/5","shown":"$\\frac{24}{5}\\ln \\frac{16}{9} \\approx 2.7617$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"verdict","label":"","marks":1.0,"key":{"kind":"choice","value":"B","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":2,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":["Do not reject $H_0$.","Reject $H_0$."]},"model":"B","shown":"B: Reject $H_0$","hint":"one letter","ask":"Test $H_0$ with critical value 2. You need no calculator: $e^{2\\,\\text{SE}} \\approx 1.52$.","options":["Do not reject $H_0$.","Reject $H_0$."],"rubric":[]}],"solution":"$\\ell''''(\\hat b) = -100 \\times \\frac{16}{25} \\times \\frac{9}{25} = -\\frac{576}{25}$. The variance is estimated by $-1/\\ell''''(\\hat b)$, so\n$\\text{SE} = \\frac{5}{24}$ and $z = \\hat b/\\text{SE} = \\frac{24}{5}\\ln \\frac{16}{9} \\approx 2.762$.\n\nNow $\\lvert z \\rvert > 2$ means $e^{\\lvert \\hat b \\rvert} > e^{2\\,\\text{SE}}$. Here $e^{\\lvert \\hat b \\rvert} = \\frac{16}{9}$ is\nabove $1.52$, so $H_0$ is rejected.","figures":[],"solution_figures":[]},{"letter":"d","ask":"Find the deviance $D$ of the fitted model, for the data as $100$ separate 0/1 outcomes.","answers":[{"name":"deviance","label":"$D$","marks":2.0,"key":{"kind":"exact","value":"400*ln(5) - 512*ln(2) - 144*ln(3)","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"72*ln(3) - 200*ln(5) + 256*ln(2)","say":"That is the maximised log-likelihood. The deviance is $-2$ times it."},{"value":"0","say":"The deviance is 0 only if the data are entered as one binomial count. Here each outcome is its own observation."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["D"]],"wording":[]},"model":"400*ln(5) - 512*ln(2) - 144*ln(3)","shown":"$400\\ln 5 - 512\\ln 2 - 144\\ln 3 \\approx 130.6836$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"The saturated model fits each 0/1 outcome exactly and has log-likelihood 0, so\n$$D = -2\\ell(\\hat b) = -2\\left(64\\ln \\frac{16}{25} + 36\\ln \\frac{9}{25}\\right) = 400\\ln 5 - 512\\ln 2 - 144\\ln 3 \\approx 130.684.$$\nThis holds for ungrouped data only. Entered as one binomial count, the same data would have deviance 0.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"100","s":"64"},"story":{"units":"tagged birds","success":"return next spring"},"orders":{"lands":["exact","past","short"],"verdict":["retain","reject"]}},"figures":[]}',NULL);
INSERT INTO "variants" VALUES(2,1,'{"question":"logistic/intercept-only-mle","title":"Fitting an intercept by hand","style":"computation","minutes":10,"text":"Of $162$ tagged birds, $108$ return next spring. Treat them as independent 0/1 outcomes with a common success\nprobability $p$, where $\\operatorname{logit} p = b$.","parts":[{"letter":"a","ask":"Find the log-likelihood $\\ell(b)$ of the 0/1 outcomes, the score $\\ell''(b)$, and the maximum likelihood estimate $\\hat b$.","answers":[{"name":"loglik","label":"$\\ell(b)$","marks":2.0,"key":{"kind":"expression","value":"108*b - 162*ln(1 + exp(b))","variables":[{"name":"b","low":"-oo","high":"oo","integer":false}],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\ell(b)"]],"wording":[]},"model":"108*b - 162*ln(1 + exp(b))","shown":"$108 b - 162\\ln(1 + e^{b})$","hint":"in terms of $b$","ask":"","options":[],"rubric":[]},{"name":"score","label":"$\\ell''(b)$","marks":1.0,"key":{"kind":"expression","value":"108 - 162*exp(b)/(1 + exp(b))","variables":[{"name":"b","low":"-oo","high":"oo","integer":false}],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\ell''(b)"]],"wording":[]},"model":"108 - 162*exp(b)/(1 + exp(b))","shown":"$108 - \\frac{162 e^{b}}{1 + e^{b}}$","hint":"in terms of $b$","ask":"","options":[],"rubric":[]},{"name":"mle","label":"$\\hat b$","marks":1.0,"key":{"kind":"exact","value":"ln(2)","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"2/3","say":"That estimates $p$. The parameter $b$ is its logit."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\hat b"]],"wording":[]},"model":"ln(2)","shown":"$\\ln 2 \\approx 0.6931$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"A success contributes $\\ln p = b - \\ln(1 + e^b)$ and a failure $\\ln(1 - p) = -\\ln(1 + e^b)$, so\n$$\\ell(b) = 108b - 162\\ln(1 + e^b), \\qquad \\ell''(b) = 108 - \\frac{162e^b}{1 + e^b} = 108 - 162p.$$\nThe score is 0 when $p = \\frac{2}{3}$, that is at $\\hat b = \\ln \\frac{108}{54} = \\ln 2$. This is the maximum, since\n$\\ell''''(b) = -162p(1 - p) < 0$ everywhere.","figures":[],"solution_figures":[]},{"letter":"b","ask":"Take one Newton step from $b = 0$, to $b_1$.","answers":[{"name":"newton","label":"$b_1$","marks":1.0,"key":{"kind":"exact","value":"2/3","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"-2/3","say":"The step has the wrong sign. Newton''s method subtracts $\\ell''/\\ell''''$, and $\\ell''''$ is negative."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["b_1"]],"wording":[]},"model":"2/3","shown":"$\\frac{2}{3}$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"lands","label":"","marks":1.0,"key":{"kind":"choice","value":"B","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":3,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":["Past $\\hat b$","Short of $\\hat b$","Exactly on $\\hat b$"]},"model":"B","shown":"B: Short of $\\hat b$","hint":"one letter","ask":"Where does the step land?","options":["Past $\\hat b$","Short of $\\hat b$","Exactly on $\\hat b$"],"rubric":[]},{"name":"compare","label":"","marks":2.0,"key":{"kind":"steps","value":"ln(2) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 2/3","variables":[{"name":"b","low":"-oo","high":"oo","integer":false}],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":true,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"ln(2)","end":"2/3","relation":">","milestones":[["ln((1 + y)/(1 - y))","ln(1 + y) - ln(1 - y)","ln((1 + (1/3))/(1 - (1/3)))","ln((4/3)/(2/3))"]],"definitions":[["y","1/3"]],"on_paper":false,"percent":false,"labels":[],"wording":[]},"model":"ln(2) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 2/3","shown":"$\\ln\\left(2\\right) = \\ln\\left(\\frac{1 + y}{1 -y}\\right) = 2\\,y + \\frac{2\\,{y}^{3}}{3} + \\frac{2\\,{y}^{5}}{5} + \\frac{2\\,{y}^{7}}{7} + \\cdots > 2\\,y = \\frac{2}{3}$","hint":"steps joined by =, <, <=, > or >=","ask":"Prove it without a calculator, by a chain from your value of $\\lvert \\hat b \\rvert$ to your value of $\\lvert b_1 \\rvert$. Put\n$y = \\lvert 2 \\times \\frac{108}{162} - 1 \\rvert$, and use $\\ln\\dfrac{1 + y}{1 - y} = 2y + \\dfrac{2y^3}{3} + \\dfrac{2y^5}{5} + \\cdots$.","options":[],"rubric":[]}],"solution":"At $b = 0$, $p = \\frac12$, so $\\ell''(0) = 27$ and $\\ell''''(0) = -\\frac{81}{2}$. The step leads to\n$b_1 = 0 - \\ell''(0)/\\ell''''(0) = \\frac{2}{3}$, which has the sign of $\\hat b$.\n\nWith $y = \\frac{1}{3}$ every term of the series is positive, so\n$$\\lvert \\hat b \\rvert = \\ln 2 = \\ln\\frac{1 + y}{1 - y} > 2y = \\frac{2}{3} = \\lvert b_1 \\rvert.$$\nThe step falls short. From 0 it always does, because $\\ell$ is more sharply curved there than anywhere else.","figures":[],"solution_figures":[]},{"letter":"c","ask":"Find the Hessian $\\ell''''(\\hat b)$, the standard error of $\\hat b$ and the Wald statistic $z$ for $H_0\\colon b = 0$.","answers":[{"name":"hessian","label":"$\\ell''''(\\hat b)$","marks":1.0,"key":{"kind":"exact","value":"-36","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["\\ell''''(\\hat b)"]],"wording":[]},"model":"-36","shown":"$-36$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"se","label":"SE","marks":1.0,"key":{"kind":"exact","value":"1/6","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"1/27","say":"That is the standard error of $\\hat p$. For $\\hat b$, use the curvature of $\\ell(b)$."},{"value":"1/36","say":"That is the variance. Take its square root."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["SE"]],"wording":[]},"model":"1/6","shown":"$\\frac{1}{6}$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"z","label":"$z$","marks":1.0,"key":{"kind":"exact","value":"6*ln(2)","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["z"]],"wording":[]},"model":"6*ln(2)","shown":"$6\\ln 2 \\approx 4.1589$","hint":"exact","ask":"","options":[],"rubric":[]},{"name":"verdict","label":"","marks":1.0,"key":{"kind":"choice","value":"A","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[],"in_question":true,"ends_count":false,"path":false,"options":2,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[],"wording":["Reject $H_0$.","Do not reject $H_0$."]},"model":"A","shown":"A: Reject $H_0$","hint":"one letter","ask":"Test $H_0$ with critical value 2. You need no calculator: $e^{2\\,\\text{SE}} \\approx 1.40$.","options":["Reject $H_0$.","Do not reject $H_0$."],"rubric":[]}],"solution":"$\\ell''''(\\hat b) = -162 \\times \\frac{2}{3} \\times \\frac{1}{3} = -36$. The variance is estimated by $-1/\\ell''''(\\hat b)$, so\n$\\text{SE} = \\frac{1}{6}$ and $z = \\hat b/\\text{SE} = 6\\ln 2 \\approx 4.159$.\n\nNow $\\lvert z \\rvert > 2$ means $e^{\\lvert \\hat b \\rvert} > e^{2\\,\\text{SE}}$. Here $e^{\\lvert \\hat b \\rvert} = 2$ is\nabove $1.40$, so $H_0$ is rejected.","figures":[],"solution_figures":[]},{"letter":"d","ask":"Find the deviance $D$ of the fitted model, for the data as $162$ separate 0/1 outcomes.","answers":[{"name":"deviance","label":"$D$","marks":2.0,"key":{"kind":"exact","value":"324*ln(3) - 216*ln(2)","variables":[],"names":[],"dp":null,"sf":null,"forms":[],"without":[],"mistakes":[{"value":"108*ln(2) - 162*ln(3)","say":"That is the maximised log-likelihood. The deviance is $-2$ times it."},{"value":"0","say":"The deviance is 0 only if the data are entered as one binomial count. Here each outcome is its own observation."}],"in_question":true,"ends_count":false,"path":false,"options":0,"several":false,"after":[],"condition":"","unknowns":[],"start":"","end":"","relation":"=","milestones":[],"definitions":[],"on_paper":false,"percent":false,"labels":[["D"]],"wording":[]},"model":"324*ln(3) - 216*ln(2)","shown":"$324\\ln 3 - 216\\ln 2 \\approx 206.2306$","hint":"exact","ask":"","options":[],"rubric":[]}],"solution":"The saturated model fits each 0/1 outcome exactly and has log-likelihood 0, so\n$$D = -2\\ell(\\hat b) = -2\\left(108\\ln \\frac{2}{3} + 54\\ln \\frac{1}{3}\\right) = 324\\ln 3 - 216\\ln 2 \\approx 206.231.$$\nThis holds for ungrouped data only. Entered as one binomial count, the same data would have deviance 0.","figures":[],"solution_figures":[]}],"givens":{"values":{"n":"162","s":"108"},"story":{"units":"tagged birds","success":"return next spring"},"orders":{"lands":["past","short","exact"],"verdict":["reject","retain"]}},"figures":[]}',NULL);
CREATE TABLE work (
  sheet INTEGER PRIMARY KEY REFERENCES sheets,
  body  TEXT NOT NULL  -- Work
) STRICT;
INSERT INTO "work" VALUES(1,'{"answers":{"1a_loglik":"64*b - 100*ln(1 + exp(b))","1a_score":"64 - 100*exp(b)/(1 + exp(b))","1a_mle":"ln(16/9)","1b_newton":"14/25","1b_lands":"C","1b_compare":"ln(16/9) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 14/25","1c_hessian":"-576/25","1c_se":"5/24","1c_z":"24*ln(16/9)/5","1c_verdict":"B","1d_deviance":"400*ln(5) - 512*ln(2) - 144*ln(3)"},"damaged":{},"skipped":[],"ordered":"2027-01-02T14:29:08.051885Z","changed":null,"flagged_late":false,"account":null}');
INSERT INTO "work" VALUES(2,'{"answers":{"1a_loglik":"108*b - 162*ln(1 + exp(b))","1a_score":"108 - 162*exp(b)/(1 + exp(b))","1a_mle":"ln(2)","1b_newton":"2/3","1b_lands":"B","1b_compare":"ln(2) = ln((1 + y)/(1 - y)) = 2y + 2y^3/3 + 2y^5/5 + 2y^7/7 + ... > 2y = 2/3","1c_hessian":"-36","1c_se":"1/6","1c_z":"6*ln(2)","1c_verdict":"A","1d_deviance":"324*ln(3) - 216*ln(2)"},"damaged":{},"skipped":[],"ordered":"2027-01-02T14:29:08.053840Z","changed":null,"flagged_late":false,"account":null}');
CREATE TRIGGER submissions_are_never_changed BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;
CREATE TRIGGER submissions_are_never_deleted BEFORE DELETE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions are only ever appended'); END;
CREATE INDEX shared_decisions ON decisions (basis) WHERE shared;
CREATE INDEX marks_by_basis ON marks (basis);
CREATE INDEX pending_marks ON marks (field) WHERE score IS NULL;
CREATE INDEX links_by_holder ON links (role, name);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('stale',2);
COMMIT;
PRAGMA application_id = 1885824366;
PRAGMA user_version = 1;
