title: Reading independence from generators
style: concept
minutes: 6
topics: [log-linear model, generators, conditional independence, interaction graph]

sample:
  # With the letters placed round a circle in order, no two edges of these graphs cross.
  connected: >-
    pick(["ab", "bc", "cd"], ["ab", "bc", "cd", "de"], ["ab", "ac", "ad"], ["ab", "ac", "ad", "de"], ["abc", "cd", "de"], ["ab", "bcd", "de"],
    ["ab", "bcd", "de", "ef"], ["ab", "bc", "bd", "cd", "de"], ["abc", "acd", "de"], ["ab", "bc", "cd", "ad", "de"])
  divided: >-
    pick(["ab", "bc", "d"], ["ab", "bc", "de"], ["ab", "bc", "cd", "e"], ["ab", "ac", "ad", "ef"], ["abc", "cd", "e"], ["abc", "cd", "ef"],
    ["ab", "bcd", "de", "f"], ["ab", "bc", "de", "ef"])
  outline: pick(connected, divided, divided)
  places: model_variables(outline)
  order: shuffle("UVWXYZ"[-len(places):])
  drawn: relabel(outline, places, order)
  apart: '{join(pair) for pair in combinations(sorted(order), 2)} - model_terms(drawn)'
  linked: pick([pair for pair in apart if not separated(drawn, pair)])
  claim(letters, size): '[sorted(letters[:2]), join(sorted(letters[2:2 + size]))]'
  candidates: '[c for c in {claim(shuffle(order), pick(1, 1, 2)) for _ in range(20)} if join(c[0]) != linked]'
  true_ones: '{c for c in candidates if separated(drawn, *c)}'
  number_true: integer(1, 3)
given:
  model: drawn
  ring: order
  claims: 'shuffle([*subset(true_ones, number_true), *subset(set(candidates) - true_ones, 5 - number_true)])'
  pair: pick(apart - {linked})
  ends: linked
solve:
  letters: list(model_variables(model))
  all_terms: model_terms(model)
  edges: '[term for term in model_terms(model) if len(term) == 2]'
  implied: '{number for number, claim in enumerate(claims) if separated(model, *claim)}'
  marginal: separated(model, pair)
  cuts: minimal_separators(model, ends)
  others: set(letters) - set(ends)
  idle: '[letter for letter in others if len([edge for edge in edges if letter in edge]) <= 1]'
  braces(term): latex_of("\{", join(term, ", "), "\}")
  spots: '{letter: round([sin(2*pi*k/len(ring)), cos(2*pi*k/len(ring))], 3) for k, letter in enumerate(ring)}'

text: |
  A table that classifies cases by << listing(tex(letters)) >> follows the hierarchical log-linear model $<< model_name(model) >>$.
  <% if boxed %>It will help to draw the graph that joins two variables whenever they share a generator.<% endif %>
