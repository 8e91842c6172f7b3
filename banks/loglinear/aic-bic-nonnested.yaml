title: Choosing between rival models
style: computation
minutes: 9
topics: [log-linear model, aic, bic, model selection]

stories:
  - {units: Replies to a questionnaire, X: view on housing, Y: view on schools, Z: district}
  - {units: Bicycle hires, X: type of bicycle, Y: tariff, Z: docking station}
  - {units: Pottery fragments, X: style, Y: type of clay, Z: excavation site}
  - {units: Moths in light traps, X: colour form, Y: species, Z: woodland}
sample:
  order: shuffle("XYZ")
  rivals: shuffle(pick([["ab", "c"], ["ac", "b"]], [["ab", "c"], ["ac", "bc"]], [["ab", "c"], ["ac", "bc"]], [["ab", "ac"], ["ab", "bc"]]))
  weights: '[integers(size, 2, 5) for size in shuffle([2, 2, 3])]'
given:
  models: '[relabel(outline, "abc", order) for outline in rivals]'
  counts: '[[[round(a*b*c*integer(60, 140)/100) for c in weights[2]] for b in weights[1]] for a in weights[0]]'
require:
  - min(counts) >= 5
  - steady_log_sum(counts, fits[1], 2)
  - abs(aic[0] - aic[1]) >= 1 and abs(bic[0] - bic[1]) >= 1
  # ln n written to four or five decimal places must lead to the same rounded values.
  - len({round([*(-2*[known, loglik] + penalties), penalties[1]], 2) for k in [4, 5, 12] for penalties in [free*round(ln(size), k)]}) == 1
solve:
  size: total(counts)
  levels: '{letter: number for letter, number in zip("XYZ", shape(counts))}'
  fits: '[expected(counts, model_axes(model)) for model in models]'
  # Ten places are ample, and a plain number is far quicker to draw and mark than a sum of logarithms.
  kernel(fit): round(total(counts*ln(fit)) - size, 10)
  known: round(kernel(fits[0]), 3)
  loglik: kernel(fits[1])
  free: '[parameter_count(model, levels) for model in models]'
  aic: -2*[known, loglik] + 2*free
  bic: -2*[known, loglik] + free*round(ln(size), 10)
  by_aic: '"first" if aic[0] < aic[1] else "second"'
  by_bic: '"first" if bic[0] < bic[1] else "second"'
  only(one, other): tex(list(model_terms(models[one]) - model_terms(models[other])))
  total_of(term): latex_of("n_{", join([place if letter in term else "+" for letter, place in zip("XYZ", "ijk")]), "}")
  header: '[tex("Z"), tex("X"), *[latex_of("Y = ", j) for j in seq(1, levels.Y)]]'

text: |
  << story.units >> are classified by << story.X >> ($X$), << story.Y >> ($Y$) and << story.Z >> ($Z$), giving these Poisson counts $n_{ijk}$, with total $n = << size >>$.
  << layered_table(header, counts) >>
  Two log-linear models are proposed, $M_1 = << model_name(models[0]) >>$ and $M_2 = << model_name(models[1]) >>$.
