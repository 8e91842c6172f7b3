title: Four kinds of independence
style: concept
minutes: 9
topics: [three-way table, conditional independence, marginal independence, joint independence]

sample:
  order: shuffle([0, 1, 2])
  kind: pick("mutual", "joint", "joint", "conditional", "conditional", "conditional", "marginal", "marginal", "pairwise")
  u: integer_table(2, 2, 1, 4)
  v: integer_table(2, 2, 1, 4)
  w: integer_table(2, 2, 1, 2)
  cell(i, j, k): >-
    u[0][i]*v[0][j]*w[0][k] if kind == "mutual" else u[0][i]*v[j][k] if kind == "joint" else u[i][k]*v[j][k] if kind == "conditional" else
    2*u[0][i]*v[0][j]*w[0][k] + (-1)^(i + j + k) if kind == "pairwise" else 2*u[0][i]*v[0][j] + (-1)^k*(w[i][j] - 1 + (1 if i == j else -1))
  drawn: '[[[cell(i, j, k) for k in range(2)] for j in range(2)] for i in range(2)]'
  target: pick(["conditional", "marginal"], ["marginal", "conditional"], ["joint", "mutual"], ["pairwise", "mutual"])
  number_valid: integer(2, 3)
  # That joint independence implies the conditional kind is left out, because joint-conditional-proof states it.
  sound: '[["mutual", "joint"], ["joint", "marginal"], ["mutual", "conditional"], ["mutual", "marginal"]]'
  unsound: '{["conditional", "marginal"], ["marginal", "conditional"], ["joint", "mutual"], ["conditional", "joint"], ["marginal", "joint"]}'
given:
  # The axes of the variables that play the first, second and third part in each statement.
  roles: order
  counts: margin(drawn, *[index(order, axis) for axis in range(3)])
  asked: shuffle(["mutual", "joint", "conditional", "marginal"])
  claims: '[*subset(sound, number_valid), *subset(unsound - {target}, 5 - number_valid)]'
  goal: target
require:
  - min(counts) > 0 and len(holding - {"associated"}) > 0
  - kind == "mutual" or "mutual" not in holding
  - not meets(counts)
solve:
  A: '"XYZ"[roles[0]]'
  B: '"XYZ"[roles[1]]'
  third: '"XYZ"[roles[2]]'
  prob(letters): latex_of("\pi_{", join([i if letter in letters else "{+}" for letter, i in zip("XYZ", "ijk")]), "}")
  conditional_ratios(n, a, b): '[odds_ratio(partial) for partial in margin(n, 3 - a - b, a, b)]'
  marginal_ratio(n, a, b): odds_ratio(margin(n, a, b))
  unlinked(n, a, b): conditional_ratios(n, roles[a], roles[b]) == [1, 1]
  unrelated(n, a, b): marginal_ratio(n, roles[a], roles[b]) == 1
  has(n, name): >-
    unlinked(n, 0, 1) if name == "conditional" else unrelated(n, 0, 1) if name == "marginal" else
    unlinked(n, 0, 2) if name == "other_conditional" else not unrelated(n, 1, 2) if name == "associated" else
    unrelated(n, 0, 1) and unrelated(n, 0, 2) and unrelated(n, 1, 2) if name == "pairwise" else
    unlinked(n, 0, 1) and unlinked(n, 0, 2) and (name == "joint" or unlinked(n, 1, 2))
  meets(n): has(n, goal[0]) and not has(n, goal[1])
  says: >-
    {"mutual": independence_text(["X", "Y", "Z"]), "joint": independence_text([A, B + third]), "conditional": independence_text([A, B], third),
    "marginal": independence_text([A, B]) + ", marginally", "other_conditional": independence_text([A, third], B),
    "associated": text(tex(B), " and ", tex(third), " are associated, marginally"), "pairwise": "each pair of variables is marginally independent"}
  number_of(name): join(["(", index(asked, name) + 1, ")"])
  formulas: >-
    {"mutual": latex_of(prob("XYZ"), " = ", prob("X"), prob("Y"), prob("Z")), "joint": latex_of(prob("XYZ"), " = ", prob(A), prob(B + third)),
    "conditional": latex_of(prob("XYZ"), " = ", prob(A + third), prob(B + third), "/", prob(third)), "marginal": latex_of(prob(A + B), " = ", prob(A), prob(B))}
  event(letters): join([letter + " = " + i for letter, i in zip("XYZ", "ijk") if letter in letters], ", ")
  chance(letters, known): latex_of("P(", event(letters), " \mid " if len(known) > 0 else "", event(known), ")")
  unchanged(letter, known, kept): latex_of(chance(letter, known), " = ", chance(letter, kept))
  # The options use conditional probabilities, because joint-conditional-proof asks for the products.
  offered: >-
    {"mutual": latex_of(chance("XYZ", ""), " = ", chance("X", ""), chance("Y", ""), chance("Z", "")), "joint": unchanged(A, B + third, ""),
    "conditional": unchanged(A, B + third, third), "marginal": unchanged(A, B, ""),
    "wrong_given": unchanged(A, B + third, B), "wrong_apart": unchanged(third, A + B, "")}
  listed: '["mutual", "joint", "conditional", "marginal", "other_conditional", "associated"]'
  holding: '{name for name in listed if has(counts, name)}'
  strength: '{"mutual": 2, "joint": 1, "conditional": 0, "marginal": 0}'
  implications: '[number_of(claim[0]) + " implies " + number_of(claim[1]) for claim in claims]'
  valid_claims: '{number for number, claim in enumerate(claims) if strength[claim[0]] > strength[claim[1]]}'
  # The table printed in collapsibility-proof meets this goal too, so a total that it cannot have is asked for.
  needs_total: goal[0] == "conditional"
  total_clause: '", adding up to 1000," if needs_total else ""'
  # Layers of the third variable, with the first variable in rows.
  model_layers: >-
    [[[320, 80], [80, 20]], [[20, 80], [80, 320]]] if goal[0] == "conditional" else [[[1, 2], [2, 4]], [[2, 1], [4, 2]]] if goal[0] == "joint" else
    [[[2, 1], [1, 2]], [[1, 2], [2, 1]]]
  model_table: margin(model_layers, *[[1, 2, 0][index(roles, axis)] for axis in range(3)])
  unstacked(rows): margin([rows[:2], rows[2:]], 1, 2, 0)
  header: '[tex("Z"), tex("X"), tex("Y = 1"), tex("Y = 2")]'
  ratio_table(n): >-
    table([[tex("XYZ"[a] + "XYZ"[b]), *conditional_ratios(n, a, b), marginal_ratio(n, a, b)] for a, b in combinations(range(3), 2)],
    ["odds ratio", "other variable at 1", "other variable at 2", "marginal"])
  everyday: >-
    text("Among children, let ", tex(A), " be shoe size, ", tex(B), " reading ability and ", tex(third), " age.") if goal[0] == "conditional" else
    text("Let ", tex(A), " be the toss of a coin, ", tex(B), " whether it rains and ", tex(third), " whether the street is wet.") if goal[0] == "joint" else
    text("Let ", tex(A), " and ", tex(B), " be tosses of two fair coins, and let ", tex(third), " record whether they match.")
  reasons: >-
    ["Among children of one age, shoe size says nothing about reading.", "Over all ages they go together, since older children have bigger feet and read better."]
    if goal[0] == "conditional" else ["The coin says nothing about the weather and the street, taken together.", "Rain and a wet street are associated with each other."]
    if goal[0] == "joint" else ["Any one of the three, alone, says nothing about any other.", "Once we know whether they match, either coin determines the other."]

