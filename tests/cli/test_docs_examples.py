"""Runs the examples of README.md and docs/, a page at a time, in a folder that holds a copy of examples/.

- A `python` block is executed, or run as a doctest if it starts with `>>>`.
- In a `console` block each `$ derivlint` or `$ python` line is run, and must print what is shown below it.
  White space does not count, `...` stands for anything, and showing nothing accepts any output.
- A block whose fence has `title="name"` is saved under that name.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = {"derivlint": [sys.executable, "-m", "derivlint"], "python": [sys.executable]}


def parsed(page):
    return MarkdownIt().parse(page.read_text(encoding="utf-8"))


def matches(shown, printed):
    pieces = ["".join(piece.split()) for piece in shown.split("...")]
    return re.fullmatch(".*?".join(map(re.escape, pieces)), "".join(printed.split())) is not None


def run_session(session, where, program):
    for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", example, maxsplit=1)
        name, *arguments = shlex.split(command.replace("\\\n", ""), comments=True)
        assert name in PROGRAMS, f"{where}: `{command}` cannot be run; put it in an `sh` block"
        if "--pdf" in arguments:
            program("pdflatex")
        done = subprocess.run(
            [*PROGRAMS[name], *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=600,
        )
        as_shown = matches(shown, done.stdout) if shown.strip() else done.returncode in (0, 1)
        assert as_shown and "Traceback" not in done.stdout, f"{where}: `{command}` printed\n{done.stdout}"


def run_python(code, where, namespace):
    if not code.startswith(">>>"):
        exec(compile(code, where, "exec"), namespace)
        return
    test = doctest.DocTestParser().get_doctest(code, namespace, where, where, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(test, clear_globs=False).failed, where
    namespace.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_do_what_the_page_says(page, tmp_path, monkeypatch, program):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")
    namespace = {"__name__": "__main__"}
    for block in (token for token in parsed(page) if token.type == "fence"):
        where = f"{page.name}:{block.map[0] + 1}"
        if title := re.search(r'title="(.+?)"', block.info):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(block.content, encoding="utf-8")
        elif block.info == "console":
            run_session(block.content, where, program)
        elif block.info in ("python", "pycon"):
            run_python(block.content, where, namespace)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "benchmarks" / "README.md"], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    inline = [child for token in parsed(page) for child in token.children or ()]
    targets = [token.attrs.get("href") or token.attrs.get("src") or "" for token in inline]
    assert [t for t in targets if ":" not in t and not (page.parent / t.partition("#")[0]).exists()] == []


def test_shown_output_is_compared_in_full_unless_elided():
    assert matches("3 steps:\n  2 proved ...", "3 steps: 2 proved, 1 refuted\n")
    assert not matches("3 steps: 2 proved", "3 steps: 2 proved, 1 refuted")
    assert not matches("... 3 proved ...", "3 steps: 2 proved, 1 refuted")
