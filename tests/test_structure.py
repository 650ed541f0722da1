"""Rules for the source as a whole. The layers are import-linter's, in pyproject.toml."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import sandbox


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("sandbox", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the circle
    assert order.index("sandbox.app.application") < order.index("sandbox.app.window")


def test_no_two_classes_have_one_name():
    trees = (ast.parse(path.read_bytes()) for path in Path(sandbox.__file__).parent.rglob("*.py"))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
