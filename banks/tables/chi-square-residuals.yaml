title: Pearson's test and its residuals
style: computation
minutes: 11
topics: [chi-square test, independence, residuals]

stories:
  - {data: A survey classifies a random sample of adults by where they live and their main source of news,
     r1: City, r2: Town, r3: Village, c1: Radio, c2: Online, c3: Television, c4: Print}
  - {data: A factory classifies a random sample of rejected tiles by kiln and by fault,
     r1: North kiln, r2: South kiln, r3: East kiln, c1: Crack, c2: Warp, c3: Blister, c4: Stain}
  - {data: A college classifies a random sample of its students by faculty and by how they travel,
     r1: Arts, r2: Science, r3: Law, c1: Walk, c2: Bus, c3: Cycle, c4: Car}
  - {data: An ecologist classifies a random sample of nests by species and by tree,
     r1: Thrush, r2: Finch, r3: Dove, c1: Oak, c2: Holly, c3: Birch, c4: Yew}
sample:
  size: pick((2, 3), (2, 4), (3, 3), (3, 3), (3, 4))
  base: pick(5, 6, 8, 10)*outer(integers(size[0], 1, 3), integers(size[1], 1, 3))
  reach: pick(4, 6, 8)
  # The shifts add up to 0 in every row and column, so `base` remains the table of expected counts.
  shifts: '[[*row, -sum(row)] for row in integer_table(size[0] - 1, size[1] - 1, -reach, reach)]'
  keep_quiet: integer(1, 3) == 1
given:
  counts: base + [*shifts, -sum(shifts)]
  named: sorted(subset([(i, j) for i in seq(1, size[0]) for j in seq(1, size[1])], 2))
require:
  - min(counts) > 0 and named[0][1] != named[1][1]
  - all(counts[i - 1][j - 1] != base[i - 1][j - 1] for i, j in named)
  - x2 > 1 and abs(x2/chi2_point(df) - 1) >= 0.05
  - keep_quiet or max(squares) > 4
  - not any(1.9^2 < square < 2.1^2 for square in flatten(squares))
  - steady([x2, residuals], 0.0003, 2)
solve:
  rows: margin(counts, 0)
  columns: margin(counts, 1)
  n: total(counts)
  fitted: expected(counts)
  x2: pearson(counts, fitted)
  df: (len(rows) - 1)*(len(columns) - 1)
  variances: fitted*outer(1 - rows/n, 1 - columns/n)
  gaps: counts - fitted
  squares: gaps^2/variances
  at_named(t): '[t[i - 1][j - 1] for i, j in named]'
  residuals: at_named(gaps)/sqrt(at_named(variances))
  beyond(side, scale): >-
    {(i + 1, j + 1) for i in range(len(rows)) for j in range(len(columns))
    if side*gaps[i][j] > 0 and gaps[i][j]^2 > 4*scale[i][j]}
  # The two named cells are sorted by the residuals already found for them.
  flagged(side): (beyond(side, variances) - set(named)) | {cell for cell, r in zip(named, residuals) if side*r > 2}
  excess: flagged(1)
  deficit: flagged(-1)
  stub: '[story.r1, story.r2, story.r3][:len(rows)]'
  head: '[story.c1, story.c2, story.c3, story.c4][:len(columns)]'
  described(cells): listing([text(point(i, j), " (", stub[i - 1], ", ", head[j - 1], ")") for i, j in cells])

text: |
  << story.data >>. Cell $(i, j)$ is in row $i$ and column $j$.
  << table(with_totals(counts), [*head, "Total"], [*stub, "Total"]) >>
