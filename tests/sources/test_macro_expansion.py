import pytest
from source_views import displays, formulas, markdown, outline, problems, spelling, tex

from derivlint.derivations.documents.sources import math


@pytest.mark.parametrize(
    ("preamble", "call", "expected"),
    [
        (r"\newcommand{\R}{\mathbb{R}}", r"\R^n \Re", r"\mathbb{R}^n\Re"),
        (r"\newcommand*\pd[2]{\frac{d#1}{d#2}}", r"\pd f {x_1}", r"\frac{df}{dx_1}"),
        (r"\newcommand{\n}[2][2]{|#2|_{#1}}", r"\n{x} \n[{[p]}]{y}", r"|x|_{2}|y|_{{[p]}}"),
        (r"\newcommand{\a}{1}\renewcommand{\a}{2}\providecommand{\a}{3}", r"\a", "2"),
        (r"\def\sq#1{(#1)^2}", r"\sq{\sq x}", "((x)^2)^2"),
        (r"\def\pair(#1,#2){#2-#1}", r"\pair(a+{,},b)", "b-a+{,}"),
        (r"\def\a{1}\let\b=\a\def\a{2}", r"\a\b", "21"),
        (r"\let\old\phi\renewcommand{\phi}{\old_0}", r"\phi", r"\phi_0"),
        (r"\def\a{1}\edef\a{\a2}", r"\a", "12"),
        (r"\def\make#1#2{\def#1##1{#2_{##1}}}\make\v{x}", r"\v i", "x_{i}"),
        (r"\DeclareMathOperator*{\argmax}{arg\,max}", r"\argmax", r"\operatorname{arg\,max}"),
        (
            r"\DeclarePairedDelimiter\abs{|}{|}",
            r"\abs x\abs*{y}\abs[\Big]{z}",
            r"\left|x\right|\left|y\right|\left|z\right|",
        ),
        (r"\DeclarePairedDelimiterX\ip[2]{(}{)}{#1\delimsize|#2}", r"\ip*ab", r"\left(a|b\right)"),
        (r"\DeclarePairedDelimiterXPP\E[1]{E}[]{}{#1}", r"\E{X}", r"E\left[X\right]"),
        (r"\NewDocumentCommand\E{o m}{E\IfValueT{#1}{_{#1}}[#2]}", r"\E{X}\E[q]{Y}", "E[X]E_{q}[Y]"),
        (r"\newcommand{\e}{\ensuremath{\epsilon}\xspace}", r"\e", r"\epsilon"),
        (r"\def\x{\ifmmode a\else b\fi}", r"\x", "a"),
        (r"\makeatletter\def\f{\@ifstar\f@a\f@b}\def\f@a{1}\def\f@b{2}\makeatother", r"\f*\f", "12"),
        (
            r"\newenvironment{mat}{\left[\begin{matrix}}{\end{matrix}\right]}",
            r"\begin{mat}1\end{mat}",
            r"\left[\begin{matrix}1\end{matrix}\right]",
        ),
        (
            r"\def\s{a+b}",
            r"\frac\s\s \frac{1}\s \sqrt\s \frac12\s",
            r"\frac{a+b}{a+b}\frac{1}{a+b}\sqrt{a+b}\frac12a+b",
        ),
        (r"\let\l\left\renewcommand{\left}{\mathopen{}\l}", r"\left(", r"\left("),
        (r"\def\a{1}{\def\a{2}}\begin{center}\def\a{3}\end{center}$\def\a{4}$", r"\a", "1"),
        (r"{\gdef\a{2}}", r"\a", "2"),
        (r"{\global\long\def\a#1{2#1}}\AtBeginDocument{\def\b{3}}", r"\a x\b", "2x3"),
        (r"\makeatletter\def\f{\@ifnextchar[\f@a\f@b}\def\f@a[#1]{f_#1}\def\f@b{g}\makeatother", r"\f[1]\f", "f_1g"),
        (
            r"\DeclarePairedDelimiter\abs||\let\old\abs\makeatletter\def\abs{\@ifstar\old{\old*}}\makeatother",
            r"\abs{x}\abs*{y}",
            r"\left|x\right|\left|y\right|",
        ),
        (
            r"\def\each#1{\ifx\each#1\else\one{#1}\expandafter\each\fi}"
            r"\def\one#1{\expandafter\def\csname v#1\endcsname{\vec{\csname#1\endcsname}}}\each{mu}{nu}\each",
            r"\vmu\vnu",
            r"\vec{\mu}\vec{\nu}",
        ),
        (
            r"\foreach \x in {A,...,C}{\expandafter\xdef\csname c\x\endcsname{\noexpand\mathcal{\x}}}",
            r"\cB\cD",
            r"\mathcal{B}\cD",
        ),
        (r"\makeatletter\@tfor\x:=ab\do{\expandafter\edef\csname b\x\endcsname{[\x]}}\makeatother", r"\bb", "[b]"),
        (r"\newcommand\E[1][]{E\ifthenelse{\isempty{#1}}{}{_{#1}}}", r"\E\E[q]", "EE_{q}"),
        (r"\newcommand\E[1][]{E\ifthenelse{\equal{#1}{}}{}{_{#1}}}", r"\E\E[\mu]", r"EE_{\mu}"),
        (r"\newcommand\E[1][]{E\ifx\relax#1\relax\else_{#1}\fi}", r"\E\E[\mu]", r"EE_{\mu}"),
        (r"\newcommand\E[1][]{E\if\relax\detokenize{#1}\relax\else_{#1}\fi}", r"\E\E[\mu]", r"EE_{\mu}"),
        (r"\def\n#1{\ifcase#1 a\or b\else c\fi\ifnum#1>1 !\fi}", r"\n0\n1\n7", "abc!"),
        (r"\newtoggle{a}\toggletrue{a}\newboolean{b}", r"\iftoggle{a}12\ifthenelse{\boolean{b}}34", "14"),
        (r"\NewDocumentCommand\S{E{_^}{{i}} m}{#3_#1\IfValueT{#2}{^#2}}", r"\S x\S^2_j y", "x_iy_j^2"),
        (
            r"\NewDocumentCommand\P{>{\SplitArgument{1}{|}}m}{\Q#1}\NewDocumentCommand\Q{mm}{(#1\IfValueT{#2}{;#2})}",
            r"\P{a}\P{a|b}",
            "(a)(a;b)",
        ),
        (r"\newcommandx\s[2][2=n]{#1_#2}", r"\s a\s b[k]", "a_nb_k"),
        (r"\def\T{\mathpalette\up\top}\def\up#1#2{#1#2}", r"A^\T", r"A^\top"),
        (r"\newglossaryentry{v}{name={\ensuremath{v_0}}, description={a, b}}", r"\gls{v}\gls{w}", r"v_0\gls@w"),
        (r"\renewcommand\quad{\hskip2em}\renewcommand\bar[1]{\mkern1mu\overline{#1}}", r"\bar x\quad", r"\barx\quad"),
        (r"\newcommand\sfrac[2]{{}^{#1}\mskip-3mu/_{#2}}", r"\sfrac12", r"\sfrac12"),
        (
            r"\def\>{\rangle}\renewcommand\vec{\mathrm{vec}}\def\dot#1#2{#1\mkern1mu#2}",
            r"\>\vec\dot ab",
            r"\rangle\mathrm{vec}a\mkern1mub",
        ),
        (r"\def\a{0}\def a{1}", r"a\a", "a0"),
        (r"\def\a{1}\ifdefined\a\else\def\a{2}\fi\ifx\b\undefined\def\b{3}\fi", r"\a\b", "13"),
    ],
)
def test_definitions(preamble, call, expected):
    document = tex(f"{preamble}\n\\[ {call} \\]")
    assert (displays(document), problems(document)) == ([expected], [])


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (r"\dv{f}{x}", r"\frac{\mathrm{d}f}{\mathrm{d}x}"),
        (r"\dv[2]{x} f", r"\frac{\mathrm{d}^{2}}{\mathrm{d}x^{2}}f"),
        (r"\pdv{f}{x}{y}", r"\frac{\partial^{2}f}{\partialx\partialy}"),
        (r"\abs{x} \norm*{y}", r"\left|x\right|\left\|y\right\|"),
        (r"\qty(a) \qty\big[b] \qty{c}", r"(a)[b]\left\{c\right\}"),
        (r"\dd{x} \dd y", r"\mathrm{d}x\mathrm{d}y"),
        (r"\mqty[a & b]", r"\begin{bmatrix}a&b\end{bmatrix}"),
    ],
)
def test_the_physics_package_counts_only_when_loaded(call, expected):
    assert displays(tex(rf"\usepackage{{amsmath, physics}} \[ {call} \]")) == [expected]
    assert displays(tex(rf"\[ {call} \]")) == [call.replace(" ", "")]


