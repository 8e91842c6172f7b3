title: Testing one structure against another
style: computation
minutes: 14
topics: [log-linear model, likelihood-ratio test, conditional independence]

stories:
  - {units: Voters in a poll, X: view on tax, Y: view on transport, Z: age group}
  - {units: Hospital outpatients, X: clinic, Y: means of transport, Z: time of appointment}
  - {units: Fish caught in a lake, X: species, Y: depth zone, Z: bait}
  - {units: Support tickets, X: product, Y: priority, Z: office}
sample:
  order: shuffle("XYZ")
  nested: pick([["a", "b", "c"], ["ab", "c"]], [["a", "b", "c"], ["ac", "bc"]], [["ac", "b"], ["ac", "bc"]], [["ac", "b"], ["ac", "bc"]])
  weights: '[integers(size, 3, 5) for size in shuffle([2, 2, 3])]'
  spread: pick(25, 35, 45)
given:
  structures: '[relabel(outline, "abc", order) for outline in [*nested, pick(["ab", "c"], ["ac", "b"], ["a", "bc"], ["ab", "ac"], ["ab", "bc"], ["ac", "bc"], ["a", "b", "c"])]]'
  counts: '[[[round(a*b*c*integer(100 - spread, 100 + spread)/100) for c in weights[2]] for b in weights[1]] for a in weights[0]]'
require:
  - distinct(structures)
  - steady_log_sum(2*counts, printed[1]/printed[0], 1)
  - abs(statistic/chi2_point(df) - 1) >= 0.05 and statistic > 0.5
  # A student who works from the margins, without the rounded fitted counts, must be right too.
  - round(statistic, 1) == round(g2(counts, fits[0]) - misfit, 1)
solve:
  words: '{letter: story[letter] for letter in "XYZ"}'
  levels: '{letter: size for letter, size in zip("XYZ", shape(counts))}'
  smaller: structures[0]
  larger: structures[1]
  third: structures[2]
  inside(first, second): model_terms(first) <= model_terms(second)
  tool: '"test" if inside(third, larger) or inside(larger, third) else "criterion"'
  extra: model_terms(larger) - model_terms(smaller)
  df: sum([term_parameters(term, levels) for term in extra])
  fits: '[expected(counts, model_axes(model)) for model in structures[:2]]'
  printed: round(fits, 3)
  # Ten places are ample, and a plain number is far quicker to draw and mark than a sum of logarithms.
  statistic: round(2*total(counts*ln(printed[1]/printed[0])), 10)
  verdict: '"reject" if statistic > chi2_point(df) else "retain"'
  misfit: round(g2(counts, fits[1]), 8)
  left: '[residual_df(model, levels) for model in structures[:2]]'
  term(i, j, k): latex_of(counts[i][j][k], "\ln", frac(dec(printed[1][i][j][k], 3), dec(printed[0][i][j][k], 3)))

text: |
  << story.units >> are classified by << listing([text(story[letter], " (", tex(letter), ", ", levels[letter], " levels)") for letter in "XYZ"]) >>.
  Three hierarchical log-linear models each assume one thing, and nothing more.

  <% for number, model in enumerate(structures) %>
  $M_{<< number >>}$: << independence_text(*independence(model), words) >>.

  <% endfor %>
