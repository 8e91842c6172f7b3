title: Two conditional independences
style: proof
minutes: 15
topics: [three-way table, conditional independence, joint independence]

symbols: {a: positive, b: positive, c: positive, u: positive, v: positive, w: positive}
given:
  letters: pick("XYZ", "RST", "LMN")
  # The axis of the variable that stands apart, then those of the other two.
  roles: shuffle([0, 1, 2])
  # The conditional independence that the converse is to recover.
  wanted: pick(1, 2)
  # Probabilities for the numerical part: one level of the second variable, then two cells of two-way margins.
  level: integer(2, 6)/10
  with_first: level*integer(1, 9)/10
  with_third: integer(1, 7)/20
solve:
  A: letters[roles[0]]
  B: letters[roles[1]]
  D: letters[roles[2]]
  prob(kept): latex_of("\pi_{", join([i if letter in kept else "{+}" for letter, i in zip(letters, "ijk")]), "}")
  index_of(letter): tex("ijk"[index(letters, letter)])
  p_A: '[a, b, c][roles[0]]'
  p_B: '[a, b, c][roles[1]]'
  p_D: '[a, b, c][roles[2]]'
  first: v*w/p_D
  second: u*w/p_B
  condition_on: D if wanted == 1 else B
  dropped: B if wanted == 1 else D
  pair: v if wanted == 1 else u
  single: p_D if wanted == 1 else p_B
  summed: p_A*single
  # The probability with these entries for the variable that stands apart and the other two.
  at_levels(entries): latex_of("\pi_{", join([entries[index(roles, axis)] for axis in range(3)]), "}")
  apart: with_first/level
  cell: apart*with_third
notation:
  p: << p_A*w >>
  u: << p_A*p_B >>
  v: << p_A*p_D >>
  F: << p_A*w >>
  pi_{ijk}: p
  pi_{i++}: a
  pi_{+j+}: b
  pi_{++k}: c
  << prob(A + B) >>: u
  << prob(A + D) >>: v
  << prob(B + D) >>: w

text: |
  The variables << listing(tex(list(letters))) >> have cell probabilities $\pi_{ijk}$, with the indices in that order, and all are positive. Consider three statements.

  (1) << independence_text([A, B], D) >>.

  (2) << independence_text([A, D], B) >>.

  (3) << independence_text([A, B + D]) >>.

  An index replaced by $+$ has been summed over.<% if boxed %> Type these letters for the probabilities:
  << table([[prob(kept) for kept in [letters, *letters, A + B, A + D, B + D]]], tex(list("pabcuvw"))) >>
  <% endif %>
