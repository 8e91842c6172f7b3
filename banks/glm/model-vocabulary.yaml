title: The language of models
style: concept
minutes: 5
topics: [statistical models, link functions]

given:
  asked: shuffle(["model", "statistical", "variable", "random"])
  offered: >-
    {"fitted", *subset(["normal", "poisson", "line", "logistic", "waiting"], pick(2, 3)),
    *subset(["data", "estimator", "histogram", "test"], 2)}
  which: integer(0, 4)
  pieces: shuffle(["predictor", "link", "response", "distribution"])
  listed: shuffle(list(offered))
solve:
  names: '{"model": "model", "statistical": "statistical model", "variable": "variable", "random": "random variable"}'
  objects: |
    {"normal": "$Y_1, \dots, Y_n$ independent $N(\mu, \sigma^2)$, with $\mu$ real and $\sigma > 0$",
     "poisson": "$Y \sim \text{Poisson}(\lambda)$, with $\lambda > 0$",
     "line": "$Y_i$ independent $N(\alpha + \beta x_i, 1)$, with $\alpha$ and $\beta$ real",
     "logistic": "$Y \sim \text{Binomial}(20, p)$, with $0 < p < 1$",
     "waiting": "All continuous distributions for $Y$ that are symmetric about 0",
     "data": "The recorded values $y_1, \dots, y_n$ of $n$ independent measurements",
     "estimator": "The average $(Y_1 + \dots + Y_n)/n$, as an estimator of $\mu$",
     "histogram": "A histogram of 200 waiting times",
     "test": "The rule that rejects $\mu = 0$ when $\lvert z \rvert > 1.96$",
     "fitted": "The least-squares line $\hat y = 2.4 + 0.7x$, for $0 \le x \le 10$"}
  families: offered & {"normal", "poisson", "line", "logistic", "waiting"}
  glm: |
    [{"y": "the number of faults in a roll of cloth", "distribution": "\text{Poisson}", "link": "\ln u", "response": "e^u",
      "predictor": "\beta_0 + \beta_1 x"},
     {"y": "1 if a loan is repaid and 0 if not", "distribution": "\text{Bernoulli}", "link": "\ln(u/(1 - u))", "response": "1/(1 + e^{-u})",
      "predictor": "\beta_0 + \beta_1 x_1 + \beta_2 x_2"},
     {"y": "the size of an insurance claim", "distribution": "\text{gamma}", "link": "\ln u", "response": "e^u",
      "predictor": "\beta_0 + \beta_1 x + \beta_2 x^2"},
     {"y": "1 if an insect survives a spray and 0 if not", "distribution": "\text{Bernoulli}", "link": "\Phi^{-1}(u)", "response": "\Phi(u)",
      "predictor": "\beta_0 + \beta_1 x"},
     {"y": "the number of calls to a helpline in an hour", "distribution": "\text{Poisson}", "link": "\sqrt{u}", "response": "u^2",
      "predictor": "\beta_0 + \beta_1 x_1 + \beta_2 x_2"}][which]
  mean_formula: |
    [latex_of("\exp(", glm.predictor, ")"), latex_of("1/(1 + \exp(-(", glm.predictor, ")))"), latex_of("\exp(", glm.predictor, ")"),
     latex_of("\Phi(", glm.predictor, ")"), latex_of("(", glm.predictor, ")^2")][which]
  piece(id): tex(("u \mapsto " if id in {"link", "response"} else "") + glm[id])
  numerals: '["(i)", "(ii)", "(iii)", "(iv)"]'