@pytest.mark.parametrize(
    ("preamble", "opener", "closer"),
    [
        (r"\def\be{\begin{align}}\def\ee{\end{align}}", r"\be", r"\ee"),
        (r"\def\be{\begin{align}}\def\e{\end{align}}\def\ee{\e}", r"\be", r"\ee"),
        (r"\newenvironment{eq}{\begin{align}}{\end{align}}", r"\begin{eq}", r"\end{eq}"),
        (r"\newenvironment{eq}{\align}{\endalign}", r"\begin{eq}", r"\end{eq}"),
        (r"\NewEnviron{eq}{\begin{align}\BODY\end{align}}", r"\begin{eq}", r"\end{eq}"),
        (r"\NewDocumentEnvironment{eq}{+b}{\begin{align}#1\end{align}}{}", r"\begin{eq}", r"\end{eq}"),
        (r"\newcommand{\eq}[1]{\begin{align}#1\end{align}}", r"\eq{", "}"),
        (r"\def\ba#1\ea{\begin{align}#1\end{align}}", r"\ba", r"\ea"),
    ],
)
def test_shorthands_for_displays(preamble, opener, closer):
    document = tex(f"{preamble}{opener} a &= b {closer} Then")
    (formula,) = formulas(document)
    assert outline(document) == ["«a&=b»", "Then"]
    assert (formula.environment, formula.source.text[formula.start : formula.end]) == ("align", " a &= b ")


