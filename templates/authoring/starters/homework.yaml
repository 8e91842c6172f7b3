# A sheet chooses questions. Print it with `problemgen sheet` on this file.
title: Homework 1
instructions: Give exact answers unless you are told to round.
questions:
  - question: question.yaml   # a file in this folder
    marks: 5                  # optional, as is `parts: [a]`
  - logistic/odds-ladder      # a bundled question
