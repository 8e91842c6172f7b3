"""Figures that are a choice's options. They stand with the part's own, under their options' letters."""

from collections.abc import Mapping
from dataclasses import replace
from string import ascii_uppercase

from problemgen.questions.files.figure_schema import figure_option
from problemgen.questions.solve.figures import lettered_figure
from problemgen.questions.solve.graph import Graph
from problemgen.questions.variant import Part
from problemgen.support.messages import message


def with_option_figures(graph: Graph, index: int, part: Part, orders: Mapping[str, tuple[str, ...]]) -> Part:
    figures, answers = list(part.figures), []
    for answer in part.answers:
        specs = graph.question.spec.parts[index].answers[answer.name].figures
        offered = zip(ascii_uppercase, orders.get(answer.name, ()), strict=False)
        pictured = [(letter, id) for letter, id in offered if id in specs]
        for letter, id in pictured:
            place = ("parts", index, "answers", answer.name, "figures", id)
            figures.append(lettered_figure(graph, place, specs[id], letter, len(pictured)))
            mark, name = figure_option(id), str(message("figure-lettered", letter))
            options = tuple(option.replace(mark, name) for option in answer.options)
            answer = replace(answer, options=options, shown=answer.shown.replace(mark, name))
        answers.append(answer)
    return replace(part, figures=tuple(figures), answers=tuple(answers))