def test_a_macro_with_its_own_dollars_does_not_end_a_formula():
    assert outline(tex(r"\def\x{\ifmmode a\else$a$\fi}$\x+1$ and \x")) == ["‹a+1› and ‹a›"]


@pytest.mark.parametrize(
    "text", [r"\ifnum\value{page}>1 \[a\]\else\[b\]\fi", r"\newboolean{long}\ifthenelse{\boolean{long}}{\[a\]}{\[b\]}"]
)
def test_no_computed_test_hides_a_display(text):
    assert displays(tex(text)) == ["a", "b"]


@pytest.mark.parametrize(
    "fault",
    [r"\ifthenelse{\isodd{\x}}12", r"\ifnum\x>1 a\fi", r"\loop", r"\shut", r"\csname\x\endcsname", r"\only<+>a"],
)
def test_a_fault_in_one_display_costs_only_that_display(fault):
    document = tex(rf"\def\loop{{\csname\loop\endcsname}}\def\shut(#1){{$$}} $$ x = {fault} $$ and $$ a=b $$")
    assert [formula.error is None for formula in formulas(document)] == [False, True]


def test_a_bug_in_expanding_one_display_costs_only_that_display(monkeypatch):
    monkeypatch.setattr("derivlint.derivations.documents.sources.formulas.spell_unicode", lambda tokens: 1 / 0)
    broken, later = formulas(tex(r"\[ θ = 1 \] \[ a=b \]"))
    assert "internal error" in broken.error.message and later.error is None


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"a \pause = \alert<2>{b} \onslide<3->{+ c} \uncover<+->{+ d} \onslide<4-> + e", "a=b+c+d+e"),
        (r"a = \only<1>{?} \only<2-3>{b} \only<3->{+ c} \alt<1>{x}{+ d}", "a=b+c+d"),
        (r"Q(\action) \pause", r"Q(\action)"),
        (r"\color<2>{red} a < 2 > b", r"\color{red}a<2>b"),
    ],
)
def test_a_formula_is_read_as_on_its_last_slide(formula, expected):
    assert displays(tex(rf"\[ {formula} \]")) == [expected]


