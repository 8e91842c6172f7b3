title: From a log-linear model to a logit
style: proof
minutes: 12
topics: [log-linear model, logistic regression, odds ratio, constraints]

symbols: {L: real, x: real, y: real, z: real, u: real, v: real, w: real, s: real, t: real}
sample:
  order: shuffle("XYZ")
  drawn: relabel(pick(["ab", "ac"], ["ab", "ac", "bc"]), "abc", order)
given:
  # The response, the predictor of interest, and the other predictor.
  roles: order
  model: drawn
  coding: pick("corner", "zero")
  values: '{term: pick(1, -1)*pick(ln(2), ln(3), 2*ln(2)) for term in model_terms(drawn)}'
require:
  - distinct(logits)
solve:
  response: roles[0]
  letter: '{"X": x, "Y": y, "Z": z, "XY": u, "XZ": v, "YZ": w}'
  present: list(model_terms(model))
  # Every term is its value at level 1, times a code for each of its variables.
  low: 0 if coding == "corner" else -1
  log_mean(code): 'L + sum([letter[term]*product([[code, s, t][index(roles, name)] for name in term]) for term in present])'
  kept: log_mean(1) - log_mean(0)
  logit: log_mean(1) - log_mean(low)
  cases: '[at(at(logit, s, first), t, second) for first in [1, low] for second in [1, low]]'
  common: cases[0] - cases[2]
  logits: combine_logs(at(cases, [letter[term] for term in present], [values[term] for term in present]))
  ratio: exp(logits[0] - logits[2])
  scale: 1 - low
  free(term): latex_of("\lambda^{", term, "}_{", "11"[:len(term)], "}")
  shown(value): dec(value) if is_rational(value) else value
notation:
  g11: << cases[0] >>
  g12: << cases[1] >>
  g21: << cases[2] >>
  g22: << cases[3] >>
  lambda^X_1: x
  lambda^Y_1: y
  lambda^Z_1: z
  lambda^{XY}_{11}: u
  lambda^{XZ}_{11}: v
  lambda^{YZ}_{11}: w

text: |
  The means of a $2 \times 2 \times 2$ table follow the model
  $$<< model_formula(model) >>,$$
  where << "a term is 0 whenever one of its indices is 2" if coding == "corner" else "each term sums to 0 over each of its indices" >>. Write the free parameters as
  << listing([tex("L = \lambda"), *[latex_of(letter[term], " = ", free(term)) for term in present]]) >>. Treat $<< response >>$ as a response, and let $g$ be the
  log odds of $<< response >> = 1$ against $<< response >> = 2$, given the other two variables.