parts:
  - ask: Each of (1) and (2), taken alone, gives $p$ in terms of marginal probabilities. Write down these two formulas.
    answers:
      first:
        label: from (1)
        vars: [a, b, c, u, v, w]
        mistakes:
          - value: v*w
            say: The product rule holds for conditional probabilities, so a divisor is needed.
          - value: v*w/p_B
            say: The divisor must be the probability of the variable that is given.
          - value: u*w/p_B
            say: That conditions on the other variable.
      second:
        label: from (2)
        vars: [a, b, c, u, v, w]
        mistakes:
          - value: u*w
            say: The product rule holds for conditional probabilities, so a divisor is needed.
          - value: u*w/p_D
            say: The divisor must be the probability of the variable that is given.
          - value: v*w/p_D
            say: That conditions on the other variable.
    solution: |
      Given $<< D >>$, statement (1) says that $p/<< p_D >> = (v/<< p_D >>)(w/<< p_D >>)$. Statement (2) conditions on $<< B >>$ instead, so its divisor is $<< p_B >>$. Hence
      $$\pi_{ijk} = \frac{<< prob(A + D) >><< prob(B + D) >>}{<< prob(D) >>} = << first >> \qquad\text{and}\qquad
      \pi_{ijk} = \frac{<< prob(A + B) >><< prob(B + D) >>}{<< prob(B) >>} = << second >>.$$
    open:
      ask: |
        Express $\pi_{ijk}$ in terms of marginal probabilities, first under (1) and then under (2).
      solution: |
        Given $<< D >>$, statement (1) makes the conditional probability of a cell the product of two others. Each of the three has the divisor $<< prob(D) >>$,
        and one is left after cancelling. Statement (2) conditions on $<< B >>$ instead. Hence
        $$\pi_{ijk} = \frac{<< prob(A + D) >><< prob(B + D) >>}{<< prob(D) >>} \qquad\text{and}\qquad \pi_{ijk} = \frac{<< prob(A + B) >><< prob(B + D) >>}{<< prob(B) >>}.$$
  - answers:
      forward:
        ask: Use (a) to prove that (1) and (2) together imply (3).
        marks: 4
        blocks:
          equate: The two formulas in (a) are equal in every cell.
          cancel:
            text: Cancelling a positive factor gives $<< prob(A + D) >><< prob(B) >> = << prob(A + B) >><< prob(D) >>$.
            after: equate
          add:
            text: Summing over $<< index_of(B) >>$ shows that $<< A >>$ and $<< D >>$ are marginally independent.
            after: cancel
          substitute:
            text: Substituting for $<< prob(A + D) >>$ in the formula from (1) gives (3).
            after: add
        distractors:
          wrong_index: Summing over $<< index_of(A) >>$ shows that $<< A >>$ and $<< D >>$ are marginally independent.
          wrong_divisor: Cancelling a positive factor gives $<< prob(A + D) >><< prob(D) >> = << prob(A + B) >><< prob(B) >>$.
          assumed: Statement (2) alone shows that $<< A >>$ and $<< D >>$ are marginally independent.
        mistakes:
          - value: wrong_index
            say: Carry out that sum. Both sides become the same product, which shows nothing.
          - value: wrong_divisor
            say: Check which divisor belongs to which formula before clearing the fractions.
          - value: assumed
            say: One conditional independence does not give marginal independence. That has to be derived from both.
    solution: |
      Both formulas equal $\pi_{ijk}$. Their common factor $<< prob(B + D) >>$ is positive, so it cancels, leaving
      $$<< prob(A + D) >><< prob(B) >> = << prob(A + B) >><< prob(D) >>.$$
      Sum over $<< index_of(B) >>$. The $<< prob(B) >>$ add up to 1 and the $<< prob(A + B) >>$ add up to $<< prob(A) >>$, so $<< prob(A + D) >> = << prob(A) >><< prob(D) >>$.
      The formula from (1) then becomes
      $$\pi_{ijk} = \frac{<< prob(A) >><< prob(D) >><< prob(B + D) >>}{<< prob(D) >>} = << prob(A) >><< prob(B + D) >>,$$
      which is (3).
    open: |
      Use (a) to prove that (1) and (2) together imply (3).
  - ask: |
      For the converse, assume only (3). Sum its equation over one index to express $<< pair >>$ in terms of other marginal probabilities. Then write $F$ for the formula from
      (<< wanted >>) in (a), and prove (<< wanted >>) by a chain from $F$ to $p$ that shows the substitution.
    answers:
      summed:
        label: $<< pair >>$
        vars: [a, b, c, w]
        mistakes:
          - value: p_A*p_B*p_D/single
            say: The wrong index has been summed over. Sum over the one that has become a $+$.
      converse:
        marks: 3
        vars: [a, b, c, w]
        chain: F = << pair >>*w/<< single >> = << p_A >>*<< single >>*w/<< single >> = << p_A >>*w = p
        milestones:
          - - << p_A >>*<< single >>*w/<< single >>
            - << p_A >>*<< single >>*p/(<< p_A >>*<< single >>)
            - << pair >>*w/(<< pair >>/<< p_A >>)
            - << p_A >>*<< pair >>*w/<< pair >>
    solution: |
      Statement (3) is $p = << p_A*w >>$. Summing over $<< index_of(dropped) >>$ turns $p$ into $<< pair >>$ and $w$ into $<< single >>$, so $<< pair >> = << summed >>$. Therefore
      $$F = \frac{<< pair >>w}{<< single >>} = \frac{(<< summed >>)w}{<< single >>} = << p_A*w >> = p,$$
      which is (<< wanted >>). Summing over $<< index_of(condition_on) >>$ instead proves (<< 3 - wanted >>) in the same way.
    open:
      ask: |
        Conversely, prove that (3) implies (<< wanted >>).
      solution: |
        Statement (3) is $\pi_{ijk} = << prob(A) >><< prob(B + D) >>$. Summing over $<< index_of(dropped) >>$ gives
        $<< prob(A + condition_on) >> = << prob(A) >><< prob(condition_on) >>$. Therefore
        $$\frac{<< prob(A + condition_on) >><< prob(B + D) >>}{<< prob(condition_on) >>} = << prob(A) >><< prob(B + D) >> = \pi_{ijk},$$
        which is (<< wanted >>).
  - ask: |
      Suppose that (1) and (2) hold, with $<< at_levels([1, 1, "{+}"]) >> = << dec(with_first) >>$, $<< at_levels(["{+}", 1, "{+}"]) >> = << dec(level) >>$ and
      $<< at_levels(["{+}", 2, 1]) >> = << dec(with_third) >>$. Find $<< at_levels([1, 2, 1]) >>$.
    answers:
      cell:
        label: $<< at_levels([1, 2, 1]) >>$
        marks: 2
        mistakes:
          - value: with_first*with_third
            say: The first factor should be a probability for one variable alone, and the one that you used is for two.
    solution: |
      Statement (3) holds, so $<< A >>$ and $<< B >>$ are independent, and $<< at_levels([1, "{+}", "{+}"]) >> = << dec(with_first) >>/<< dec(level) >> = << dec(apart) >>$.
      By (3) again, $<< at_levels([1, 2, 1]) >> = << dec(apart) >> \times << dec(with_third) >> = << dec(cell) >>$.
    open: {}
  - ask: Now allow cells of probability 0. In which case do (1) and (2) hold while (3) fails?
    answers:
      counterexample:
        options:
          same: All three variables record the same toss of a fair coin.
          separate: The three variables record three separate tosses of a fair coin.
          shared: $<< B >>$ and $<< D >>$ record the same toss, and $<< A >>$ a separate one.
          copied: $<< A >>$ and $<< B >>$ record the same toss, and $<< D >>$ a separate one.
        value: same
        mistakes:
          - value: copied
            say: Test (1) there. Once the separate toss is known, the other two variables still determine each other.
          - value: shared
            say: There (3) holds, because a separate toss is independent of the pair.
    solution: |
      Let all three variables record one toss of a fair coin. Given any one of them, the other two are constants, and constants are independent, so (1) and (2) hold. But $<< A >>$ is determined by the
      other two, so (3) fails. The proof in (b) breaks where it cancels $<< prob(B + D) >>$, which is now 0 whenever $<< B >>$ and $<< D >>$ differ.
    open: |
      Show by an example that (b) can fail if cells may have probability 0. Which step of the proof breaks?

examples:
  - given:
      letters: '"XYZ"'
      roles: [0, 1, 2]
      wanted: 1
      level: 2/5
      with_first: 3/25
      with_third: 1/4
    expect: {first: v*w/c, second: u*w/b, summed: a*c, cell: 3/40, counterexample: same}