parts:
  - ask: List all the model's terms except the constant. Name a term by its letters, as in AB for $\lambda^{AB}$.
    open: List all the model's terms, and draw its interaction graph.
    answers:
      all_terms:
        label: terms
        marks: 2
        names: letters
        mistakes:
          - value: model | set(letters)
            when: any(len(term) == 3 for term in model)
            say: A three-factor generator also brings in the two-factor terms inside it.
          - value: model
            say: Those are only the generators. Hierarchy brings in every term that lies inside one.
    solution: |
      Each generator brings in every term made from some of its letters. That gives the << word(len(letters)) >> main effects and the interactions
      << listing(tex([term for term in all_terms if len(term) > 1])) >>, or << len(all_terms) + 1 >> terms with the constant. The two-factor terms are the edges of the graph.
    solution_figure:
      describe: The interaction graph, with the edges << listing(edges) >>.
      axes: false
      width: 3.6
      height: 3.6
      x: {range: "[-1.5, 1.5]"}
      y: {range: "[-1.5, 1.5]"}
      draw:
        - line: '[[spots[edge[0]], spots[edge[1]]] for edge in edges]'
        - points: '[spots[letter] for letter in ring]'
        - at: '[1.3*spots[letter] for letter in ring]'
          labels: tex(ring)
          side: centre
  - ask: Which of these statements does the model imply?
    open:
      ask: |
        Which of these statements does the model imply? Give reasons.

        <% for claim in claims %>
        - << independence_text(*claim) >>.
        <% endfor %>
    answers:
      implied:
        marks: 3
        options: '{number: independence_text(*claim) for number, claim in enumerate(claims)}'
    solution: |
      Two variables must be independent given some others exactly when removing those others from the graph leaves no path between the two.
      << table([[independence_text(*claim), listing([braces(piece) for piece in graph_components(model, claim[1])]), "yes" if number in implied else "no"]
                for number, claim in enumerate(claims)], ["statement", "connected pieces left", "implied"]) >>
  - ask: The table is summed over all the variables except $<< pair[0] >>$ and $<< pair[1] >>$. Must these two be independent in the table that results?
    open:
      then: Explain.
    answers:
      marginal:
        options: {yes: "Yes", no: "No"}
        mistakes:
          - value: yes
            say: Sharing no term makes two variables independent given all the others. Summing over a variable that links them can make them dependent.
          - value: no
            say: Look for a path between the two variables in the graph.
    solution: |
      <% if marginal %>
      Yes. No path joins $<< pair[0] >>$ to $<< pair[1] >>$, so the mean count is a product of factors for the graph's separate pieces,
      << listing([braces(piece) for piece in graph_components(model)]) >>. Summing over the other variables keeps it a product.
      <% else %>
      No. Although $<< pair[0] >>$ and $<< pair[1] >>$ share no term, a path joins them through << listing(tex(list(minimal_separators(model, pair)[0])), "or") >>.
      Association can pass along that path, so they are in general dependent once the variables on it are summed out.
      <% endif %>
  - ask: Give a set of the other variables, given which $<< ends[0] >>$ and $<< ends[1] >>$ must be independent. It must have no variable that could be left out.
    open: Find a set of variables, with none to spare, given which $<< ends[0] >>$ and $<< ends[1] >>$ must be independent.
    answers:
      cut:
        label: given
        marks: 2
        names: letters
        unknowns: chosen
        condition: join(sorted(set(join(chosen)))) in cuts
        value: set(cuts[0])
        mistakes:
          - value: '{idle[0]}'
            when: len(idle) > 0
            say: That variable lies on no path between the two, so holding it fixed blocks nothing.
          - value: others
            when: len(others) > len(cuts[-1])
            say: That does make them independent, but some of these variables can be left out.
    solution: |
      The set must meet every path from $<< ends[0] >>$ to $<< ends[1] >>$. Removing $<< braces(cuts[0]) >>$ leaves the pieces
      << listing([braces(piece) for piece in graph_components(model, cuts[0])]) >>, which part the two, and with any less removed a path remains.
      <% if len(cuts) > 1 %>It is equally right to give << listing([braces(other) for other in cuts[1:]], "or") >>.<% else %>No other set works without a variable to spare.<% endif %>

examples:
  - given:
      model: '{"UW", "VWX", "XY", "YZ"}'
      ring: list("UWVXYZ")
      claims: '[[["U", "V"], "W"], [["V", "Z"], "Y"], [["U", "X"], "V"], [["W", "Y"], "VZ"], [["V", "X"], "W"]]'
      pair: '"UZ"'
      ends: '"UZ"'
    expect:
      all_terms: '{"U", "V", "W", "X", "Y", "Z", "UW", "VW", "VX", "WX", "XY", "YZ", "VWX"}'
      implied: '{0, 1}'
      marginal: no
      cuts: '["W", "X", "Y"]'
  - given:
      model: '{"XY", "XZ"}'
      ring: list("XYZ")
      claims: '[[["Y", "Z"], "X"], [["X", "Z"], "Y"], [["X", "Y"], "Z"]]'
      pair: '"YZ"'
      ends: '"YZ"'
    expect: {implied: "{0}", marginal: no, cuts: '["X"]'}
  - given:
      model: '{"XY", "XZ", "WX"}'
      ring: list("XYZW")
      claims: '[[["W", "Y", "Z"], "X"], [["W", "Y"], "Z"], [["X", "Y"], "WZ"]]'
      pair: '"WY"'
      ends: '"YZ"'
    expect: {implied: "{0}", marginal: no, cuts: '["X"]'}
