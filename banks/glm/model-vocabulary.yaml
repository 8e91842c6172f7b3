title: The language of models
style: concept
minutes: 3
topics: [statistical models, link functions]

given:
  asked: shuffle(["model", "statistical", "variable", "random"])
  offered: >-
    {"fitted", *subset(["normal", "poisson", "line", "logistic", "waiting"], pick(2, 3)),
    *subset(["data", "estimator", "histogram", "test"], 2)}
  which: integer(0, 4)
  pieces: shuffle(["predictor", "link", "response", "distribution"])
solve:
  names: '{"model": "model", "statistical": "statistical model", "variable": "variable", "random": "random variable"}'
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
      it is a *random variable* once probabilities are attached to its values. The description left over is that of an estimate.
  - answers:
      models:
        ask: Which of these are statistical models?
        options:
          normal: <% if "normal" in offered %>$Y_1, \dots, Y_n$ independent $N(\mu, \sigma^2)$, with $\mu$ real and $\sigma > 0$<% endif %>
          poisson: <% if "poisson" in offered %>$Y \sim \text{Poisson}(\lambda)$, with $\lambda > 0$<% endif %>
          line: <% if "line" in offered %>$Y_i$ independent $N(\alpha + \beta x_i, 1)$, with $\alpha$ and $\beta$ real<% endif %>
          logistic: <% if "logistic" in offered %>$Y \sim \text{Binomial}(20, p)$, with $0 < p < 1$<% endif %>
          waiting: <% if "waiting" in offered %>All continuous distributions for $Y$ that are symmetric about 0<% endif %>
          fitted: The least-squares line $\hat y = 2.4 + 0.7x$, for $0 \le x \le 10$
          data: <% if "data" in offered %>The recorded values $y_1, \dots, y_n$ of $n$ independent measurements<% endif %>
          estimator: <% if "estimator" in offered %>The average $(Y_1 + \dots + Y_n)/n$, as an estimator of $\mu$<% endif %>
          histogram: <% if "histogram" in offered %>A histogram of 200 waiting times<% endif %>
          test: <% if "test" in offered %>The rule that rejects $\mu = 0$ when $\lvert z \rvert > 1.96$<% endif %>
        value: families
        mistakes:
          - value: families | {fitted}
            say: A fitted equation is one result of using a model. It names no distributions for the data.
    solution: |
      Ask whether the object lists distributions that the data might have. Here << word(len(families)) >> do.<% if "waiting" in offered %> The symmetric distributions count,
      although no finite list of parameters describes them.<% endif %>

      The least-squares line is a single fitted equation and says nothing of how $Y$ varies about it. The other two are data, or things done with data.
  - answers:
      components:
        ask: |
          In a generalised linear model, $Y$ is << glm.y >>. It is modelled as $<< glm.distribution >>$ with mean $\mu = << mean_formula >>$<% if which == 3 %>, where
          $\Phi$ is the standard normal distribution function<% elif which == 4 %>, where the bracket is positive<% endif %>. Name each piece:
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

examples:
  - given:
      asked: '["model", "statistical", "variable", "random"]'
      offered: '{"fitted", "normal", "poisson", "data", "estimator"}'
      which: 0
      pieces: '["predictor", "link", "response", "distribution"]'
    expect:
      meanings: [model, statistical, variable, random]
      models: '{normal, poisson}'
      components: [predictor, link, response, distribution]
