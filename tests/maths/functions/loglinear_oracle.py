"""Log-linear models by brute force and by statsmodels, sharing nothing with the language's functions."""

import itertools

import numpy as np
import statsmodels.api as sm


def subsets(letters):
    return ["".join(c) for size in range(len(letters) + 1) for c in itertools.combinations(letters, size)]


def variables_of(model):
    return "".join(sorted(set("".join(model))))


def closure(model):
    return {term for term in subsets(variables_of(model))[1:] if any(set(term) <= set(g) for g in model)}


def maximal(terms):
    return {term for term in terms if not any(set(term) < set(other) for other in terms)}


def indicators(terms, levels):
    """A constant, and a column for every cell of every term's margin. `levels` follows the axes."""
    cells = np.indices(tuple(levels.values())).reshape(len(levels), -1)
    columns = [np.ones((cells.shape[1], 1))]
    for term in terms:
        _, place = np.unique(
            cells[[list(levels).index(letter) for letter in term]], axis=1, return_inverse=True
        )
        columns.append(np.eye(place.max() + 1)[place.ravel()])
    return np.hstack(columns)


def dimension(terms, levels):
    return np.linalg.matrix_rank(indicators(terms, levels))


def poisson_fit(counts, model):
    counts = np.array(counts, dtype=float)
    levels = dict(zip(variables_of(model), counts.shape, strict=True))
    basis = np.linalg.svd(indicators(model, levels), full_matrices=False)[0][:, : dimension(model, levels)]
    return sm.GLM(counts.ravel(), basis, family=sm.families.Poisson()).fit(tol=1e-11)


def generic_table(model):
    """Probabilities for binary variables that obey the model and, by chance, nothing more."""
    levels = dict.fromkeys(variables_of(model), 2)
    design = indicators(sorted(model), levels)
    table = np.exp(design @ np.random.default_rng(1).normal(size=design.shape[1]))
    return (table / table.sum()).reshape(tuple(levels.values()))


def independent_in(table, variables, groups, given=""):
    def margin(letters):
        return table.sum(axis=tuple(a for a, v in enumerate(variables) if v not in letters), keepdims=True)

    product = margin(given)
    for group in groups:
        product = product * margin(group + given) / margin(given)
    return np.allclose(product, margin("".join(groups) + given), rtol=1e-11, atol=0)


def implies(model, groups, given=""):
    return independent_in(generic_table(model), variables_of(model), groups, given)


def smallest_separators(model, pair):
    table, variables = generic_table(model), variables_of(model)
    others = [letter for letter in variables if letter not in pair]
    working = [given for given in subsets(others) if independent_in(table, variables, pair, given)]
    return [given for given in working if not any(set(other) < set(given) for other in working)]
