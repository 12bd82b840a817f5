"""Where includes are found, what a chapter takes from its main file, and what lies outside a project."""

from pathlib import Path

import pytest
from source_views import displays, formulas, outline, problems, write

from derivlint.derivations.documents.sources import discover, load


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def main(body, preamble=r"\def\a{1}"):
    return rf"\documentclass{{book}}{preamble}\begin{{document}}{body}\end{{document}}"


@pytest.mark.parametrize(
    "call",
    [
        *(
            rf"\{command}{{ch/}}{{one}}"
            for command in ("import", "import*", "subimport*", "inputfrom", "subincludefrom")
        ),
        r"\subfile{ch/one}",
        r"\subfileinclude{ch/one.tex}",
    ],
)
def test_an_imported_file_looks_in_its_own_folder_first(call):
    write({"main.tex": main(call + r"\input{part}"), "part.tex": r"\[top\]", "ch/part.tex": r"\[own\]"})
    write(
        {"ch/one.tex": r"\input{part}\subimport{sub/}{two}", "ch/sub/two.tex": r"\input{x}", "ch/sub/x.tex": r"\[x\]"}
    )
    assert (displays(load("main.tex")), problems(load("main.tex"))) == (["own", "x", "top"], [])


@pytest.mark.parametrize(
    "text",
    [
        r"\InputIfFileExists{ch/one}{}{\[no\]}\InputIfFileExists{gone}{\[no\]}{}",
        r"\IfFileExists{gone.tex}{\input{gone}}{\input ch/one }",
        r"\makeatletter\def\input@path{{none/}{ch/}}\makeatother\input{one}",
        r"\def\top{.}\newcommand\dir{\top/ch}\newcommand\get[1]{\input{\dir /#1}}\get{one}",
        r"\input{/home/author/paper/ch/one}",
        r"\input{glyphtounicode}\foreach\n in {one}{\include{ch/\n}}",
    ],
)
def test_ways_to_name_a_file(text):
    write({"main.tex": text, "ch/one.tex": r"\[x\]"})
    assert (displays(load("main.tex")), problems(load("main.tex"))) == (["x"], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"\import{ch/}{gone}"),
        ("a.tex", r"\input{\unknown}"),
        ("a.tex", r"\[ \input{a} \]"),
        ("a.tex", "} " * 300 + r"\input{gone}"),
        ("a.Rmd", "```{r, child='gone.Rmd'}\n```"),
        ("a.md", ":::{include} gone.md\n:::"),
    ],
    ids=range(6),
)
def test_an_include_that_is_not_followed_is_reported(name, text):
    write({name: text})
    assert [problem.skips for problem in load(name).problems].count(True) == 1


def test_an_include_by_a_macro_that_we_cannot_follow_is_reported():
    write({"a.tex": r"\usepackage{own}\load{b}", "own.sty": r"\def\load#1{\@unknown\input{ch/#1}}"})
    assert [(problem.skips, r"`\load`" in problem.message) for problem in load("a.tex").problems] == [(True, True)]


def test_a_local_package_counts_even_under_a_known_name():
    write({"a.tex": r"\usepackage{physics}\[\dd\]", "physics.sty": r"\def\dd{D}"})
    assert displays(load("a.tex")) == ["D"]


def test_a_local_class_gives_its_macros_options_and_numbers():
    own = r"""\LoadClass{article}\RequirePackage{sty/more}\input{defs.tex}
        \DeclareOption{long}{\def\a{long}}\DeclareOption{short}{\def\a{short}}\ProcessOptions\relax
        \@addtoreset{equation}{section}\renewcommand\theequation{\thesection-\@arabic\c@equation}
        \catcode`\$=13 \def${x}\renewcommand\footnote[1]{}\def\make#1{\@namedef{v#1}{\vec#1}}\make x"""
    write({"own.cls": own, "sty/more.sty": r"\def\b{2}", "defs.tex": r"\def\c{3} text \[no\]"})
    body = r"\section{s}\footnote{$y$}\begin{equation}\a\b\c\vx\end{equation}"
    write({"a.tex": rf"\documentclass[long]{{own}}\begin{{document}}{body}\end{{document}}"})
    assert outline(load("a.tex")) == ["## s", "‹y›", r"«long23\vecx»"]
    assert formulas(load("a.tex"))[0].numbers == ((0, "1-1"),)


CHAPTER = r"\chapter{c}\begin{equation}\a\end{equation}\input{ch/part}"


