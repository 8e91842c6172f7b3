title: Counting free parameters
style: computation
minutes: 12
topics: [log-linear model, constraints, degrees of freedom]

stories:
  - {units: Insurance claims, W: region, X: type of policy, Y: cause, Z: age band}
  - {units: Faulty circuit boards, W: factory, X: supplier, Y: kind of fault, Z: shift}
  - {units: Bird sightings, W: observer, X: habitat, Y: species, Z: time of day}
  - {units: Rail journeys, W: route, X: type of ticket, Y: purpose, Z: place of purchase}
sample:
  outline: >-
    pick(["ab", "c"], ["ab", "ac"], ["ab", "ac"], ["ab", "ac", "bc"], ["ab", "cd"], ["ab", "bc", "d"], ["ab", "bc", "cd"], ["ab", "ac", "ad"], ["abc", "cd"])
  places: model_variables(outline)
  variables: '"WXYZ"[-len(places):]'
given:
  model: relabel(outline, places, shuffle(variables))
  levels: '{letter: integer(2, 5) for letter in variables}'
  focus: pick([term for term in model if len(term) == 2])
  reference: pick("first", "last")
require:
  - 5 <= height + width <= 7 and cells <= 200
solve:
  letters: list(model_variables(model))
  height: levels[focus[0]]
  width: levels[focus[1]]
  cells: product([levels[letter] for letter in letters])
  all_terms: model_terms(model)
  cross(row, column): '{(i, j) for i in seq(1, height) for j in seq(1, width) if i == row or j == column}'
  corner: (1, 1) if reference == "first" else (height, width)
  zeroed: cross(*corner)
  independent: height + width - 1
  counts: '[term_parameters(term, levels) for term in all_terms]'
  entries(term): product([levels[letter] for letter in term])
  free: 1 + sum(counts)
  df: cells - free
  focal: latex_of("\lambda^{", focus, "}_{ij}")

text: |
  << story.units >> are classified by << listing([text(story[letter], " (", tex(letter), ", ", levels[letter], " levels)") for letter in letters]) >>.
  The counts are independent Poisson variables, and follow the hierarchical log-linear model $<< model_name(model) >>$.
parts:
  - ask: List all the model's terms except the constant. Name a term by its letters, as in AB for $\lambda^{AB}$.
    open: List all the model's terms.
    answers:
      all_terms:
        label: terms
        names: letters
        valid: model <= all_terms
        mistakes:
          - value: model
            say: Those are only the generators. Hierarchy brings in every term that lies inside one.
    solution: Each generator brings in every term made from some of its letters, which gives << listing(tex(list(all_terms))) >>, besides the constant.
  - ask: In $<< focal >>$, the index $i$ is the level of $<< focus[0] >>$ and $j$ is the level of $<< focus[1] >>$, both counted from 1.
    open: >-
      Which of the $<< focal >>$ are 0 under corner-point constraints, with the << reference >> levels as reference? How many linearly independent equations
      do sum-to-zero constraints put on them instead?
    answers:
      zeroed:
        ask: Corner-point constraints take the << reference >> level of each variable as its reference. For which pairs $(i, j)$ do they set $<< focal >>$ to 0?
        label: pairs
        hint: each typed as (i, j), in any order
        mistakes:
          - value: '{corner}'
            say: A parameter is set to 0 when either of its indices is at the reference level, not only when both are.
          - value: cross(height, width) if reference == "first" else cross(1, 1)
            say: Those use the wrong end of each variable as its reference.
      independent:
        ask: How many linearly independent equations do sum-to-zero constraints put on the $<< focal >>$ instead?
        label: equations
        mistakes:
          - value: height + width
            say: That counts every equation, but they are not all independent. Add up each family of them.
    solution: |
      Think of the $<< focal >>$ as a $<< height >> \times << width >>$ array. Corner-point constraints set its << reference >> row and its << reference >> column to 0,
      which is the << word(independent) >> pairs << list(zeroed) >>.

      Sum-to-zero constraints make each of the << word(height) >> rows and << word(width) >> columns add up to 0. The rows' equations and the columns' equations both add up to the
      statement that the whole array sums to 0, so one is redundant and $<< height >> + << width >> - 1 = << independent >>$ are independent. Either kind of constraint leaves the same number of free parameters.
  - ask: How many free parameters has each term in (a)? Take the main effects first, then the interactions from smallest to largest, in alphabetical order within each size.
    open: Find the number of free parameters in each term.
    answers:
      counts:
        label: numbers
        marks: 2
        hint: one number for each term, in order
        valid: is_whole(counts) and min(counts) > 0 and sum(counts) < cells
        mistakes:
          - value: '[entries(term) for term in all_terms]'
            say: Those count every parameter, including the ones that the constraints determine.
          - value: '[entries(term) - (1 if len(term) == 1 else 0) for term in all_terms]'
            say: The interactions are constrained too.
          - value: '[entries(term) - 1 for term in all_terms]'
            say: An interaction loses a whole level of each of its variables, not just one parameter.
    solution: |
      The constraints remove one level from each variable in a term, so multiply the numbers of levels after taking 1 from each.
      << table([[latex_of(join([levels[letter] - 1 for letter in term], " \times "), " = ", number) if len(term) > 1 else number for term, number in zip(all_terms, counts)]],
               tex(list(all_terms))) >>
  - ask: From (c), find the total number of free parameters in the model, and its residual degrees of freedom.
    open: Find the total number of free parameters and the residual degrees of freedom. How would each change if the total count were fixed in advance?
    answers:
      free:
        label: parameters
        valid: is_whole(free) and 0 < free < cells
        mistakes:
          - value: sum(counts)
            say: Under Poisson sampling the constant is a free parameter too.
      df:
        label: df
        mistakes:
          - value: df - 1
            say: The constant is already among the parameters, so do not subtract another 1 for the total.
      fixed_total:
        ask: What would change if the total count had been fixed in advance?
        options:
          same_df: One free parameter fewer, and the same residual df
          more_df: One free parameter fewer, and one more residual df
          fewer_df: The same free parameters, and one residual df fewer
          nothing: The same free parameters, and the same residual df
        value: same_df
    solution: |
      With the constant there are $<< terms([1, *counts]) >> = << free >>$ free parameters. The table has
      $<< join([levels[letter] for letter in letters], " \times ") >> = << cells >>$ cells, so the residual df are $<< cells >> - << free >> = << df >>$.

      A fixed total determines the constant from the other parameters, leaving << free - 1 >>. It also leaves only << cells - 1 >> counts free to vary, so the difference is still << df >>.

examples:
  - given:
      model: '{"XY", "XZ"}'
      levels: '{"X": 2, "Y": 2, "Z": 2}'
      focus: '"XY"'
      reference: '"last"'
    expect:
      all_terms: '{"X", "Y", "Z", "XY", "XZ"}'
      zeroed: '{(1, 2), (2, 1), (2, 2)}'
      independent: 3
      counts: [1, 1, 1, 1, 1]
      free: 6
      df: 2