parts:
  - ask: Find the expected counts under independence.
    answers:
      fitted:
        label: expected counts
        kind: matrix
        marks: 3
        dp: 2
        valid: between(fitted, 0, oo)
    open: Find the expected counts under independence<% if not is_whole(fitted) %>, to 2 decimal places<% endif %>.
    solution: |
      Under independence a cell's probability is its row's times its column's, so $E_{ij} = n_{i+}n_{+j}/n$. For example,
      $E_{11} = << rows[0] >> \times << columns[0] >>/<< n >> << approx(fitted[0][0], 2) >>$.
      << table(fitted if is_whole(fitted) else dec(fitted, 2), head, stub) >>
  - ask: |
      From (a), find Pearson's $X^2$<% if not boxed %>, to 2 decimal places,<% endif %> and its degrees of freedom, and test independence at the 5% level. The upper 5% points of $\chi^2$ are:
      << table([dec(chi2_point(seq(1, 8)), 3)], ["df", *seq(1, 8)], ["point"]) >>
    answers:
      x2:
        label: $X^2$
        marks: 3
        dp: 2
        valid: x2 > 0
        mistakes:
          - value: pearson(fitted, counts)
            say: Each squared difference is divided by the expected count, not the observed one.
      df:
        label: df
        valid: is_whole(df) and between(df, 0, 13)
        mistakes:
          - value: len(rows)*len(columns) - 1
            say: That would hold if the cell probabilities were known. Take off the marginal probabilities that were estimated.
      verdict:
        options: {reject: Reject independence., retain: Do not reject independence.}
        value: reject if x2 > chi2_point(df) else retain
    open: {}
    solution: |
      The cells' contributions $(n_{ij} - E_{ij})^2/E_{ij}$ are:
      << table(dec(gaps^2/fitted, 3), head, stub) >>
      They add up to $X^2 << approx(x2, 2) >>$, on $(<< len(rows) >> - 1)(<< len(columns) >> - 1) = << df >>$ degrees of freedom. This is
      <% if verdict == "reject" %>above << dec(chi2_point(df), 3) >>, so we reject independence.
      <% else %>below << dec(chi2_point(df), 3) >>, so we do not reject independence. That does not prove that it holds.<% endif %>
  - ask: From (a), find the adjusted (standardised) residuals of cells $<< point(named[0]) >>$ and $<< point(named[1]) >>$, <% if boxed %>in that order<% else %>to 2 decimal places<% endif %>.
    answers:
      residuals:
        label: residuals
        marks: 3
        valid: between(residuals, -oo, oo)
        dp: 2
        mistakes:
          - value: at_named(gaps)/sqrt(at_named(fitted))
            say: Those are Pearson residuals, whose variance is below 1. The adjustment also uses the row's and the column's share of the total.
          - value: -residuals
            say: The signs are reversed. A residual is observed minus expected.
    open: {}
    solution: |
      Divide each difference by its estimated standard error, $\sqrt{E_{ij}(1 - n_{i+}/n)(1 - n_{+j}/n)}$:
      <% for cell, residual, count, mean in zip(named, residuals, at_named(counts), at_named(fitted)) %>
      $$r_{<< cell[0] >>,<< cell[1] >>} = \frac{<< count >> - << mean if is_whole(mean) else dec(mean, 3) >>}
      {\sqrt{<< mean if is_whole(mean) else dec(mean, 3) >>\,(1 - << rows[cell[0] - 1] >>/<< n >>)(1 - << columns[cell[1] - 1] >>/<< n >>)}} << approx(residual, 2) >>.$$
      <% endfor %>
  - ask: Continuing (c) over the whole table, list the cells whose adjusted residual is above 2, and those in which it is below −2.
    answers:
      excess:
        label: above 2
        marks: 2
        hint: cells as (row, column), or {} for none
        mistakes:
          - value: beyond(1, fitted)
            when: set() != beyond(1, fitted) != excess
            say: Those are the cells that the Pearson residuals pick out. Use the adjusted residuals.
      deficit:
        label: below −2
        marks: 2
        hint: cells as (row, column), or {} for none
        mistakes:
          - value: beyond(-1, fitted)
            when: set() != beyond(-1, fitted) != deficit
            say: Those are the cells that the Pearson residuals pick out. Use the adjusted residuals.
    open: Continuing (c), find every cell whose adjusted residual lies beyond $\pm 2$, and say in which direction it departs from independence.
    solution: |
      Under independence each adjusted residual is roughly standard normal.
      << table(dec(adjusted_residuals(counts), 2), head, stub) >>
      <% if len(excess) + len(deficit) == 0 %>
      None lies beyond $\pm 2$, so no single cell stands out.
      <% else %>
      <% if len(excess) > 0 %>The residual is above 2, with more cases than independence predicts, in << described(excess) >>.<% else %>No residual is above 2.<% endif %>
      <% if len(deficit) > 0 %>The residual is below −2, with fewer cases than predicted, in << described(deficit) >>.<% else %>No residual is below −2.<% endif %>
      <% endif %>
      <% if verdict == "retain" and max(squares) > 4 %>As the overall test did not reject, this is weak evidence: among several residuals, one can easily pass ±2 by chance.<% endif %>

examples:
  - given:
      counts: [[21, 159, 110], [53, 372, 221], [94, 249, 83]]
      named: '[(1, 1), (3, 3)]'
    expect:
      fitted: [[35.771, 166.079, 88.150], [79.683, 369.956, 196.361], [52.546, 243.965, 129.489]]
      x2: 73.352
      df: 4
      verdict: reject
      residuals: [-2.973, -5.907]
      excess: '{(1, 3), (2, 3), (3, 1)}'
      deficit: '{(1, 1), (2, 1), (3, 3)}'