parts:
  - answers:
      meanings:
        ask: |
          Match each term to the description that fits it best:
          << join([numeral + "&nbsp;" + names[id] for numeral, id in zip(numerals, asked)], ", ") >>.
        kind: list
        options:
          model: A simplified picture of some part of the world, built for a purpose
          statistical: A collection of probability distributions, each a candidate for the data
          variable: A symbol for any one element of a set, without saying which
          random: A quantity whose possible values have probabilities attached to them
          estimate: A number worked out from a sample as a guess at an unknown constant
        value: asked
    solution: |
      A *model* of any kind keeps the features of the world that matter for a purpose and drops the rest. A *statistical model* does so with a
      collection of distributions, one of which is taken to have produced the data. A *variable* stands for an unnamed element of a set, and
      it is a *random variable* once probabilities are attached to its values.<% if boxed %> The description left over is that of an estimate.<% endif %>
    open: |
      Define, in a sentence each: << listing([names[id] for id in asked]) >>.
  - answers:
      models:
        ask: Which of these are statistical models?
        options:
          normal: <% if "normal" in offered %><< objects.normal >><% endif %>
          poisson: <% if "poisson" in offered %><< objects.poisson >><% endif %>
          line: <% if "line" in offered %><< objects.line >><% endif %>
          logistic: <% if "logistic" in offered %><< objects.logistic >><% endif %>
          waiting: <% if "waiting" in offered %><< objects.waiting >><% endif %>
          fitted: << objects.fitted >>
          data: <% if "data" in offered %><< objects.data >><% endif %>
          estimator: <% if "estimator" in offered %><< objects.estimator >><% endif %>
          histogram: <% if "histogram" in offered %><< objects.histogram >><% endif %>
          test: <% if "test" in offered %><< objects.test >><% endif %>
        value: families
        mistakes:
          - value: families | {fitted}
            say: A fitted equation is one result of using a model. It names no distributions for the data.
    solution: |
      Ask whether the object lists distributions that the data might have. <% if boxed %>Here << word(len(families)) >> do.<% else %>Numbers
      << listing([n for n, id in enumerate(listed, 1) if id in families]) >> do, so they are statistical models.<% endif %><% if "waiting" in offered %> The symmetric distributions count,
      although no finite list of parameters describes them.<% endif %>

      The least-squares line is a single fitted equation and says nothing of how $Y$ varies about it. The other two are data, or things done with data.
    open: |
      Which of these are statistical models, and why?

      <% for number, id in enumerate(listed, 1) %>
      << join([number]) >>. << objects[id] >>
      <% endfor %>
  - ask: |
      In a generalised linear model, $Y$ is << glm.y >>. It is modelled as $<< glm.distribution >>$ with mean $\mu = << mean_formula >>$<% if which == 3 %>, where
      $\Phi$ is the standard normal distribution function<% elif which == 4 %>, where the bracket is positive<% endif %>.
    answers:
      components:
        ask: |
          Name each piece:
          << join([text(numeral, "&nbsp;", piece(id)) for numeral, id in zip(numerals, pieces)], ", ") >>.
        kind: list
        marks: 2
        options:
          predictor: The linear predictor
          link: The link function
          response: The response function
          distribution: The distribution of the response
          variance: The variance function
        value: pieces
        mistakes:
          - value: '[response if id == link else link if id == response else id for id in pieces]'
            say: Two functions are exchanged. Check which one starts from the mean and which one ends at it.
    solution: |
      The distribution of the response is $<< glm.distribution >>$. The linear predictor is $\eta = << glm.predictor >>$, which is linear in the
      coefficients. The response function, << piece("response") >>, turns $\eta$ into $\mu$. The link is its inverse, << piece("link") >>, which turns
      $\mu$ into $\eta$.
    open:
      then: |
        State its linear predictor, its response function and its link function.

examples:
  - given:
      asked: '["model", "statistical", "variable", "random"]'
      offered: '{"fitted", "normal", "poisson", "data", "estimator"}'
      listed: '["data", "normal", "fitted", "estimator", "poisson"]'
      which: 0
      pieces: '["predictor", "link", "response", "distribution"]'
    expect:
      meanings: [model, statistical, variable, random]
      models: '{normal, poisson}'
      components: [predictor, link, response, distribution]
