title: Fixing and summing indices
style: concept
minutes: 10
topics: [three-way table, marginal table, partial table, notation]

sample:
  roles(size): shuffle(["free", pick("fixed", "summed"), *[pick("free", "fixed", "summed") for _ in range(size - 2)]])
  sizes: shuffle([2, 2, pick(2, 3)])
  # An index is "free", "+", or the level at which it is held.
  placed(kinds): '[integer(1, size) if kind == "fixed" else kind for kind, size in zip(shuffle(kinds), sizes)]'
given:
  pattern: roles(integer(3, 8))
  described: roles(integer(4, 8))
  counts: '[integer_table(sizes[1], sizes[2], 2, 30) for _ in range(sizes[0])]'
  two_way: placed(["free", "free", pick("fixed", "+")])
  one_way: placed(["free", "fixed", "+"])
require:
  - pattern != described
solve:
  having(kinds, wanted): '{place for place, kind in enumerate(kinds, 1) if kind == wanted}'
  free: having(pattern, "free")
  fixed: having(pattern, "fixed")
  summed: having(pattern, "summed")
  dimension: len(free)
  subscript(kinds): >-
    latex_of("n_{", join(["{+}" if kind == "summed" else join(["i_", place] if kind == "free" else ["(i_", place, ")"]) for place, kind in enumerate(kinds, 1)], ","), "}")
  variables(places): listing([latex_of("X_", place) for place in places])
  axes(indices, wanted): '[axis for axis, entry in enumerate(indices) if entry == wanted]'
  held(indices): '[axis for axis, entry in enumerate(indices) if entry not in ["free", "+"]]'
  over(indices): margin(counts, *axes(indices, "free"))
  at_level(indices, axis, level): margin(counts, axis, *axes(indices, "free"))[level - 1]
  extract(indices): over(indices) if len(held(indices)) == 0 else at_level(indices, held(indices)[0], indices[held(indices)[0]])
  plane: extract(two_way)
  line: extract(one_way)
  name(indices): >-
    latex_of("n_{", join([letter if entry == "free" else "{+}" if entry == "+" else join(["(", entry, ")"]) for entry, letter in zip(indices, "ijk")], ","), "}")
  action(indices): >-
    listing([*[text("keep only ", latex_of("XYZ"[axis], " = ", indices[axis])) for axis in held(indices)],
    *[text("add over the levels of ", tex("XYZ"[axis])) for axis in axes(indices, "+")]])

text: |
  A count has one index for each variable of its table. Smaller tables are named by changing the indices. A plain index is *free* to run over its
  levels, an index in brackets is *fixed* at one level, and a $+$ stands for an index that has been *summed* over.
