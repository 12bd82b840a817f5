"""What import-linter's contracts cannot say."""

import ast
import graphlib
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[2]
SOURCES = [
    *ROOT.glob("*.py"),
    *(
        file
        for folder in ("commands", "derivations", "numeric", "report", "runtime", "symbolic")
        for file in (ROOT / folder).rglob("*.py")
    ),
]
SLOW = {
    "pint",
    "chardet",
    "dask",
    "distributed",
    "jinja2",
    "lark",
    "markdown_it",
    "matplotlib",
    "pathspec",
    "rich",
    "sympy",
    "watchfiles",
    "yaml",
    "z3",
}
# Our modules that load SymPy, Rich or Jinja for all that they do.
WRAPPERS = {"symbolic.worksheet", "derivations", "derivations.bfarl", "report", ""}


def test_imports_form_no_circle():
    graph = grimp.build_graph("derivlint", exclude_type_checking_imports=True, cache_dir=None)
    ours = [name for name in graph.modules if not name.startswith(("derivlint.tests", "derivlint.benchmarks"))]
    imports = {name: graph.find_modules_directly_imported_by(name) for name in ours}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) >= len(SOURCES)


def test_only_slow_libraries_are_imported_inside_functions():
    late = {
        (node.module or "") if isinstance(node, ast.ImportFrom) else node.names[0].name
        for file in SOURCES
        for function in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert "z3" in late
    assert {name for name in late - WRAPPERS if name.partition(".")[0] not in SLOW} == set()
