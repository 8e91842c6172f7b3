title: Is the model hierarchical?
style: concept
minutes: 10
topics: [log-linear model, hierarchy, generators, independence]

sample:
  complete(letters): model_terms([*letters, *[subset(letters, pick(2, 3) if len(letters) > 3 else 2) for _ in range(integer(1, 2))]])
  broken(terms): terms - {pick(pick(terms - model_generators(terms), [t for t in terms - model_generators(terms) if len(t) == len(list(terms)[-1]) - 1]))}
  wholes: '[complete(letters) for letters in ["XYZ", "WXYZ", pick("WXYZ", "VWXYZ")]]'
  flaws: shuffle([true, false, pick(true, false)])
  chosen: integer(1, 3)
  whole: wholes[chosen - 1]
  letters: model_variables(whole)
  right: independence(whole)
  lookalikes: '{independence(relabel(whole, letters, shuffle(letters))) for _ in range(6)}'
  too_strong: '[right[0] if right[1] != "" else list(letters), ""]'
given:
  lists: '[broken(terms) if flawed else terms for terms, flawed in zip(wholes, flaws)]'
  asked: chosen
  claims: 'shuffle([right, too_strong, *subset([claim for claim in lookalikes if not separated(whole, *claim)], 2)])'
require:
  - distinct(wholes) and max([len(terms) for terms in lists]) <= 12
solve:
  lacking: '[model_terms(terms) - terms for terms in lists]'
  maximal: '[model_generators(terms) for terms in lists]'
  joint(terms): '{term for term in terms if len(term) > 1}'
  written(terms): '[latex_of("\lambda^{", term, "}") for term in terms]'
  model: lists[asked - 1]
  implied: index([separated(model, *claim) for claim in claims], true)

text: |
  Three log-linear models, for different tables, each have a constant and the terms below.

  <% for number, terms in enumerate(lists, 1) %>
  Model << number >>: << written(terms) >>

  <% endfor %>
  <% if boxed %>In your answers, name a term by its letters, as in AB for $\lambda^{AB}$.<% endif %>
parts:
  - ask: For each model, list the fewest terms that must be added to make it hierarchical, or write "none".
    open: Which of the models are hierarchical? For each of the others, say what is missing.
    answers:
      missing1:
        label: model 1
        value: lacking[0]
        names: list("VWXYZ")
        mistakes:
          - value: set()
            when: len(lacking[0]) > 0
            say: Something is missing. Drop one letter at a time from each interaction, and look for what is left.
      missing2:
        label: model 2
        value: lacking[1]
        names: list("VWXYZ")
        mistakes:
          - value: set()
            when: len(lacking[1]) > 0
            say: Something is missing. Drop one letter at a time from each interaction, and look for what is left.
      missing3:
        label: model 3
        value: lacking[2]
        names: list("VWXYZ")
        mistakes:
          - value: set()
            when: len(lacking[2]) > 0
            say: Something is missing. Drop one letter at a time from each interaction, and look for what is left.
    solution: |
      A model is hierarchical when, with each term, it has every term made from some of that term's letters.
      <% for number, terms, gap in zip([1, 2, 3], lists, lacking) %>
      <% if len(gap) == 0 %>Model << number >> is hierarchical.
      <% else %>Model << number >> is not hierarchical: it has << written([term for term in terms if set(list(gap)[0]) <= set(term)])[-1] >>, but lacks << listing(written(gap)) >>.
      <% endif %>
      <% endfor %>
  - ask: Give the generators of each model, once any missing terms have been added.
    open: {}
    answers:
      generators1:
        label: model 1
        value: maximal[0]
        names: list("VWXYZ")
        mistakes:
          - value: joint(maximal[0])
            when: joint(maximal[0]) != maximal[0]
            say: A variable that is in no interaction is a generator on its own.
          - value: model_terms(lists[0])
            say: Leave out every term that lies inside another.
      generators2:
        label: model 2
        value: maximal[1]
        names: list("VWXYZ")
        mistakes:
          - value: joint(maximal[1])
            when: joint(maximal[1]) != maximal[1]
            say: A variable that is in no interaction is a generator on its own.
          - value: model_terms(lists[1])
            say: Leave out every term that lies inside another.
          - value: maximal[1] | joint(model_terms(lists[1]))
            when: not joint(model_terms(lists[1])) <= maximal[1]
            say: A two-factor term that lies inside a three-factor term is not a generator.
      generators3:
        label: model 3
        value: maximal[2]
        names: list("VWXYZ")
        mistakes:
          - value: joint(maximal[2])
            when: joint(maximal[2]) != maximal[2]
            say: A variable that is in no interaction is a generator on its own.
          - value: model_terms(lists[2])
            say: Leave out every term that lies inside another.
          - value: maximal[2] | joint(model_terms(lists[2]))
            when: not joint(model_terms(lists[2])) <= maximal[2]
            say: A two-factor term that lies inside a three-factor term is not a generator.
    solution: |
      The generators are the terms that lie inside no other, and they include any variable that is in no interaction. In order, the models are
      << listing([model_name(terms) for terms in lists]) >>.
  - ask: Take model << asked >>, with any missing terms added. <% if boxed %>Which statement must be true?<% else %>State the independence that it implies, conditioning on as few variables as possible, and justify it.<% endif %>
    open: {}
    answers:
      implied:
        marks: 2
        options: '{number: independence_text(*claim) for number, claim in enumerate(claims)}'
    solution: |
      The model is $<< model_name(model) >>$.
      <% if claims[implied][1] == "" %>No<% else %>Once << listing(tex(list(claims[implied][1]))) >> << "is" if len(claims[implied][1]) == 1 else "are" >> held fixed, no<% endif %>
      term links one of the groups << listing([latex_of("\{", join(group, ", "), "\}") for group in claims[implied][0]]) >> to another. The mean count is then a product with one factor for each group, so
      << independence_text(*claims[implied]) >>.
      <% if boxed %>Each other statement sets apart variables that are linked by an interaction, directly or through variables that it does not hold fixed.<% endif %>

examples:
  - given:
      lists: '[{"X", "Y", "Z", "YZ"}, {"W", "X", "Y", "Z", "XY", "WX", "WZ", "WXZ"}, {"W", "X", "Y", "Z", "XZ", "WX", "WZ", "WXZ"}]'
      asked: 3
      claims: '[[["Y", "WXZ"], ""], [["W", "X", "Y", "Z"], ""], [["Z", "WXY"], ""], [["W", "XYZ"], ""]]'
    expect:
      missing1: set()
      missing2: '{"XZ"}'
      missing3: set()
      generators1: '{"X", "YZ"}'
      generators3: '{"Y", "WXZ"}'
      implied: 0
