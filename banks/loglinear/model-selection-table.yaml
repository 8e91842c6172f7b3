title: Nine models, two criteria
style: computation
minutes: 19
topics: [log-linear model, aic, bic, model selection]

symbols: {L: real, d: positive, n: positive}
stories:
  - {units: households, X: type of tenure, Y: main fuel, Z: region}
  - {units: road accidents, X: severity, Y: type of road, Z: weather}
  - {units: graduates, X: class of degree, Y: faculty, Z: sector of employment}
  - {units: returned parcels, X: carrier, Y: reason for return, Z: type of goods}
sample:
  numbers: '{letter: integer(2, 5) for letter in "XYZ"}'
  cases: integer(200, 1000)
  # What a term with k parameters takes off G²: too little for either criterion, enough for AIC alone, or enough for both.
  weak(k): integer(ceil(3*k), 17*k)/10
  middling(k): integer(20*k + 12, 50*k - 12)/10
  strong(k): integer(70*k + 20, 70*k + 400)/10
  drop(k): pick(weak(k), middling(k), strong(k))
given:
  levels: numbers
  size: cases
  drops: '{term: (weak(k) if term == "XYZ" else drop(k)) for term in ["XY", "XZ", "YZ", "XYZ"] for k in [term_parameters(term, numbers)]}'
  offered: subset(range(8), 4)
require:
  - 12 <= cells <= 60 and size >= 8*cells
  # ln n written to four or five decimal places must lead to the same rounded values.
  - len({round(free*round(ln(size), k), 1) for k in [4, 5, 12]}) == 1
  - all(ranked[1] - ranked[0] >= 1 for ranked in [sorted(aic), sorted(bic)])
solve:
  models: >-
    [["X", "Y", "Z"], ["XY", "Z"], ["XZ", "Y"], ["X", "YZ"], ["XY", "XZ"], ["XY", "YZ"], ["XZ", "YZ"], ["XY", "XZ", "YZ"], ["XYZ"]]
  titles: '[model_name(model) for model in models]'
  cells: levels.X*levels.Y*levels.Z
  deviances: '[sum([drops[term] for term in set(drops) - model_terms(model)]) for model in models]'
  free: '[parameter_count(model, levels) for model in models]'
  aic_rule: -2*L + 2*d
  bic_rule: -2*L + d*ln(n)
  # Ten places are ample, and a plain number is far quicker to draw and mark than a logarithm.
  scores(rule): 'round([at(rule, [L, d, n], [-deviance/2, number, size]) for deviance, number in zip(deviances, free)], 10)'
  aic: scores(aic_rule)
  bic: scores(bic_rule)
  picks: '[index(values, min(values)) for values in [aic, bic]]'
  meaning: offered[0]
  described(number): >-
    "The odds ratios between any two variables are the same at every level of the third" if number == 7
    else capital(independence_text(*independence(models[number]), {letter: story[letter] for letter in "XYZ"}))

text: |
  A study classifies $n = << size >>$ << story.units >> by << listing([text(story[letter], " (", tex(letter), ", ", levels[letter], " levels)") for letter in "XYZ"]) >>.
  Nine Poisson log-linear models are fitted, and $G^2$ compares each with the saturated model.
  << table([[dec(deviance, 1)] for deviance in deviances], ["model", tex("G^2")], titles) >>