parts:
  - ask: |
      The variables are $X_1, <% if len(pattern) == 3 %>X_2<% else %>\ldots<% endif %>, X_<< len(pattern) >>$. For the table
      $$<< subscript(pattern) >>$$
      <% if boxed %>list by number the variables that are free, and those that are fixed<% else %>say which variables are free, fixed and summed over<% endif %>.
      Give its dimension, which is 2 for a two-way table.
    answers:
      free:
        label: free
        marks: 0.5
        hint: numbers, or {} for none
        valid: len(free) > 0
        mistakes:
          - value: free | fixed
            when: len(fixed) > 0
            say: An index in brackets does not run over its levels.
      fixed:
        label: fixed
        marks: 0.5
        hint: numbers, or {} for none
        mistakes:
          - value: summed
            say: Fixing and summing have been exchanged.
      dimension:
        label: dimension
        mistakes:
          - value: len(free) + len(fixed)
            when: len(fixed) > 0
            say: A fixed index takes one value only, so it adds no dimension.
          - value: len(pattern)
            when: len(summed) > 0
            say: That is the dimension of the full table.
    solution: |
      The plain indices leave << variables(free) >> free. <% if len(fixed) > 0 %>Brackets fix << variables(fixed) >><% else %>Nothing is fixed<% endif %>, and
      <% if len(summed) > 0 %>the counts are summed over << variables(summed) >><% else %>nothing is summed over<% endif %>. Only a free index varies from
      cell to cell, so this is a << word(dimension) >>-way table.
    open: {}
  - ask: |
      Another table has the variables $X_1, \ldots, X_<< len(described) >>$. We
      << listing([text(verb, "each of " if count(described, kind) > 1 else "", variables(having(described, kind))) for kind, verb in
                  [["fixed", "look at just one level of "], ["summed", "pool all the levels of "]] if kind in described], "and we") >>.
      Name the table that results<% if boxed %>, by choosing what stands in each place $r = 1, \ldots, << len(described) >>$ of its subscript<% endif %>.
    answers:
      places:
        kind: list
        marks: 2
        options: {free: $i_r$, fixed: $(i_r)$, summed: $+$}
        value: described
        mistakes:
          - value: '[{"free": "free", "fixed": "summed", "summed": "fixed"}[kind] for kind in described]'
            say: Fixing and summing have been exchanged.
    solution: |
      Looking at one level fixes an index, and pooling the levels sums over it. Every other index stays free, so the table is $<< subscript(described) >>$.
    open: {}
  - ask: |
      Here are counts $n_{i,j,k}$ for $X$, $Y$ and $Z$, in that order. Write out the tables $<< name(two_way) >>$ and $<< name(one_way) >>$.
      In the first, let the earlier free index number the rows.
      << layered_table([tex("Z"), tex("X"), *[latex_of("Y = ", j) for j in seq(1, len(counts[0]))]], counts) >>
    answers:
      plane:
        label: $<< name(two_way) >>$
        kind: matrix
        marks: 2
        mistakes:
          - value: transpose(plane)
            say: Rows and columns have been exchanged.
          - value: over(two_way)
            when: len(held(two_way)) > 0
            say: The index in brackets has been summed over. It should be held at one level.
          - value: at_level(two_way, index(two_way, "+"), 1)
            when: len(held(two_way)) == 0
            say: That is one level only. A $+$ calls for a sum over all the levels.
      line:
        label: $<< name(one_way) >>$
        mistakes:
          - value: over(one_way)
            say: The index in brackets has been summed over. It should be held at one level.
    solution: |
      For the first table, << action(two_way) >>. Its rows are the levels of $<< "XYZ"[axes(two_way, "free")[0]] >>$ and its columns those of
      $<< "XYZ"[axes(two_way, "free")[1]] >>$. For the second, << action(one_way) >>, which leaves one count for each level of $<< "XYZ"[axes(one_way, "free")[0]] >>$.
      $$<< name(two_way) >> = << matrix(plane) >>, \qquad << name(one_way) >> = << point(line) >>.$$
    open: {}

examples:
  - given:
      pattern: '["free", "free", "summed", "fixed", "free", "fixed", "summed"]'
      described: '["fixed", "free", "summed", "fixed", "summed", "free", "summed", "free"]'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
      two_way: '["free", "free", "+"]'
      one_way: '[2, "free", "+"]'
    expect:
      free: '{1, 2, 5}'
      fixed: '{4, 6}'
      summed: '{3, 7}'
      dimension: 3
      places: [fixed, free, summed, fixed, summed, free, summed, free]
      plane: [[190, 341], [17, 73]]
      line: [17, 73]
  - given:
      pattern: '["fixed", "free", "free"]'
      described: '["fixed", "summed", "free", "fixed"]'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
      two_way: '[1, "free", "free"]'
      one_way: '["+", 2, "free"]'
    expect: {fixed: "{1}", summed: set(), dimension: 2, plane: "[[76, 114], [160, 181]]", line: "[185, 229]"}
  - given:
      pattern: '["fixed", "summed", "free", "fixed"]'
      described: '["fixed", "free", "free"]'
      counts: [[[76, 114], [160, 181]], [[6, 11], [25, 48]]]
      two_way: '["free", "+", "free"]'
      one_way: '["free", "+", 1]'
    expect: {free: "{3}", fixed: "{1, 4}", summed: "{2}", dimension: 1, plane: "[[236, 295], [31, 59]]", line: "[236, 31]"}
