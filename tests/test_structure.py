"""Rules for the source as a whole. The layers are import-linter's, in pyproject.toml."""

import ast
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import sandbox

SOURCE = Path(sandbox.__file__).parent


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("sandbox", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the circle
    assert order.index("sandbox.app.application") < order.index("sandbox.app.window")


def test_no_two_classes_have_one_name():
    trees = (ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py"))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def compiled_sources():
    """The rules below catch what would fail only in a wheel."""
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    names = project["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]["modules"]
    return [SOURCE / f"{name}.py" for name in names]


def test_the_compiled_classes_are_the_copyable_ones():
    """An interpreted class cannot inherit from a compiled one, nor a compiled one from ABC."""
    classes = {}
    for path in SOURCE.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                classes[node.name] = path, [ast.unparse(base) for base in node.bases]

    def roots(name):
        bases = classes[name][1] if name in classes else []
        return {root for base in bases for root in roots(base)} or {name}

    compiled = compiled_sources()
    for name, (path, _) in classes.items():
        if path in compiled:
            assert roots(name) in ({"Copyable"}, {"NamedTuple"}, {"Protocol"}), name
        else:
            assert "Copyable" not in roots(name), name


def test_compiled_code_sums_lists_from_a_start_and_caches_no_property():
    """mypyc takes a sum with no start for an int, and rounds a generator's unlike Python 3.12."""
    for path in compiled_sources():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "sum":
                assert len(node.args) == 2, (path, node.lineno)
                assert not isinstance(node.args[0], ast.GeneratorExp), (path, node.lineno)
        assert "cached_property" not in path.read_text("utf-8"), path