parts:
  - ask: Find the number $d$ of free parameters in each model, in the order of the table.
    open: Find the number $d$ of free parameters in each model.
    answers:
      free:
        label: $d$
        marks: 3
        valid: is_whole(free) and min(free) >= 0
        mistakes:
          - value: cells - free
            say: Those are the residual degrees of freedom, not the numbers of parameters.
          - value: free - 1
            say: Under Poisson sampling the constant is a free parameter too.
    solution: |
      Every model has the constant and the main effects, which make $<< terms(1, levels.X - 1, levels.Y - 1, levels.Z - 1) >> = << free[0] >>$ parameters. An interaction adds the
      product of its variables' numbers of levels, each less 1: << listing([text(term_parameters(term, levels), " for ", tex(term)) for term in drops]) >>. The totals are
      << free >>. The last equals the number of cells, as it must for the saturated model.
  - ask: |
      Define AIC and BIC, on the usual scale where lower is better, for a model with maximised log-likelihood $L$. Then evaluate them for all nine models, using (a).
      Measure $L$ from the saturated model's value, so that $L = -G^2/2$.
    open: Define AIC and BIC in terms of the maximised log-likelihood $L$. Taking $L = -G^2/2$, evaluate both for every model, to 1 decimal place.
    answers:
      aic_rule:
        label: AIC, formula
        vars: [L, d, n]
        valid: diff(aic_rule, L) != 0 and diff(aic_rule, d) != 0
        mistakes:
          - value: 2*L + 2*d
            say: A better fit has a higher log-likelihood, and should lower the criterion.
      bic_rule:
        label: BIC, formula
        vars: [L, d, n]
        valid: diff(bic_rule, L) != 0 and diff(bic_rule, d) != 0
        mistakes:
          - value: -2*L + 2*d*ln(n)
            say: The factor that depends on $n$ replaces AIC's charge for a parameter. It does not multiply it.
      aic:
        label: AIC, values
        marks: 2
        dp: 1
        valid: between(aic, -oo, oo)
        mistakes:
          - value: deviances + 2*(cells - free)
            say: The penalty counts the parameters, not the residual degrees of freedom.
      bic:
        label: BIC, values
        marks: 2
        dp: 1
        valid: between(bic, -oo, oo)
        mistakes:
          - value: deviances + free*round(log10(size), 10)
            say: The logarithm in BIC is the natural one.
          - value: deviances + free*round(ln(cells), 10)
            say: In BIC, $n$ is the number of cases, not the number of cells.
    solution: |
      $\text{AIC} = -2L + 2d$ and $\text{BIC} = -2L + d\ln n$. Here $-2L = G^2$ and $\ln << size >> << approx(ln(size), 4) >>$. Measuring $L$ from another origin would add
      one constant to every value, and change no ranking.
      << table([[dec(deviance, 1), number, dec(a, 1), dec(b, 1)] for deviance, number, a, b in zip(deviances, free, aic, bic)], ["model", tex("G^2"), tex("d"), "AIC", "BIC"], titles) >>
  - ask: From (b), which model does AIC choose, and which does BIC choose?
    open: Which model does each criterion choose?
    answers:
      picks:
        kind: list
        marks: 2
        options: '{number: title for number, title in enumerate(titles)}'
        shuffle: false
        mistakes:
          - value: [8, 8]
            say: The saturated model always has the best raw fit. The criteria also charge for its parameters.
    solution: |
      Each criterion chooses its lowest value. AIC chooses $<< titles[picks[0]] >>$, at $<< dec(min(aic), 1) >>$, and BIC chooses
      <% if picks[0] == picks[1] %>the same model, at $<< dec(min(bic), 1) >>$.
      <% else %>$<< titles[picks[1]] >>$, at $<< dec(min(bic), 1) >>$. The << word(free[picks[0]] - free[picks[1]]) >> further
      << "parameter in AIC's choice lowers" if free[picks[0]] - free[picks[1]] == 1 else "parameters in AIC's choice lower" >> $G^2$ by
      $<< dec(deviances[picks[1]] - deviances[picks[0]], 1) >>$, which is more than AIC charges but less than BIC does.<% endif %>
  - ask: Why not simply choose the model with the smallest $G^2$? Say what AIC and BIC each aim at, which tends to choose the smaller model, and why.
    open: {}
    answers:
      aims:
        rubric:
          - Adding terms never raises $G^2$, so fit must be weighed against the number of parameters.
          - AIC aims at the model that best predicts new data, and BIC at the true model, if it is among those compared.
          - BIC charges more for a parameter, so it tends to choose the smaller model.
    solution: |
      Adding terms never raises $G^2$, so the saturated model would always win, by fitting the noise as well as the structure. Both criteria weigh fit against complexity.
      AIC estimates how well a model would predict new data. BIC aims to identify the true model, and does so in large samples if that model is on the list. It charges
      $\ln n$ for a parameter, which exceeds AIC's 2 once $n \ge 8$, so its choice never has more parameters than AIC's.
  - ask: Which statement says all that the model $<< titles[offered[0]] >>$ assumes, and no more?
    open: Say in words what the model $<< titles[offered[0]] >>$ assumes.
    answers:
      meaning:
        options: '{number: described(number) + "." for number in sorted(offered)}'
    solution: |
      The model leaves out << listing(tex(list(model_terms(["XYZ"]) - model_terms(models[meaning])))) >>.
      <% if meaning == 7 %>Every two variables may be associated, so it implies no independence, but no association depends on the third variable.
      <% else %>Its mean count is therefore a product of one factor for each generator, which says that
      << independence_text(*independence(models[meaning]), {letter: story[letter] for letter in "XYZ"}) >>.<% endif %>

examples:
  - given:
      levels: '{"X": 2, "Y": 3, "Z": 5}'
      size: 312
      drops: '{"XY": 2, "XZ": 15, "YZ": 60, "XYZ": 6}'
      offered: [6, 3, 4, 7]
    expect:
      deviances: [83, 81, 68, 23, 66, 21, 8, 6, 0]
      free: [8, 10, 12, 16, 14, 18, 20, 22, 30]
      aic: [99, 101, 92, 55, 94, 57, 48, 50, 60]
      bic: [128.9, 138.4, 136.9, 114.9, 146.4, 124.4, 122.9, 132.3, 172.3]
      picks: [6, 3]
