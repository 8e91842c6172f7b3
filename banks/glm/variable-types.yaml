title: Kinds of variable
style: concept
minutes: 3
topics: [types of data]

sample:
  # The first three nominal variables are coded by digits, and every variant has one of them.
  others: '[(kind, i) for kind in ["binary", "nominal", "ordinal", "discrete", "continuous"] for i in range(6) if kind != "nominal" or i >= 3]'
given:
  items: shuffle([("nominal", integer(0, 2)), *subset(others, 5)])
require:
  - len(set(kinds)) >= 4
solve:
  pool: |
    {"binary": [
       "Whether a patient is left-handed",
       "Whether a parcel arrives on time",
       "The result of a driving test, pass or fail",
       "The side on which a coin lands",
       "The state of a switch, coded 0 for off and 1 for on",
       "Whether a household owns at least two cars"],
     "nominal": [
       "Employment status, coded 1 for employed, 2 for studying, 3 for retired and 4 for other",
       "The route number of the bus that a passenger boards, one of 7, 12, 31 and 58",
       "A tree's species, coded 1 for oak, 2 for ash and 3 for birch",
       "A donor's blood group, A, B, AB or O",
       "The language that a pupil speaks at home",
       "How a bill is paid, by cash, card or bank transfer"],
     "ordinal": [
       "An essay's grade, from A to E",
       "Pain, reported as none, mild, moderate or severe",
       "A reply of disagree, neutral or agree, coded 1, 2 and 3",
       "A shirt's size, small, medium or large",
       "The stage of a tumour, from I to IV",
       "The risk of flooding, rated low, raised or extreme"],
     "discrete": [
       "The number of throws of a die up to the first six",
       "The number of eggs in a nest",
       "The number of goals in a match",
       "How many of 20 seeds germinate",
       "How many claims a driver makes in a year",
       "The number of misprints on a page"],
     "continuous": [
       "The volume of juice in a carton",
       "The thickness of a steel sheet",
       "A baby's weight, recorded to the nearest 10 grams",
       "A runner's time, recorded to the nearest second",
       "The noon temperature, recorded to the nearest degree",
       "The distance that a javelin flies"]}
  kinds: '[kind for kind, i in items]'
  is_coded(kind, i): kind == "nominal" and i < 3
  is_rounded(kind, i): kind == "continuous" and 2 <= i <= 4
  reasons: |
    {"binary": "Binary. There are just two possible values, however they are written.",
     "nominal": "Nominal. There are more than two categories, in no natural order.",
     "ordinal": "Ordinal. The categories have an order, but the gaps between them have no size.",
     "discrete": "Discrete numeric. It is a count, so differences between its values have a meaning.",
     "continuous": "Continuous. The quantity can take any value in an interval."}

parts:
  - ask: |
      Classify each variable by the nature of what is observed<% if not boxed %>, as binary, nominal, ordinal, discrete numeric or continuous. Give a reason<% endif %>.

      <% for number, item in enumerate(items, 1) %>
      << join([number]) >>. << pool[item[0]][item[1]] >>
      <% endfor %>
    answers:
      kinds:
        kind: list
        marks: 4
        shuffle: false
        options:
          binary: Binary (exactly two values)
          nominal: Nominal (three or more unordered categories)
          ordinal: Ordinal (three or more ordered categories)
          discrete: Discrete numeric
          continuous: Continuous
        mistakes:
          - value: '[discrete if is_coded(kind, i) else kind for kind, i in items]'
            say: Digits that only label categories do not make a variable numeric. Ask whether their average would mean anything.
          - value: '[discrete if kind == ordinal else kind for kind, i in items]'
            when: '"ordinal" in kinds'
            say: An order alone does not make a variable numeric. Ask whether the gaps between its values have a size.
          - value: '[discrete if is_rounded(kind, i) else kind for kind, i in items]'
            when: any(is_rounded(kind, i) for kind, i in items)
            say: Every measurement is rounded when it is written down. Classify the quantity, not the record of it.
    solution: |
      <% for number, item in enumerate(items, 1) %>
      << join([number]) >>. << reasons[item[0]] + (" The digits are only labels." if is_coded(item[0], item[1]) else " Rounding the record does not change that." if is_rounded(item[0], item[1]) else "") >>
      <% endfor %>
    open: {}

examples:
  - given:
      items: '[("binary", 0), ("discrete", 0), ("continuous", 0), ("continuous", 1), ("ordinal", 0), ("nominal", 0)]'
    expect:
      kinds: [binary, discrete, continuous, continuous, ordinal, nominal]