parts:
  - ask: Give the generators of each model. Name a term by its letters, as in AB for $\lambda^{AB}$.
    open: Give the generators of each model.
    answers:
      smaller:
        label: $M_0$
        names: list("XYZ")
        valid: model_variables(smaller) == "XYZ"
        mistakes:
          - value: '{term for term in smaller if len(term) > 1}'
            when: len(smaller) == 2
            say: A variable that is in no interaction is a generator on its own.
      larger:
        label: $M_1$
        names: list("XYZ")
        valid: model_variables(larger) == "XYZ"
        mistakes:
          - value: '{join(independence(larger)[0]), independence(larger)[1]}'
            when: independence(larger)[1] != ""
            say: That joins the two variables that are independent. It is the given variable that may interact with each.
      third:
        label: $M_2$
        names: list("XYZ")
        valid: model_variables(third) == "XYZ"
    solution: |
      Leave out every term that links variables said to be independent, and keep all the rest. A variable that is given may interact with each of the others.
      So $M_0 = << model_name(smaller) >>$, $M_1 = << model_name(larger) >>$ and $M_2 = << model_name(third) >>$.
  - ask: Using (a), how can $M_1$ and $M_2$ be compared?
    open: Can a likelihood-ratio test compare $M_1$ with $M_2$? Explain.
    answers:
      tool:
        options:
          test: The difference in $G^2$ can be referred to $\chi^2$.
          criterion: The difference in $G^2$ cannot be referred to $\chi^2$, but a criterion such as AIC can rank them.
          raw: Whichever has the smaller $G^2$ should be chosen.
        mistakes:
          - value: test
            say: The $\chi^2$ approximation needs one model to be a special case of the other.
          - value: criterion
            say: List the terms of both models. One list lies inside the other.
          - value: raw
            say: Extra parameters lower $G^2$ even when they are not needed, so the raw fit cannot decide.
    solution: |
      <% if tool == "test" %>
      Every term of << "$M_2$ is in $M_1$" if inside(third, larger) else "$M_1$ is in $M_2$" >>, so the models are nested. If the smaller is true, the difference
      in $G^2$ is approximately $\chi^2$, and a likelihood-ratio test applies.
      <% else %>
      Only $M_1$ has << listing(tex(list(model_terms(larger) - model_terms(third)))) >>, and only $M_2$ has << listing(tex(list(model_terms(third) - model_terms(larger)))) >>.
      Neither is a special case of the other, so the difference in $G^2$ has no $\chi^2$ distribution, and no likelihood-ratio test applies. AIC or BIC can still rank them.
      <% endif %>
  - ask: Now $M_0$ is to be tested against $M_1$. From (a), which terms does $M_1$ add, and how many degrees of freedom has the test?
    open: {}
    answers:
      extra:
        label: terms
        names: list("XYZ")
        valid: len(extra) > 0
        mistakes:
          - value: '{join(independence(larger)[0])}'
            when: independence(larger)[1] != ""
            say: That term is in neither model, so it plays no part in the test.
      df:
        label: df
        marks: 2
        valid: is_whole(df) and 1 <= df <= 8
        mistakes:
          - value: left[0]
            say: That is the residual df of $M_0$. The test uses the difference between the two models.
          - value: left[1]
            when: left[1] != df
            say: That is the residual df of $M_1$. The test uses the difference between the two models.
          - value: len(extra)
            when: len(extra) != df
            say: That counts the terms. Count the free parameters in each.
    solution: |
      $M_1$ adds << listing(tex(list(extra))) >>. A term has as many free parameters as the product of its variables' numbers of levels, each less 1, so the test has
      $<< join([join([levels[letter] - 1 for letter in added], " \times ") for added in extra], " + ") >> = << df >>$ df. This is also the difference of the residual df,
      $<< left[0] >> - << left[1] >>$.
  - ask: |
      The table gives the counts $n_{ijk}$, with fitted counts $A_{ijk}$ under $M_0$ and $B_{ijk}$ under $M_1$. The indices $i$, $j$ and $k$ are the levels of $X$, $Y$ and $Z$.
      << layered_table([tex("k"), tex("i"), *[latex_of(name, "_{i", j, "k}") for name in "nAB" for j in seq(1, levels.Y)]], counts, *dec(printed, 3)) >>
      Carry out the likelihood-ratio test in (c) at the 5% level<% if not boxed %>, giving $G^2$ to 1 decimal place. Does this test show whether either model fits?<% else %>.<% endif %>
      The upper 5% points of $\chi^2$ are:
      << table([dec(chi2_point(seq(1, 8)), 3)], ["df", *seq(1, 8)], ["point"]) >>
    open: {}
    answers:
      statistic:
        label: $G^2$
        marks: 4
        dp: 1
        valid: statistic > 0
        mistakes:
          - value: -statistic
            say: The ratio is upside down. The larger model cannot have the lower likelihood.
          - value: statistic/2
            say: The factor 2 is missing.
          - value: statistic + misfit
            say: That tests $M_0$ against the saturated model, not against $M_1$.
      verdict:
        options: {reject: Reject $M_0$ in favour of $M_1$., retain: Do not reject $M_0$.}
      meaning:
        ask: Whenever a test like this does not reject $M_0$, what may be concluded?
        options:
          relative: The extra terms do not improve the fit significantly.
          fits: The smaller model is an adequate fit to the table.
          larger_fits: The larger model is an adequate fit to the table.
          zero: The extra terms are all equal to 0 in the population.
        value: relative
        mistakes:
          - value: fits
            say: The test compares the two models only with each other, and both may fit badly.
    solution: |
      Both fits have the same total, so twice the difference in log-likelihood is
      $$G^2 = 2\sum n_{ijk}\ln\frac{B_{ijk}}{A_{ijk}} = 2\left(<< term(0, 0, 0) >> + \cdots + << term(-1, -1, -1) >>\right) << approx(statistic, 1) >>.$$
      This is << "above" if verdict == "reject" else "below" >> $<< dec(chi2_point(df), 3) >>$, the 5% point on << df >> df, so $M_0$ is
      << "rejected in favour of $M_1$" if verdict == "reject" else "not rejected" >>.

      The test says only whether the extra terms improve the fit. Whether either model is adequate is a separate test, against the saturated model. Here $M_1$ has
      $G^2 << approx(misfit, 2) >>$ on << left[1] >> df, against a 5% point of $<< dec(chi2_point(left[1]), 3) >>$, so
      << "even the larger model fits badly" if misfit > chi2_point(left[1]) else "it shows no significant lack of fit" >>.

examples:
  - given:
      structures: '[{"X", "Y", "Z"}, {"XZ", "YZ"}, {"XY", "Z"}]'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      extra: '{"XZ", "YZ"}'
      df: 2
      statistic: 4.65
      verdict: retain
      tool: criterion
      misfit: 11.666