@pytest.mark.parametrize(
    "chapter",
    [
        CHAPTER,
        "% !TeX root = ../main.tex\n" + CHAPTER,
        rf"\documentclass[../main]{{subfiles}}\begin{{document}}{CHAPTER}\end{{document}}",
    ],
    ids=["found", "comment", "class"],
)
def test_a_chapter_alone_has_the_macros_and_numbers_of_its_main_file(chapter):
    write({".git/HEAD": "", "main.tex": main(r"\chapter{c}\[no\]\input{gone}\include{ch/two}\def\a{2}\[no\]")})
    write({"other.tex": main(r"\input{ch/part}", r"\def\a{3}"), "ch/two.tex": chapter, "ch/part.tex": r"\[x\]"})
    document = load("ch/two.tex")
    assert (displays(document), problems(document)) == (["1", "x"], [])
    assert formulas(document)[0].numbers == ((0, "2.1"),)
    assert [Path(file).stem for file in document.files] == ["two", "part"] and "main.tex" in document.consulted
    assert discover(["ch/two.tex", "main.tex"])[0] == ("main.tex",)


def test_a_main_file_in_doubt_is_not_guessed():
    write({"a.tex": main(r"\input{ch}"), "b.tex": main(r"\input{ch}"), "ch.tex": r"\[\a\]"})
    assert displays(load("ch.tex")) == [r"\a"] and "TEX root" in load("ch.tex").problems[0].message
    write({"ch.tex": "% !TEX root = gone\n\\[\\a\\]"})
    assert problems(load("ch.tex")) == [((1, 1), "the main file gone was not found")]


def test_the_project_is_the_repository_or_else_the_named_folder():
    write({"p/header.tex": r"\def\a{1}", "p/ch/a.tex": r"\input{../header}\[\a\]"})
    assert displays(load("p/ch/a.tex")) == [r"\a"] and load("p/ch/a.tex").problems[0].skips
    assert displays(load("p/ch/a.tex", folder="p")) == ["1"]
    write({"p/.git": "gitdir: elsewhere"})
    assert displays(load("p/ch/a.tex")) == ["1"]


def test_settings_behind_a_link_out_of_the_project_are_refused():
    write({"p/.git/HEAD": "", "p/ch/a.tex": "", "other.toml": ""})
    Path("p/derivlint.toml").symlink_to(Path("other.toml").resolve())
    refused, allowed = load("p/ch/a.tex"), load("p/ch/a.tex", allow_outside=True)
    assert refused.settings is None and refused.problems[0].fatal
    assert allowed.settings == Path("p").resolve() / "derivlint.toml"


@pytest.mark.parametrize(
    "files",
    [
        {"ch/a.qmd": "---\nheader-includes:\n  - \\newcommand{\\a}{1}\n---\n"},
        {"ch/a.qmd": "---\nformat:\n  pdf:\n    include-in-header:\n      text: |\n        \\def\\a{1}\n---\n"},
        {"ch/a.qmd": "---\nmath:\n  '\\a': '1'\n---\n"},
        {"ch/a.qmd": "", "_quarto.yml": "format:\n  pdf:\n    include-in-header: m.tex", "m.tex": r"\def\a{1}"},
        {"ch/a.qmd": "{{< include /_m.qmd >}}\n", "_m.qmd": r"$\def\a{1}$"},
        {"ch/a.qmd": "```{=latex}\n\\def\\a{1}\n```\n"},
        {"ch/a.qmd": "```{r}\n#| child: m.Rmd\n```\n", "ch/m.Rmd": r"\def\a{1}"},
    ],
)
def test_where_a_page_gets_its_macros(files):
    write(files | {"ch/a.qmd": files["ch/a.qmd"] + "\n$$\\a$$"})
    document = load("ch/a.qmd", folder=".")
    assert (displays(document), problems(document)) == (["1"], [])


def test_front_matter_that_is_not_yaml_is_reported():
    write({"a.qmd": "---\nheader-includes: [\n---\n$$a$$"})
    assert displays(load("a.qmd")) == ["a"] and "not valid YAML" in load("a.qmd").problems[0].message


def test_bookdown_labels_and_raw_latex():
    text = "\\begin{equation}a (\\#eq:x)\\end{equation} By \\@ref(eq:x)\n\n```{=latex}\n% $$no$$\n\\[ b \\]\n```"
    write({"a.Rmd": text})
    assert outline(load("a.Rmd")) == [r"«a\label{eq:x}»", "By →eq:x", "«b»"]
    raw = formulas(load("a.Rmd"))[1]
    assert text[raw.start : raw.end] == " b "