def test_every_slide_of_running_text_is_read():
    text = r"\begin{frame}<1-2>\item<1->One \only<1>{\[a\]}\only<2>{\[b\]}\begin{theorem}<2->[T]Two\end{theorem}"
    assert outline(tex(text)) == ["One", "«a»", "«b»", "<theorem>", "Two", "</theorem>"]


def test_a_body_spans_its_call_and_an_argument_itself():
    (formula,) = formulas(tex(r"\def\sq#1{#1^2}\[\sq{x}+y\]"))
    spans = [formula.source.text[token.start : token.end] for token in formula.tokens]
    assert spans == ["x", r"\sq{x}", r"\sq{x}", "+", "y"]


def test_retokenize_uses_the_macros_of_its_own_place():
    first, second = formulas(tex(r"\def\a{1}\[\a\]\def\a{2}\def\b{3}\[\a\]"))
    assert first.retokenize(r"\a") == first.tokens
    assert [token.text for token in first.retokenize(r"\b\def\a{9}")] == [r"\b"]
    assert [token.text for token in second.retokenize(r"\a\b")] == ["2", "3"]


def test_markdown_keeps_macros_from_formulas_and_from_text():
    text = "$\\newcommand{\\a}{1}$\n\n$$\\def\\b{2}$$\n\n\\newcommand{\\c}[1]{#1+3}\n\n$$\\a\\b\\c{x}$$"
    assert outline(markdown(text)) == ["«12x+3»"]


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        ("θ − α ≤ 2 × β · γ", r"\theta - \alpha \leq 2 \times \beta \cdot \gamma"),
        ("x² + y₁₂ + z⁻¹ + θ₁⁺ + Aᵀ", r"x^{2} + y_{12} + z^{-1} + \theta_{1}^{+} + A^{T}"),
        ("∑ ℝ 𝐱 𝑥 𝛉 𝒩 𝜗 ℓ", r"\sum \mathbb{R} \mathbf{x} x \boldsymbol{\theta} \mathcal{N} \vartheta \ell"),
        ("N\u0302 ŷ θ\u0302 x\u0304 𝐱\u0303", r"\hat{N} \hat{y} \hat{\theta} \bar{x} \tilde{\mathbf{x}}"),
        ("√x √12y √(a(b)+c) √{d} √π", r"\sqrt{x} \sqrt{12}y \sqrt{a(b)+c} \sqrt{d} \sqrt{\pi}"),
        ("a\u00a0=\u200b\u2009½ f′ µ", r"a = \frac{1}{2} f' \mu"),
        ("a =\u0338 b", r"a \neq b"),
    ],
)
def test_unicode_gives_the_tokens_of_its_latex(typed, latex):
    assert [token.text for token in math(typed, "a").tokens] == [token.text for token in math(latex, "b").tokens]


def test_words_keep_their_accents():
    assert spelling(math(r"ü \text{für $θ$}", "a")) == r"\ddot{u}\text{für$\theta$}"


def test_a_name_that_a_style_builds_from_a_counter_is_no_problem():
    style = r"\def\affil#1{\expandafter\gdef\csname affil\romannumeral\the\count\endcsname{#1}}"
    assert not problems(tex(style + r"\affil{Here} \[ a \]"))
    unclosed = tex(r"\def\open{\csname a\count}\open \[ a \]")
    assert displays(unclosed) == ["a"] and problems(unclosed)