parts:
  - ask: Why can the usual likelihood-ratio test not decide between them?
    open: {}
    answers:
      why:
        options:
          nesting: Neither model is a special case of the other.
          saturated: Neither model is the saturated model for the table.
          small: The fitted counts are too small for a $\chi^2$ approximation.
          same_data: Both models have been fitted to the same counts.
        value: nesting
    solution: |
      Only $M_1$ has << listing(only(0, 1)) >>, and only $M_2$ has << listing(only(1, 0)) >>. Setting parameters to 0 cannot turn either into the other, and the
      $\chi^2$ distribution of the test's statistic depends on such nesting.
  - ask: Find the number $d$ of free parameters in $M_1$ and in $M_2$.
    open: {}
    answers:
      free:
        label: $d_1,\ d_2$
        marks: 2
        valid: is_whole(free) and min(free) > 0
        mistakes:
          - value: free - 1
            say: Under Poisson sampling the constant is a free parameter too.
          - value: product(shape(counts)) - free
            when: product(shape(counts)) - free != free and product(shape(counts)) - free != free - 1
            say: Those are the residual degrees of freedom, not the numbers of parameters.
    solution: |
      The constant has one parameter, and every other term has the product of its variables' numbers of levels, each less 1.
      <% for number, model in enumerate(models, 1) %>
      The terms of $M_{<< number >>}$ are << listing(tex(list(model_terms(model)))) >>, so
      $d_{<< number >>} = << terms([1, *[term_parameters(term, levels) for term in model_terms(model)]]) >> = << free[number - 1] >>$.
      <% endfor %>
  - ask: |
      Take the maximised log-likelihood to be $\ell = \sum n_{ijk}\ln\hat E_{ijk} - n$, where the $\hat E_{ijk}$ are the fitted counts. For $M_1$ it is
      $<< dec(known, 3) >>$. Find it for $M_2$<% if not boxed %> to 2 decimal places<% endif %>, without rounding the fitted counts.
    open: {}
    answers:
      loglik:
        label: $\ell_2$
        marks: 4
        dp: 2
        valid: loglik > 0
        mistakes:
          - value: loglik + size
            say: The term $-n$ is missing.
          - value: kernel(floor(10*fits[1])/10)
            when: not is_whole(10*fits[1])
            say: The fitted counts were cut to one decimal place. Each error is multiplied by a count, so keep all the digits.
    solution: |
      Under $M_2$, << independence_text(*independence(models[1])) >>, so the fitted counts are
      $<< total_of(list(models[1])[0]) >>\,<< total_of(list(models[1])[1]) >>/<< total_of(independence(models[1])[1]) if independence(models[1])[1] != "" else tex("n") >>$:
      << layered_table(header, dec(fits[1], 4)) >>
      From the unrounded values, $\ell_2 = << dec(loglik + size, 4) >> - << size >> << approx(loglik, 2) >>$. The Poisson term $-\sum\ln n_{ijk}!$ has been
      left out. It is the same for both models, so it would shift the criteria without changing their differences.
  - ask: From (b) and (c), find AIC and BIC on the scale of $-2\ell$, <% if boxed %>each for $M_1$ and then $M_2$<% else %>for both models, to 2 decimal places<% endif %>.
    open: {}
    answers:
      aic:
        label: AIC
        marks: 2
        dp: 2
        valid: between(aic, -oo, oo)
      bic:
        label: BIC
        marks: 2
        dp: 2
        valid: between(bic, -oo, oo)
        mistakes:
          - value: -2*[known, loglik] + free*round(ln(product(shape(counts))), 10)
            say: In BIC, $n$ is the total count, not the number of cells.
          - value: -2*[known, loglik] + free*round(log10(size), 10)
            say: The logarithm in BIC is the natural one.
    solution: |
      $\text{AIC} = -2\ell + 2d$ and $\text{BIC} = -2\ell + d\ln n$. With $\ell_2$ unrounded and $\ln << size >> << approx(ln(size), 4) >>$:
      << table([[dec(-2*value, 3), 2*d, dec(d*ln(size), 3), dec(a, 2), dec(b, 2)] for value, d, a, b in zip([known, loglik], free, aic, bic)],
               [tex("-2\ell"), tex("2d"), tex("d\ln n"), "AIC", "BIC"], tex(["M_1", "M_2"])) >>
  - ask: Which model does AIC prefer in (d), and which does BIC prefer?
    open: Which model does each criterion prefer? Explain why they agree or disagree.
    answers:
      preferred:
        kind: list
        options: {first: $M_1$, second: $M_2$}
        shuffle: false
        value: [by_aic, by_bic]
        mistakes:
          - value: '[second if choice == "first" else first for choice in [by_aic, by_bic]]'
            say: Both criteria measure a loss, so the lower value wins. Take care with negative numbers.
    solution: |
      The lower value wins. AIC prefers << "$M_1$" if by_aic == "first" else "$M_2$" >>, by $<< dec(abs(aic[0] - aic[1]), 1) >>$, and BIC prefers
      << "$M_1$" if by_bic == "first" else "$M_2$" >>, by $<< dec(abs(bic[0] - bic[1]), 1) >>$.
      <% if free[0] == free[1] %>They had to agree: with equal numbers of parameters the penalties cancel, and only $\ell$ matters.
      <% elif by_aic == by_bic %>They agree because the larger model's gain in $2\ell$ for each extra parameter is
      << "more" if free[0 if by_aic == "first" else 1] == max(free) else "less" >> than both charges, 2 and $\ln n$.
      <% else %>They disagree because the larger model's gain in $2\ell$ is more than 2 for each extra parameter, but less than $\ln n$.<% endif %>

examples:
  - given:
      models: '[{"XZ", "Y"}, {"XY", "Z"}]'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
    expect:
      free: [5, 5]
      known: 2297.875
      loglik: 2301.645
      aic: [-4585.750, -4593.289]
      bic: [-4563.593, -4571.132]
      preferred: [second, second]