parts:
  - ask: |
      Let $s = 1$ when $<< roles[1] >> = 1$ and $s = << low >>$ when $<< roles[1] >> = 2$, and let $t$ code $<< roles[2] >>$ in the same way. Find $g$ as a linear function of these codes.
      Then list its values $g_{11}$, $g_{12}$, $g_{21}$ and $g_{22}$, where the first index is the level of $<< roles[1] >>$ and the second is that of $<< roles[2] >>$.
    open: >-
      Show that $g$ follows a logistic regression with no interaction. List its values $g_{11}$, $g_{12}$, $g_{21}$ and $g_{22}$,
      where the first index is the level of $<< roles[1] >>$ and the second is that of $<< roles[2] >>$.
    answers:
      logit:
        label: $g$
        marks: 2
        vars: [L, x, y, z, u, v, w, s, t]
        hint: a formula
        valid: diff(logit, s) != 0
        mistakes:
          - value: log_mean(1)
            say: That is the logarithm of one mean. Subtract the other, and see which terms cancel.
          - value: 2*kept if coding == "corner" else kept
            say: That belongs to the other kind of constraint. Check what each term equals when the response is at level 2.
      cases:
        label: $g_{11},\ g_{12},\ g_{21},\ g_{22}$
        marks: 2
        vars: [L, x, y, z, u, v, w]
        hint: 4 formulas in order
        valid: true
    solution: |
      Given the other two variables, the odds are the ratio of the means at $<< response >> = 1$ and $<< response >> = 2$, so $g$ is the difference of their logarithms.
      Every term without $<< response >>$ is the same in both, and cancels. A term with $<< response >>$
      << "is 0 at level 2, so only its value at level 1 remains" if coding == "corner" else "changes sign at level 2, so the difference is twice its value at level 1" >>.
      <% if not boxed %>Code $<< roles[1] >>$ by $s$ and $<< roles[2] >>$ by $t$, each 1 at level 1 and $<< low >>$ at level 2.<% endif %>
      An interaction << "vanishes" if coding == "corner" else "changes sign" >> when its predictor moves to level 2, just as the code does. So
      $$g = << terms(at(logit, [s, t], [0, 0]), s*diff(logit, s), t*diff(logit, t)) >>,$$
      a logistic regression with no interaction. Putting in the codes gives:
      << table([cases], tex(["g_{11}", "g_{12}", "g_{21}", "g_{22}"])) >>
  - ask: |
      Use (a) to show that the log odds ratio between $<< response >>$ and $<< roles[1] >>$ is the same at both levels of $<< roles[2] >>$. Give a chain from
      $g_{11} - g_{21}$ to $g_{12} - g_{22}$ that substitutes for each $g$ and passes through the common value. Type g11 for $g_{11}$.
    open: Prove that the odds ratio between $<< response >>$ and $<< roles[1] >>$ is the same at both levels of $<< roles[2] >>$, and say what it means.
    answers:
      same_ratio:
        marks: 2
        vars: [L, x, y, z, u, v, w]
        chain: g11 - g21 = (<< cases[0] >>) - (<< cases[2] >>) = << common >> = (<< cases[1] >>) - (<< cases[3] >>) = g12 - g22
        milestones:
          - - (<< cases[0] >>) - (<< cases[2] >>)
            - << scale >>*(<< cases[0]/scale >>) - << scale >>*(<< cases[2]/scale >>)
            - << cases[0] >> + << -cases[2] >>
          - << common >>
          - - (<< cases[1] >>) - (<< cases[3] >>)
            - << cases[1] >> + << -cases[3] >>
      meaning:
        ask: Suppose that $<< roles[1] >>$ moves from 2 to 1. What has been shown to be the same at both levels of $<< roles[2] >>$?
        options:
          homogeneous: The factor that multiplies the odds of $<< response >> = 1$
          risks: The factor that multiplies the probability of $<< response >> = 1$
          additive: The amount that is added to the odds of $<< response >> = 1$
          level: The odds of $<< response >> = 1$ after the move
        value: homogeneous
    solution: |
      A log odds ratio is a difference of log odds. At the two levels of $<< roles[2] >>$,
      $$g_{11} - g_{21} = << cases[0] >> - << cases[2] >> = << common >>,$$
      $$g_{12} - g_{22} = << cases[1] >> - << cases[3] >> = << common >>.$$
      So moving $<< roles[1] >>$ from 2 to 1 multiplies the odds of $<< response >> = 1$ by $<< exp(common) >>$, at either level. The association is homogeneous, because the model has no three-factor term.
  - ask: |
      The estimates are << listing([latex_of(letter[term], " = ", shown(values[term])) for term in present]) >>. Evaluate the four log odds in (a), and the
      conditional odds ratio in (b), for $<< roles[1] >> = 1$ against $<< roles[1] >> = 2$.
    open: {}
    answers:
      logits:
        label: $g_{11},\ g_{12},\ g_{21},\ g_{22}$
        marks: 2
        valid: between(logits, -50, 50)
      ratio:
        label: odds ratio
        mistakes:
          - value: logits[0] - logits[2]
            say: That is the log odds ratio. Exponentiate it.
          - value: values[join(sorted(roles[:2]))]
            when: coding == "zero"
            say: That is the interaction parameter, which is on the log scale. Find the log odds ratio from it, then exponentiate.
          - value: ratio^(4 if coding == "corner" else 1/4)
            say: That is how the odds ratio depends on the interaction under the other kind of constraint.
    solution: |
      Only the terms that involve $<< response >>$ are needed. They give the log odds << [shown(value) for value in logits] >>. The log odds ratio is
      $<< common >> = << shown(expand_logs(logits[0] - logits[2])) >>$, so the odds ratio is $<< ratio >>$.

examples:
  - given:
      roles: list("XYZ")
      model: '{"XY", "XZ"}'
      coding: '"corner"'
      values: '{"X": ln(3), "Y": -ln(2), "Z": ln(2), "XY": ln(2), "XZ": -ln(3)}'
    expect:
      logit: x + u*s + v*t
      cases: [x + u + v, x + u, x + v, x]
      common: u
      logits: [ln(2), ln(6), 0, ln(3)]
      ratio: 2
  - given:
      roles: list("XYZ")
      model: '{"XY", "XZ"}'
      coding: '"corner"'
      values: '{"X": 1.3759, "Y": -1.4572, "Z": -0.6436, "XY": 0.8724, "XZ": 0.4204}'
    expect:
      logits: [2.6687, 2.2483, 1.7963, 1.3759]
