from collections import Counter
from itertools import combinations

import pytest

from problemgen.course.issue.dealing import Dealer, most_shared
from problemgen.course.issue.file_names import file_stem


def deal(sizes, students, seed="s"):
    dealer = Dealer([[100 * question + n for n in range(size)] for question, size in enumerate(sizes)], seed)
    return [dealer.deal() for _ in range(students)]


def overlap(hands):
    return max(len(set(a) & set(b)) for a, b in combinations(hands, 2))


def test_nobody_shares_a_variant_while_the_pools_last():
    assert overlap(deal([30] * 12, 30)) == 0


def test_a_large_class_shares_few_questions_and_uses_variants_evenly():
    hands = deal([30] * 12, 300)
    assert overlap(hands) == most_shared(hands) <= 3
    uses = Counter(variant for hand in hands for variant in hand)
    assert len(uses) == 360
    assert max(uses.values()) - min(uses.values()) <= 2


@pytest.mark.parametrize("sizes", [[3, 4], [2, 2, 2, 2], [1, 5], [7], [5, 5, 4]])
@pytest.mark.parametrize("seed", "abc")
def test_every_combination_is_used_before_any_is_repeated(sizes, seed):
    possible = Dealer([range(100 * q, 100 * q + size) for q, size in enumerate(sizes)], seed).combinations
    hands = deal(sizes, 2 * possible + 3, seed)
    assert len(set(hands[:possible])) == possible
    assert set(Counter(hands).values()) == {2, 3}
    assert most_shared(hands[:possible]) == overlap(hands[:possible])


def test_a_resit_avoids_the_students_own_variants():
    pools = [[1, 2], [3, 4], [5, 6]]
    assert Dealer(pools, "s", [(1, 3, 5), (2, 4, 5), (2, 3, 6)]).deal(avoid=[(1, 3, 5)]) == (2, 4, 6)


@pytest.mark.parametrize("id", ["00123456", "a.b-c_d", "zoe+x@example.edu"])
def test_an_ordinary_id_is_its_own_file_name(id):
    assert file_stem(id, 1, set()) == id


def test_no_id_steers_a_path_or_takes_anothers_file():
    ids = ["../x", "..", ".", "/etc/x", "C:\\x", "a/b", "a_b", "a\\b", "A_B", "con", "NUL.txt", "x.", "-rf"]
    ids += ["é", "e\u0301", "x" * 500, "x" * 501, "a\0b", "a:b", "7-attempt2"]
    taken = set()
    stems = [file_stem(id, 1, taken) for id in ids] + [file_stem("7", 2, taken)]
    assert len({stem.lower() for stem in stems}) == len(stems)
    for stem in stems:
        assert not set(stem) & set('/\\:\0*?"<>|') and stem.isprintable() and len(stem.encode()) < 120
        assert stem[0] not in ".-" and ".." not in stem
        assert stem.split(".")[0].lower() not in ("con", "nul")
