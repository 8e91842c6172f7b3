title: Reasons
style: concept
minutes: 2
given:
  j: integer(2, 60)
text: Consider the number $<< 2*j >>$.
parts:
  - ask: Why is it even?
    answers:
      why:
        marks: 4
        model: It is twice $<< j >>$, which is a whole number.
        rubric:
          - {point: It is twice $<< j >>$., marks: 3}
          - {point: That is a whole number., marks: 1}
    solution: Divide it by two.
examples:
  - given: {j: 2}