text: |
  Three variables have cell probabilities $\pi_{ijk} = P(X = i, Y = j, Z = k)$, and a $+$ marks an index that has been summed over. Here are four statements about them.

  <% for name in asked %><< number_of(name) >> << says[name] >>.

  <% endfor %>
parts:
  - ask: For each statement, from (1) to (4), choose the equation that is equivalent to it. An equation is meant to hold at all levels, and every cell has positive probability.
    answers:
      equations:
        kind: list
        marks: 2
        options: offered
        value: asked
        mistakes:
          - value: '["wrong_given" if name == "conditional" else name for name in asked]'
            say: Check which variable is given. It stays behind the bar on both sides.
    solution: |
      <% if boxed %>A variable is independent of others when knowing them leaves its probabilities unchanged. A variable that is given stays behind the bar on both sides.
      Equivalently, independence<% else %>Independence<% endif %> makes a joint probability the product of its parts' own probabilities.
      << table([[number_of(name), formulas[name]] for name in asked], ["statement", "equation"]) >>
      For << number_of("conditional") >>, the product rule holds for probabilities given $<< third >>$. Each of those has the divisor $<< prob(third) >>$, and one divisor is left
      after cancelling. Statement << number_of("marginal") >> concerns only the table summed over $<< third >>$.
    open: |
      Write down the equation that defines each statement.
  - ask: |
      The cell probabilities are proportional to these counts. Which <% if boxed %>statements<% else %>of the four statements<% endif %> hold exactly?
      << layered_table(header, counts) >>
    answers:
      holding:
        marks: 3
        options: '{name: says[name] for name in listed}'
        mistakes:
          - value: holding | {"marginal"}
            when: holding - {"associated"} == {"conditional"}
            say: Independence in each layer need not survive adding the layers. Check the marginal table itself.
          - value: set(listed) - {"associated"}
            when: has(counts, "pairwise") and "mutual" not in holding
            say: Independence in every two-way margin is not enough for the other statements. Check the layers.
    solution: |
      In a $2 \times 2$ table, independence means an odds ratio of 1.
      << ratio_table(counts) >>
      A marginal independence needs a 1 in the last column, and a conditional one needs a 1 in both the other columns. Joint independence makes the odds of $<< A >> = 1$ the same
      at all four combinations of the other two variables, so it needs all four conditional odds ratios involving $<< A >>$ to be 1. Mutual independence needs all six.
      <% if boxed %>So what holds is: << join([says[name] for name in listed if name in holding], "; ") >>.
      <% else %>So of the four statements, the table satisfies << listing([number_of(name) for name in asked if name in holding]) >>.<% endif %>
    open: {}
  - ask: Which of these implications between the four statements are true for every distribution?
    answers:
      valid_claims:
        marks: 2
        options: '{number: claim for number, claim in enumerate(implications)}'
    solution: |
      Summing the equation for << number_of("mutual") >> over $<< A >>$ gives $<< prob(B + third) >> = << prob(B) >><< prob(third) >>$, and putting this back gives
      << number_of("joint") >>. Summing the equation for << number_of("joint") >> over $<< third >>$ gives << number_of("marginal") >>. Summing it over $<< B >>$ gives
      $<< prob(A) >> = << prob(A + third) >>/<< prob(third) >>$, and putting this back gives << number_of("conditional") >>. So mutual independence implies joint independence, which
      implies both the conditional and the marginal kind.

      No other implication is true. Joint independence lets $<< B >>$ and $<< third >>$ be associated, and the two weakest statements allow an association between $<< A >>$ and $<< third >>$.
      Adding layers can create an association that no layer has, or cancel associations that they do have, so neither of those two implies the other.
      <% if not boxed %>Of those listed, then, only these are true: << listing([implications[number] for number in valid_claims]) >>.<% endif %>
    open: |
      Which of these implications hold for every distribution, and why? << join(implications, "; ") >>.
  - answers:
      own_table:
        ask: >-
          Give a $2 \times 2 \times 2$ table of positive whole numbers<< total_clause >> in which << says[goal[0]] >>, but statement << number_of(goal[1]) >> is false. Give its four rows
          in the order $(Z, X) = (1, 1)$, $(1, 2)$, $(2, 1)$, $(2, 2)$, with a column for each level of $Y$.
        label: table
        marks: 2
        hint: row by row, with ; between rows
        unknowns: rows
        condition: is_whole(rows) and min(rows) > 0 and meets(unstacked(rows)) and (not needs_total or total(rows) == 1000)
        value: '[row for partial in layers(model_table, 2) for row in partial]'
      illustration:
        ask: Describe three everyday variables that could be related in this way, and say why.
        marks: 2
        rubric:
          - The variables are named, and it is plausible that << says[goal[0]] >>.
          - There is a reason for statement << number_of(goal[1]) >> to be false.
        model: << everyday >> << reasons[0] >> << reasons[1] >>
    solution: |
      <% if goal[0] == "conditional" %>Make the rows proportional within each level of $<< third >>$, and let both $<< A >>$ and $<< B >>$ depend on $<< third >>$.
      <% elif goal[0] == "joint" %>Take a table in which $<< B >>$ and $<< third >>$ are associated, and use a multiple of it at each level of $<< A >>$.
      <% else %>Give the two layers opposite associations, which cancel when the layers are added.<% endif %>
      With $(Z, X) = (1, 1)$, $(1, 2)$, $(2, 1)$, $(2, 2)$ in turn, one answer has the rows
      << listing([point(row) for row in own_table]) >>. Its odds ratios show that << says[goal[0]] >>, and that << number_of(goal[1]) >> fails:
      << ratio_table(model_table) >>
      <% if not boxed %><< everyday >> << reasons[0] >> << reasons[1] >><% endif %>
    open: |
      Construct a $2 \times 2 \times 2$ table of positive counts<< total_clause >> in which << says[goal[0]] >>, but << number_of(goal[1]) >> is false. Describe three everyday
      variables that could be related in this way, and say why.

examples:
  - given:
      roles: [0, 1, 2]
      counts: [[[3, 3], [1, 6]], [[6, 1], [2, 2]]]
      asked: '["mutual", "joint", "conditional", "marginal"]'
      claims: '[["mutual", "joint"], ["mutual", "conditional"], ["joint", "marginal"], ["conditional", "marginal"], ["marginal", "conditional"]]'
      goal: '["pairwise", "mutual"]'
    expect:
      equations: '["mutual", "joint", "conditional", "marginal"]'
      holding: '{"conditional", "associated"}'
      valid_claims: '{0, 1, 2}'
  - given:
      roles: [0, 1, 2]
      counts: [[[2, 1], [1, 2]], [[1, 2], [2, 1]]]
      asked: '["marginal", "conditional", "joint", "mutual"]'
      claims: '[["joint", "conditional"], ["joint", "marginal"], ["joint", "mutual"], ["conditional", "joint"], ["marginal", "conditional"]]'
      goal: '["conditional", "marginal"]'
    expect:
      holding: '{"marginal"}'
      valid_claims: '{0, 1}'
