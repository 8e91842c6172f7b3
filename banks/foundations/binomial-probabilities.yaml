title: Binomial probabilities
minutes: 8
topics: [binomial distribution]

stories:
  - {trials: seeds, event: fails to germinate, events: fail to germinate}
  - {trials: calls to a helpline, event: is put on hold, events: are put on hold}
  - {trials: visitors to a shop, event: buys something, events: buy something}
given:
  n: integer(8, 20)
  p: integer(10, 40, 5)/100
  k: integer(2, 4)
  sure: pick(0.9, 0.95, 0.98, 0.99)
require:                      # terms or table entries of four places give the same three
  - between(at_least, 0.05, 0.97) and steady(exactly, 0.0001, 3) and steady(at_least, k*0.00005, 3)
  - steady(bound + 1/2, 0.03, 0)
solve:
  centre: n*p
  spread: sqrt(centre*(1 - p))
  exactly: dbinom(k, n, p)
  at_least: pbinom(k - 1, n, p, lower_tail=false)
  bound: ln(1 - sure)/ln(1 - p)
  needed: ceil(bound)

text: Each of << n >> << story.trials >> << story.event >> with probability << dec(p) >>, independently of the others. Let $X$ be the number that << story.events >>.
parts:
  - ask: Find the mean and standard deviation of $X$.
    answers:
      centre: {label: mean, valid: 'between(centre, 0, n)'}
      spread: {label: SD, labels: [standard deviation], dp: 2, mistakes: {spread^2: That is the variance.}}
    open: {then: Round to 2 decimal places.}
    solution: $X$ is binomial, so its mean is $np = << dec(centre) >>$ and its standard deviation is $\sqrt{np(1 - p)} << approx(spread, 2) >>$.
  - ask: Find $P(X = << k >>)$ and $P(X \ge << k >>)$. Keep at least four decimal places in each term.
    answers:
      exactly: {label: $P(X = << k >>)$, dp: 3, mistakes: {'exactly/C(n, k)': That is the chance of one order. Count the orders.}}
      at_least: {label: $P(X \ge << k >>)$, dp: 3, mistakes: {'1 - pbinom(k, n, p)': That leaves out $X = << k >>$.}}
    solution: |
      $P(X = << k >>) = \binom{<< n >>}{<< k >>} \times << dec(p) >>^{<< k >>} \times << dec(1 - p) >>^{<< n - k >>} << approx(exactly, 3) >>$.
      The terms for 0 to << k - 1 >> add up to << dec(1 - at_least, 4) >>, so $P(X \ge << k >>) = 1 - P(X \le << k - 1 >>) << approx(at_least, 3) >>$.
  - ask: What is the smallest number of << story.trials >> that gives a probability of at least << dec(sure) >> that one or more << story.events >>?
    answers:
      needed: {marks: 2, mistakes: {needed - 1: That falls just short. Round up.}}
    solution: |
      With $m$ of them we need $1 - << dec(1 - p) >>^m \ge << dec(sure) >>$, so $m \ge \ln << dec(1 - sure) >>/\ln << dec(1 - p) >> << approx(bound, 2) >>$.
      The least such whole number is << needed >>.

examples:
  - given: {n: 10, p: 0.2, k: 3, sure: 0.95}
    expect: {centre: 2, spread: 1.26, exactly: 0.201, at_least: 0.322, needed: 14}
