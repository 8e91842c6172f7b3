"""The shape of the source tree, as docs/architecture.md states it."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import problemgen

PACKAGE = Path(problemgen.__file__).parent
MODULES = [path for path in PACKAGE.rglob("*.py") if path.stem != "__init__"]
# Each does one job wherever it stands.
SHARED_NAMES = {"limits"}


def test_no_folder_is_a_heap():
    sizes = Counter(path.parent for path in MODULES)
    assert {folder.name: size for folder, size in sizes.items() if size > 16} == {}


def test_a_module_name_stands_for_one_job():
    names = Counter(path.stem for path in MODULES)
    assert {name for name, count in names.items() if count > 1} <= SHARED_NAMES


def test_a_public_class_name_stands_for_one_thing():
    homes = defaultdict(list)
    for path in MODULES:
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.stem)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def test_no_import_goes_round_in_a_circle_even_lazily():
    graph = grimp.build_graph("problemgen", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("problemgen.errors") < order.index("problemgen.cli.main")
