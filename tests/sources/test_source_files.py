"""Encodings, includes and folders."""

import codecs
from pathlib import Path

import pytest
from source_views import displays, formulas, outline, problems, write

from derivlint.derivations.documents.sources import discover, load, load_text
from derivlint.derivations.documents.sources.encoding import decode


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["a.tex", "a.md"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
def test_resaving_changes_nothing(name, line_end, encoding):
    text = "Für $x$ gilt\n\n$$ % größer\n2 × x² = y $$\n"
    clean, resaved = load_text(text, name), load_text(text.replace("\n", line_end).encode(encoding), name)
    assert outline(resaved) == ["Für ‹x› gilt", r"«2\timesx^{2}=y»"]
    assert formulas(resaved)[0].tokens == formulas(clean)[0].tokens


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["$$a=b$$\n", "\\[ x² \\]", "é $$a$$\n", "Say “x” – $$a=b$$", "{{{}}}^^__$$µ$$ a\n"])
def test_short_and_noisy_files_keep_their_text(text, encoding):
    assert decode(text.encode(encoding)).text == text


def test_a_text_too_short_to_show_its_byte_order_is_refused():
    assert load_text("\\[a\\]".encode("utf-16-le"), "a.tex").problems[0].fatal


def test_greek_in_a_file_of_mixed_encodings_is_not_taken_for_accented_letters():
    (formula,) = formulas(load_text(b"caf\xe9 " + "$$β = α$$".encode(), "a.tex"))
    assert "mixes UTF-8 with Latin-1" in formula.error.message


def test_includes_and_local_packages_share_their_macros():
    write(
        {
            "book/main.tex": r"\usepackage{own}\def\d{parts}\input{\d/one}\include{two.tex}\input three \[\b\]",
            "book/own.sty": r"\ProvidesPackage{own}\def\a@{1}\newcommand\a{\a@}\renewcommand\section{} $ \[",
            "book/parts/one.tex": "\\def\\b{2}\n\\[\\a\\]\\input{near}\\endinput\\[0\\]",
            "book/parts/near.tex": r"\[n\]",
            "book/two.tex": r"\documentclass{subfiles}\begin{document}\[t\]\end{document}",
            "book/three.tex": r"\[3\]",
        }
    )
    document = load("book/main.tex")
    assert (displays(document), problems(document)) == (["1", "n", "t", "3", "2"], [])
    first = formulas(document)[0]
    place = first.source.place(first.start, first.end)
    assert (Path(place.file), place.line) == (Path("book/parts/one.tex"), 2)
    assert [Path(file).stem for file in document.files] == ["main", "own", "one", "near", "two", "three"]


def test_a_bundled_package_does_not_bury_standard_commands():
    style = r"\def\log{\my@op{log}}\def\my@op#1{\operator@font #1}\def\cite{\futurelet\a\cite}\def\R{\mathbb R}"
    write({"a.tex": r"\usepackage{venue}See \cite{b}\[\log\R\]", "venue.sty": style})
    assert (outline(load("a.tex")), problems(load("a.tex"))) == (["See", r"«\log\mathbbR»"], [])


def test_markdown_includes():
    write({"a.qmd": "{{< include _b.qmd >}}\n\n```{include} _b.qmd\n```", "_b.qmd": "$$b$$"})
    assert displays(load("a.qmd")) == ["b", "b"]


def test_a_missing_include_costs_only_itself():
    write({"a.tex": "\n\\input{gone} \\[a\\]"})
    document = load("a.tex")
    assert (displays(document), problems(document)) == (["a"], [((2, 1), "the included file gone was not found")])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.tex", "no such file"), (".", "this is a folder"), ("a\0.tex", "null"), ("cut.tex", "damaged")],
)
def test_an_unreadable_file_is_a_fatal_problem(name, cause):
    Path("cut.tex").write_bytes(codecs.BOM_UTF16_LE + b"a\0b")
    (problem,) = load(name).problems
    assert problem.fatal and problem.file == name and cause in problem.message


def test_a_folder_gives_its_documents_only():
    names = "b.tex a.md sub/c.ipynb run.py notes.txt .hidden.md .git/d.md build/e.tex env/pyvenv.cfg env/f.md"
    write(dict.fromkeys(names.split(), ""))
    assert discover(["."]) == (("a.md", "b.tex", str(Path("sub/c.ipynb"))), ())
    assert discover(["run.py", "-", "b.tex", "./b.tex"]) == (("run.py", "-", "b.tex"), ())


def test_a_folder_is_walked_as_git_would():
    write(
        dict.fromkeys(
            ["a.tex", "a.gen.tex", "out/b.tex", "sub/c.gen.tex", "sub/d.tex", "sub/e.gen.tex", ".git/HEAD"], ""
        )
    )
    write({".gitignore": "out/\n*.gen.tex\n", "sub/.gitignore": "!c.gen.tex\n/d.tex"})
    assert discover(["."])[0] == ("a.tex", str(Path("sub/c.gen.tex")))
    named = discover(["sub", "out", "a.gen.tex"])[0]
    assert [Path(file).name for file in named] == ["c.gen.tex", "b.tex", "a.gen.tex"]


def test_an_included_file_is_not_checked_twice():
    write({"a.tex": r"\input{b}", "b.tex": "", "main.tex": "\\input{a}\n%\\input{old}", "old.tex": ""})
    write({"x.tex": r"\input{y}", "y.tex": r"\input{x}"})
    assert discover(["."])[0] == ("main.tex", "old.tex", "x.tex")


def test_a_wrong_path_does_not_hide_the_others():
    write({"a.tex": "", "empty/run.py": ""})
    files, found = discover(["gone", "empty", "a.tex"])
    assert files == ("a.tex",)
    assert [(problem.file, problem.fatal) for problem in found] == [("gone", True), ("empty", True)]
