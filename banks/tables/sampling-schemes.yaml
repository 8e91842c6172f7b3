title: How the table was sampled
style: concept
minutes: 7
topics: [sampling schemes, multinomial distribution]

stories:
  - units: ticket sales
    first: Weekday
    second: Weekend
    c1: Card
    c2: Cash
    c3: Phone
    poisson: For one week, every ticket sold at a kiosk is classified by the kind of day and the way it was paid for.
    multinomial: An auditor draws 300 of last year's ticket sales at random, and classifies each by the kind of day and the way it was paid for.
    product: An auditor draws 120 weekday sales and 80 weekend sales at random, and notes how each was paid for.
    hypergeometric: A clerk is handed 10 genuine and 6 forged tickets, and must reject exactly 6. Each is classified by what it is and by the clerk's decision.
  - units: birds
    first: Adult
    second: Juvenile
    c1: Reeds
    c2: Scrub
    c3: Meadow
    poisson: Nets are left open from dawn until noon, and every bird caught is classified by age and habitat.
    multinomial: Nets are left open until 150 birds have been caught, and each is classified by age and habitat.
    product: Ringers go on until they have records of 60 adults and 40 juveniles, and note the habitat of each.
    hypergeometric: Of 9 adults and 11 juveniles in an aviary, the first 8 to reach a new feeder are called bold and the rest shy. The birds are classified by age and boldness.
  - units: customers
    first: Member
    second: Visitor
    c1: Tea
    c2: Coffee
    c3: Juice
    poisson: A museum café classifies everyone who buys a drink one Saturday by membership and by drink.
    multinomial: A museum café classifies its next 250 customers by membership and by drink.
    product: A museum café picks 70 tea drinkers and 70 coffee drinkers at random, and asks each whether they are a member.
    hypergeometric: A taster is given 5 decaffeinated and 7 ordinary coffees, and must name exactly 5 as decaffeinated. Each cup is classified by what it is and by what it was called.
sample:
  size: pick(2, 3, 3)
  d: integer(size + 1, 6)
  other: integer(size + 1, 6)
given:
  schemes: subset(["poisson", "multinomial", "product", "hypergeometric"], 2)
  p: split(d, size)/d
  q: split(other, size)/other
  n1: d^2*integer(ceil(20/d^2), floor(150/d^2))
  n2: other*integer(5, 15)
require:
  - p != q and n1 != n2
solve:
  multinomial_covariance(n, shares): n*(diag(shares) - outer(shares, shares))
  means: n1*p
  covariance: diag(means) - outer(means, p)
  joint: p*n1/(n1 + n2)
  fixed: >-
    {"poisson": "no total is fixed in advance, so the cells are independent Poisson counts",
    "multinomial": "only the grand total is fixed, so the whole table is one multinomial sample",
    "product": "the size of each group is fixed but the other margin is free, so each group is its own multinomial sample: product multinomial",
    "hypergeometric": "both margins are known before the data are seen, so the sampling is hypergeometric"}

parts:
  - ask: |
      Name the sampling scheme that best describes each study<% if boxed %>, in order<% else %>, and say why<% endif %>.

      1. << story[schemes[0]] >>
      2. << story[schemes[1]] >>
    answers:
      names:
        kind: list
        marks: 2
        options: {poisson: Poisson, multinomial: Multinomial, product: Product multinomial, hypergeometric: Hypergeometric}
        value: schemes
    open: {}
    solution: |
      Ask which totals the design fixes. In the first study << fixed[schemes[0]] >>. In the second << fixed[schemes[1]] >>.
  - ask: |
      Another study takes separate random samples of << story.units >> from two large groups. The sample sizes are chosen in advance, and the
      probabilities of the categories within each group are:
      << table([[*p, n1], [*q, n2]], [*[story.c1, story.c2, story.c3][:len(p)], "Sample size"], [story.first, story.second]) >>
      Find the mean vector and the covariance matrix of the << word(len(p)) >> counts in the first row.
    answers:
      means:
        label: means
        valid: between(means, 0, oo)
        mistakes:
          - value: (n1 + n2)*p
            say: That shares out the grand total. These counts come from the first sample alone.
          - value: n1*joint
            say: That uses joint probabilities. Within a row of fixed size, the probabilities are the conditional ones.
      covariance:
        label: covariance
        kind: matrix
        marks: 3
        mistakes:
          - value: diag(n1*p*(1 - p))
            say: The counts in a row add up to a fixed total, so they cannot be uncorrelated.
          - value: multinomial_covariance(n1 + n2, joint)
            say: That treats the whole table as one sample, with joint probabilities. Here the row's own total is fixed.
          - value: multinomial_covariance(n1 + n2, p)
            say: That uses the grand total. These counts come from the first sample alone.
          - value: abs(multinomial_covariance(n1, p))
            say: Check the signs. When one count in the row is high, what must the others do?
    open: {}
    solution: |
      The row is multinomial with $n = << n1 >>$ trials and probabilities $\mathbf{p} = << point(p) >>$, so its mean is $n\mathbf{p} = << point(means) >>$.
      A count has variance $np_j(1 - p_j)$, and two counts have covariance $-np_jp_k$, which is negative because they compete for a fixed total. For
      example, $<< n1 >> \times << p[0] >> \times << 1 - p[0] >> = << covariance[0][0] >>$ and
      $-<< n1 >> \times << p[0] >> \times << p[1] >> = << covariance[0][1] >>$. Altogether
      $$n\bigl(\operatorname{diag}(\mathbf{p}) - \mathbf{p}\mathbf{p}^T\bigr) = << matrix(covariance) >>.$$
      As a check, each row of this matrix adds up to 0.
  - ask: For the study in (b), find the covariance of the two counts in the first column.
    answers:
      across:
        label: covariance
        value: 0
        mistakes:
          - value: -n1*p[0]*n2*q[0]/(n1 + n2)
            say: That would hold if only the grand total were fixed. Ask whether one row's sample can affect the other's.
    open:
      then: Give a reason.
    solution: |
      The two rows are independent samples, so any count in one has covariance 0 with any count in the other. Had only the grand total
      been fixed, all the cells would compete for it and this covariance would be negative.

examples:
  - given:
      schemes: '["product", "poisson"]'
      p: [1/2, 1/3, 1/6]
      q: [1/4, 1/4, 1/2]
      n1: 36
      n2: 48
    expect:
      means: [18, 12, 6]
      covariance: [[9, -6, -3], [-6, 8, -2], [-3, -2, 5]]
      across: 0
