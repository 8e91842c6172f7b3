title: Marginal and conditional odds ratios
style: computation
minutes: 11
topics: [three-way table, marginal table, partial table, odds ratio, confidence interval]

# Any pair may be asked about, with either sign, so no story suggests a direction.
stories:
  - {units: library loans, X: branch, Y: kind of book, Z: age group of the borrower}
  - {units: beetles, X: species, Y: habitat, Z: month of capture}
  - {units: voters, X: district, Y: preferred candidate, Z: occupation}
  - {units: faulty components, X: factory, Y: kind of fault, Z: shift}
sample:
  order: shuffle([0, 1, 2])
  lean: pick(1, -1)
  row(w): '[numerator(w), denominator(w)]*ceil(integer(15, 80)/(numerator(w) + denominator(w)))'
  layer(ratio, w): '[row(ratio*w), row(w)]'
  usual: pick(3/2, 2, 3)
  drawn: '[layer(pick(usual, usual, usual, 4/3, 3/2, 2, 5/2, 2/3)^lean, pick(1/3, 1/2, 2/3, 1, 3/2, 2, 3)) for _ in range(pick(2, 2, 3))]'
given:
  # The axes of the row variable, the column variable and the third variable.
  roles: order
  counts: margin(drawn, *[[1, 2, 0][index(order, axis)] for axis in range(3)])
require:
  - min(counts) >= 5
  - all(not between(theta/other, 0.95, 1.05) for other in [1, *ratios])
  - abs(abs(centre)/(1.96*spread) - 1) >= 0.05
  - steady_se(pooled, 3) and steady_wald([theta, round(theta, 3)], pooled, 1.96, 2)
solve:
  A: '"XYZ"[roles[0]]'
  B: '"XYZ"[roles[1]]'
  third: '"XYZ"[roles[2]]'
  partials: margin(counts, roles[2], roles[0], roles[1])
  pooled: sum(partials)
  theta: odds_ratio(pooled)
  se: log_odds_ratio_se(pooled)
  limits: interval(*theta*exp([-1.96, 1.96]*se), "()")
  # Decimal copies are much quicker to test and to print than the exact values.
  centre: round(ln(theta), 8)
  spread: round(se, 8)
  log_ends: centre + [-1.96, 1.96]*spread
  ratios: '[odds_ratio(partial) for partial in partials]'
  # Odds ratios turned, if need be, so that the marginal one is above 1.
  turn: 1 if theta > 1 else -1
  comparison: >-
    "mixed" if min(ratios) < 1 < max(ratios) else "opposite" if max(ratios^turn) < 1 else
    "weaker" if theta^turn < min(ratios^turn) else "stronger" if theta^turn > max(ratios^turn) else "among"
  cross(t): latex_of("\dfrac{", t[0][0], " \times ", t[1][1], "}{", t[0][1], " \times ", t[1][0], "}")

text: |
  A random sample of << story.units >> is classified by << story.X >> ($X$), << story.Y >> ($Y$) and << story.Z >> ($Z$).
  << layered_table([tex("Z"), tex("X"), *[latex_of("Y = ", j) for j in seq(1, len(counts[0]))]], counts) >>
  Each odds ratio below divides the odds of $<< B >> = 1$ when $<< A >> = 1$ by the same odds when $<< A >> = 2$.
