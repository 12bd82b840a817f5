"""Files from strangers: each gets a clear refusal, and what can still be read is read."""

import os
import random
import subprocess
import sys

import pytest
from source_views import displays, formulas, markdown, problems, tex

from derivlint.derivations.documents.sources import limits, load, load_text

DOUBLING = r"\def\a{xx}" + "".join(
    rf"\def\{b}{{\{a}\{a}}}" for a, b in zip("abcdefghijklmnopqrstuvwxy", "bcdefghijklmnopqrstuvwxyz", strict=True)
)


@pytest.mark.parametrize("use", [r"\[ \z \]", r"\z", r"$\z$"])
@pytest.mark.parametrize(
    ("preamble", "cause"),
    [
        (r"\def\z{\z}", r"`\z` expands without end"),
        (r"\def\z{x\z\z}", r"`\z` expands without end"),
        (r"\def\z{\y}\def\y{\z}", "expands without end"),
        (r"\def\y#1{\y{#1#1}}\def\z{\y x}", r"`\y` expands without end"),
        (DOUBLING, "beyond the limit of 50,000 tokens"),
    ],
    ids=["loop", "growing", "mutual", "argument", "doubling"],
)
def test_runaway_macros_cost_their_own_place(preamble, cause, use):
    document = tex(f"{preamble}\n{use}\n\n\\[ a=b \\]")
    ((place, message),) = problems(document)
    assert place[0] == 2 and cause in message
    assert displays(document)[-1] == "a=b"


def test_a_recursive_macro_is_found_out_once():
    document = tex(r"\def\z{\z}" + r"\[\z\]" * 1_000 + r"\[ a=b \]")
    assert displays(document)[-1] == "a=b"
    assert len(document.problems) == limits.PROBLEMS + 1


def test_many_large_expansions_exhaust_the_document(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_EXPANSION_TOKENS", 10_000)
    last = tex(DOUBLING + r"\[\j\]" * 100).problems[-1]
    assert last.fatal and "limit of 10,000 tokens" in last.message


@pytest.mark.parametrize("read", [tex, markdown])
@pytest.mark.parametrize(("left", "right"), ["()", "{}", "[]", (r"\left(", r"\right)"), (r"\sqrt{", "}")])
def test_ten_thousand_nested_brackets(read, left, right):
    deep, later = formulas(read(f"$$ {left * 10_000}x{right * 10_000} = x $$\n\n$$ a=b $$"))
    assert deep.error.message == "brackets are nested deeper than the limit of 100"
    assert later.error is None


def test_ten_thousand_nested_groups_in_text():
    document = tex("{" * 10_000 + "}" * 10_000 + r"\[ a=b \]")
    assert "nested deeper" in document.problems[0].message
    assert displays(document) == ["a=b"]


@pytest.mark.parametrize("text", ["# a" + "\n" * 2_000, "- - - - # a\n" * 200], ids=["lines", "blocks"])
def test_too_many_parts_of_markdown(monkeypatch, text):
    monkeypatch.setattr(limits, "MARKDOWN_PARTS", 1_000)
    (problem,) = markdown(text).problems
    assert problem.fatal and "limit of 1,000 lines or block marks" in problem.message


def test_an_overlong_formula():
    long, later = formulas(tex("$$" + "x+" * limits.FORMULA_TOKENS + "$$ $$a=b$$"))
    assert "longer than the limit" in long.error.message and later.error is None


@pytest.mark.parametrize(
    "data",
    [random.Random(0).randbytes(5_000), b"\0" * 100, b"%PDF-1.5 $$a$$", b"\x89PNG\r\n", bytes(range(1, 32)) * 9],
    ids=["random", "zeros", "pdf", "png", "controls"],
)
def test_binary_files(data):
    (problem,) = load_text(data, "a.tex").problems
    assert problem.fatal and "binary" in problem.message


def test_an_oversized_file(tmp_path):
    with open(tmp_path / "a.tex", "wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert problems(load(tmp_path / "a.tex")) == [(None, "the file is larger than the limit of 10 MB")]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.tex")
    assert problems(load(tmp_path / "a.tex")) == [(None, "this is not a regular file")]


def test_an_include_cycle(tmp_path):
    (tmp_path / "a.tex").write_text(r"\[a\]\input{b}\[c\]")
    (tmp_path / "b.tex").write_text(r"\[b\]\input{a}")
    document = load(tmp_path / "a.tex")
    assert displays(document) == ["a", "b", "c"]
    assert "includes itself" in document.problems[0].message


@pytest.mark.parametrize(("copies", "length", "cause"), [(1, 30, "limit of 20"), (10, 10, "limit of 2,000 times")])
def test_deep_and_multiplying_includes(tmp_path, copies, length, cause):
    for number in range(length):
        (tmp_path / f"{number}.tex").write_text(rf"\input{{{number + 1}}}" * copies)
    (tmp_path / f"{length}.tex").write_text("")
    assert cause in load(tmp_path / "0.tex").problems[-1].message


@pytest.mark.parametrize("name", ["../other", "{folder}/other.tex", "link"])
def test_includes_stay_in_the_folder_unless_allowed(tmp_path, name):
    (tmp_path / "other.tex").write_text(r"\[s\]")
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper/link.tex").symlink_to(tmp_path / "other.tex")
    root = tmp_path / "paper/a.tex"
    root.write_text(rf"\input{{{name.format(folder=tmp_path.as_posix())}}}\[a\]")
    assert displays(load(root)) == ["a"]
    assert "outside the project's folder" in load(root).problems[0].message
    assert displays(load(root, allow_outside=True)) == ["s", "a"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced memory limit")
@pytest.mark.parametrize(
    "text",
    [
        r"\def\a{\a\a} $$\a = 1$$",
        r"\input{paper} $$ 1 = 1 $$",
        "$$ 9^{9^{9}} = 1 $$",
        "$$" + "(" * 10_000 + "x" + ")" * 10_000 + " = x $$",
        "\0\1\2",
    ],
    ids=["macro", "cycle", "tower", "brackets", "binary"],
)
def test_the_command_refuses_within_two_gigabytes(tmp_path, text):
    (tmp_path / "paper.tex").write_text(text)
    capped = "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)); "
    capped += "runpy.run_module('derivlint', run_name='__main__')"
    run = subprocess.run(
        [sys.executable, "-c", capped, "check", "paper.tex"], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    output = run.stdout + run.stderr
    assert run.returncode in (0, 1, 2) and "paper.tex" in output
    assert "Traceback" not in output and "internal" not in output