parts:
  - ask: Find the marginal table of $<< A >>$ and $<< B >>$, with a row for each level of $<< A >>$.
    answers:
      pooled:
        label: table
        kind: matrix
        marks: 2
        valid: is_whole(pooled) and min(pooled) > 0
        mistakes:
          - value: transpose(pooled)
            say: Rows and columns have been exchanged.
          - value: margin(counts, roles[0], roles[2])
            say: The wrong variable has been summed out. Add over the one that is not named.
          - value: margin(counts, roles[2], roles[1])
            say: The wrong variable has been summed out. Add over the one that is not named.
    solution: |
      Add the partial tables of $<< A >>$ and $<< B >>$ over the << word(len(partials)) >> levels of $<< third >>$:
      $$<< terms([matrix(partial) for partial in partials]) >> = << matrix(pooled) >>.$$
    open: {}
  - ask: |
      For the table in (a), find the odds ratio $\hat\theta$, the standard error of $\ln\hat\theta$, and a 95% Wald interval for the population odds ratio $\theta$.
      Use the critical value 1.96, and keep four decimal places in your working.
    answers:
      theta:
        label: $\hat\theta$
        dp: 3
        valid: theta > 0
        mistakes:
          - value: 1/theta
            say: The cross-product is upside down. The first row's odds go on top.
          - value: mean(ratios)
            say: A marginal odds ratio is not the average of the conditional ones. Work it out from the summed counts.
      se:
        label: SE
        dp: 3
        valid: se > 0
        mistakes:
          - value: se^2
            say: That is the variance. Take its square root.
      limits:
        label: for $\theta$
        marks: 2
        dp: 2
        valid: 0 < lower(limits) and upper(limits) < oo
        mistakes:
          - value: interval(*round(log_ends, 6))
            say: Those limits are still on the log scale.
          - value: interval(*round(theta + [-1.96, 1.96]*spread, 6))
            say: The margin belongs on the log scale. Form the interval there, then transform its limits.
      verdict:
        ask: At the 5% level, what follows about the marginal independence of $<< A >>$ and $<< B >>$?
        options: {reject: It is rejected., retain: It is not rejected., proved: It is proved to hold.}
        value: retain if lower(limits) <= 1 <= upper(limits) else reject
        mistakes:
          - value: proved
            say: An interval holds many odds ratios, so it cannot show that the true one is exactly 1.
    solution: |
      $$\hat\theta = << cross(pooled) >> << approx(theta, 3) >>, \qquad \text{SE} = \sqrt{<< terms(1/flatten(pooled)) >>} << approx(spread, 4) >>.$$
      To three places the standard error is << dec(spread, 3) >>. On the log scale, $<< dec(centre, 4) >> \pm 1.96 \times << dec(spread, 4) >>$ gives $<< point(dec(log_ends, 3)) >>$. Exponentiating gives
      $<< point(dec(exp(log_ends), 2)) >>$ for $\theta$.
      <% if verdict == "reject" %>This lies wholly << "above" if theta > 1 else "below" >> 1, so marginal independence is rejected.
      <% else %>This contains 1, so marginal independence is not rejected. Nor is it proved, since the interval holds other values too.<% endif %>
    open: |
      For the table in (a), find the odds ratio and the standard error of its logarithm (3 d.p.), and a 95% Wald interval for the population odds ratio
      $\theta$ (2 d.p., with $z = 1.96$). What follows about the marginal independence of $<< A >>$ and $<< B >>$?
  - ask: Find the conditional odds ratio of $<< A >>$ and $<< B >>$ at each level of $<< third >>$<% if boxed %>, starting with $<< third >> = 1$<% endif %>.
    answers:
      ratios:
        label: odds ratios
        marks: 3
        valid: between(ratios, 0, oo)
        mistakes:
          - value: 1/ratios
            say: Every ratio is upside down. The first row's odds go on top.
    solution: |
      Hold $<< third >>$ at one level, and take the cross-product of that partial table alone:
      $$<< latex_of(*[latex_of(", \qquad " if k > 0 else "", cross(partial), " = ", odds_ratio(partial)) for k, partial in enumerate(partials)]) >>.$$
    open: {}
  - ask: Compare (b) with (c). Which statement describes the associations in this sample?
    answers:
      comparison:
        marks: 2
        options:
          weaker: All have one direction, and the marginal one is the weakest.
          stronger: All have one direction, and the marginal one is the strongest.
          among: All have one direction, and the marginal one is neither weakest nor strongest.
          opposite: The conditional ones have one direction, and the marginal one has the other.
          mixed: The conditional ones differ in direction from one another.
        mistakes:
          - value: stronger if comparison == "weaker" else weaker
            when: theta < 1 and comparison in ["weaker", "stronger"]
            say: Strength is distance from 1. Below 1, the smaller odds ratio is the stronger association.
          - value: opposite
            when: comparison in ["weaker", "stronger", "among"]
            say: A change in size is not a change of direction. Look at which side of 1 each odds ratio is on.
    solution: |
      An odds ratio's side of 1 gives the direction, and the size of its logarithm gives the strength. The conditional log odds ratios are
      << listing(dec(ln(ratios), 2)) >>, and the marginal one is << dec(centre, 2) >>.
      <% if comparison == "mixed" %>The conditional ones differ in sign, so no single odds ratio describes them, and the marginal table hides the difference.
      <% elif comparison == "opposite" %>The conditional ones share a sign, and summing over $<< third >>$ reverses it.
      <% elif comparison == "among" %>All have the same sign, and the marginal one lies between the smallest and the largest of the others. That need not happen: it is not an average of them.
      <% else %>All have the same sign, and the marginal one is the << "nearest to" if comparison == "weaker" else "furthest from" >> 0, so the marginal association is
      << comparison >> than each conditional one. So it cannot be an average of them.<% endif %>
    open: |
      Compare (b) with (c). What does summing over $<< third >>$ do to the association in this sample?

examples:
  - given:
      roles: [2, 1, 0]
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      pooled: [[82, 185], [125, 229]]
      theta: 0.812
      se: 0.1731
      limits: interval(0.578, 1.140, "()")
      verdict: retain
      comparison: mixed
  - given:
      roles: [0, 1, 2]
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      theta: 2.393
      ratios: [95/48, 5472/1991]
      verdict: reject
      comparison: among
