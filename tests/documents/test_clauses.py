"""Which clauses give facts, and which only mark their symbols. These tests read, and run no engine."""

import pytest
from documents.checked_text import derivation

from derivlint.derivations.documents.prose import parsing
from derivlint.derivations.documents.sources import load_text
from derivlint.derivations.documents.symbols.survey import ParsedSentence, Survey
from derivlint.derivations.documents.symbols.table import SymbolTable

SCALARS = r"\[ (x + y + n)^2 = 2x \]"
MATRIX = r"\[ (A + A) A = 2 A A \]"
RANDOM = r"\[ 2 \mathbb{E}[XY] = \mathbb{E}[X] + \mathbb{E}[Y] \]"


def step(prose, display=SCALARS):
    return derivation(f"{prose} Then {display}").steps[-1]


def facts(prose, display=SCALARS):
    return {fact.name for fact in step(prose, display).facts}


def sentence(text):
    pieces = list(enumerate(load_text(text, "paper.tex").blocks))
    return [item for item in Survey("paper.tex", SymbolTable()).items(pieces) if isinstance(item, ParsedSentence)][-1]


@pytest.mark.parametrize(
    "prose",
    [
        "Let $x > 0$.",
        "Let the learning rate $x > 0$ be fixed.",
        "Let $x$ be the noise variance.",
        "Let $x$ be a fixed positive constant.",
        "Let $x$ be smooth, real and positive.",
        "Let $y$ be the mean of $n$ and $x$ a positive number.",
        "The cart has mass $x > 0$ and rolls downhill.",
        "The cart rolls with speed $y$ and mass $x > 0$.",
        "We run the method with step size $x > 0$.",
        "The tolerance is $x > 0$.",
        "Because the rod is heavy, $x$ is positive.",
        "We know from (3) that $x > 0$.",
        "Note that $y$ is real and that $x > 0$.",
        "To keep things short, let $x > 0$.",
        "Without loss of generality, we may assume that $x > 0$.",
        "This cannot fail, since $x > 0$.",
        "Here $y$ is the width and $x > 0$ the height.",
    ],
)
def test_an_asserted_clause_gives_its_fact(prose):
    assert "x > 0" in facts(prose)


@pytest.mark.parametrize(
    "prose",
    [
        "Suppose $x > 0$ or $y > 0$.",
        "Suppose $x > 0$, or else $y > 0$.",
        "It is not true that $x > 0$ and $y > 0$.",
        "If $y > 0$ then $x > 0$. We move on.",
        "$x > 0$ if $y > 0$.",
        "$x > 0$ implies $y > 0$.",
        "$x > 0$ is impossible.",
        "We reject $x > 0$.",
        "The test rejects $x > 0$.",
        "The tests reject $x > 0$ at the usual level.",
        "The data contradict $x > 0$.",
        "We test the hypothesis $x > y$.",
        "Is $x > 0$?",
        "We hope to have $x > 0$.",
        "We must show that $x > 0$.",
        "We claim: $x > 0$.",
        "Our goal is $x > 0$.",
        "The event $x > 0$ has small probability.",
        "Stability requires $x > 0$.",
        "Typically, $x > 0$.",
        "We have $x > 0$ with high probability.",
        "We have $x > 0$ (in most cases).",
        "Smith assumes that $x > 0$, and $y > 0$.",
        "For $x > 0$ the claim is trivial.",
        "For a contradiction, suppose $x > 0$. That is absurd.",
        "The bound holds, with equality when $x = y$.",
        "The table assumes a tilt of $x = 0$.",
        "The sum of $x$ and $y$ is positive.",
        "The sum of $x^2$ and $y$ is positive.",
        "At least one of $x$ and $y$ is positive.",
        "Let $x$ be a number whose square is positive.",
        "Let $x$ be positive or zero.",
        "Let $x$ be mostly positive.",
        "Let $x$ be a positive multiple of $y$.",
        "Let $x$ be the negative log-likelihood.",
        "Let $x$ be the log variance.",
        "Here $n$ is the weight of the points $y$ and $x$, $p$ and $q$ are positive.",
        "Soit $x > 0$.",
    ],
)
def test_any_other_clause_gives_none(prose):
    assert not facts(prose)


@pytest.mark.parametrize(
    ("said", "holds"),
    [
        ("a symmetric matrix", True),
        ("a real symmetric weight matrix", True),
        ("a covariance matrix and thus symmetric", True),
        ("a matrix which is symmetric", True),
        ("a block symmetric matrix", False),
        ("almost symmetric", False),
        ("symmetric up to rounding", False),
        ("symmetric, up to rounding", False),
        ("symmetric in the limit", False),
        ("a matrix whose square is symmetric", False),
        ("a symmetric function", False),
    ],
)
def test_no_unknown_word_may_modify_a_property(said, holds):
    assert ("A is symmetric" in facts(f"Let $A$ be {said}.", MATRIX)) is holds


@pytest.mark.parametrize(
    ("said", "holds"),
    [
        ("independent", True),
        ("independent of each other", True),
        ("independent random variables with finite variance", True),
        ("no longer independent", False),
        ("independent of the treatment", False),
        ("independent under the null", False),
        ("independent random variables given the past", False),
        ("independent random variables under some measure", False),
        ("independent, given $Z$", False),
    ],
)
def test_independence_is_not_qualified(said, holds):
    assert ("X ⟂ Y" in facts(f"The errors $X$ and $Y$ are {said}.", RANDOM)) is holds


def test_a_remark_on_each_of_a_family_keeps_what_was_known():
    prose = r"Assume $\sum_i q_i = 1$. Each $q_i$ is positive."
    assert {"∑ᵢ qᵢ = 1", "qᵢ > 0"} <= facts(prose, r"\[ \sum_i 2 q_i = 2 \]")


def test_a_denial_ends_the_fact():
    assert not facts("Let $X$ and $Y$ be independent. Now $X$ and $Y$ are no longer independent.", RANDOM)


@pytest.mark.parametrize(
    ("turn", "lasts"),
    [
        ("", True),
        ("Suppose also that $x < 5$.", True),
        ("Otherwise, all is well.", False),
        ("Now suppose that $x < -1$.", False),
        ("In the other case, we argue alike.", False),
    ],
)
def test_a_case_ends_where_the_text_turns(turn, lasts):
    assert ("x > 0" in facts(rf"Suppose first that $x > 0$. Then \[ |x| + 1 = x + 1 \] {turn}")) is lasts


def test_the_inductive_step_ends_the_base_case_and_no_more():
    start = r"Let $x > 0$. Let $n = 1$. Then \[ x^n + 1 = x + 1 \]"
    assert {"x > 0", "n = 1"} <= facts(start)
    assert facts(start + " For the inductive step, we argue alike.") == {"x > 0"}


@pytest.mark.parametrize(
    ("later", "lasts"),
    [
        ("", True),
        ("The total $x$ grows.", True),
        ("From now on $x$ denotes the gap between the two.", False),
        (r"\section{Two} Take a model with $x$ regressors.", False),
    ],
)
def test_a_new_meaning_in_unknown_words_ends_the_old_one(later, lasts):
    assert ("x = 2y" in facts(rf"\section{{One}} Let $x = 2y$ be the total. {later}")) is lasts


def test_a_special_case_does_not_outlive_its_section():
    assert facts(r"\section{One} Let $x = y$.") == {"x = y"}
    assert not facts(r"\section{One} Let $x = y$. \section{Two}")


@pytest.mark.parametrize(("before", "defines"), [("", True), (r"\[ x + 1 = 1 + x \]", False)])
def test_a_formula_in_passing_defines_only_a_new_name(before, defines):
    assert ("x = 2y" in facts(before + " The device outputs $x = 2y$.")) is defines


@pytest.mark.parametrize(
    ("prose", "described", "restricted"),
    [
        ("Let $x$ be real.", False, False),
        ("Let $x$ be a positive integer.", False, False),
        ("Let $x$ be the curvature.", True, False),
        ("Let $x$ be an even integer.", True, True),
        ("Let $x$ be a real number which is at least four.", False, True),
        ("The price $x$ falls as demand rises.", True, True),
        ("We differentiate with respect to $x$.", False, False),
    ],
)
def test_unknown_words_mark_their_symbol(prose, described, restricted):
    said = [each for each in sentence(prose).declarations if "x" in each.names]
    assert any(each.described for each in said) is described
    assert (sentence(prose).unexplained == {"x"}) is restricted


def test_a_description_keeps_the_other_symbols_of_its_clause():
    said = sentence("The weight $w$ is computed from the sample $X$.").declarations
    assert {name for each in said if each.names == ["w"] for name in each.others} == {"X"}


@pytest.mark.parametrize(("later", "names"), [("The residuals were centred.", {"r_{#}"}), ("The sky was blue.", set())])
def test_a_sentence_speaks_of_a_symbol_by_its_noun(later, names):
    spoken = sentence(f"Consider the residuals $r_i$. {later}")
    assert spoken.names == spoken.unexplained == names


@pytest.mark.parametrize(
    ("lead", "unread"),
    [
        ("Since the noise is white,", True),
        ("In steady state,", True),
        ("The noise is white, so", True),
        ("Since $x > 0$,", False),
        ("By (3),", False),
        ("We get", False),
    ],
)
def test_grounds_that_were_not_understood_are_noticed(lead, unread):
    assert sentence(f"{lead} {SCALARS}").offers_unread_grounds is unread


@pytest.mark.parametrize(("after", "quoted"), [("This is wrong.", True), ("This is wrong if $x < 0$.", False)])
def test_the_sentence_after_a_display_may_call_it_a_mistake(after, quoted):
    assert (
        derivation(rf"Some write \[ (x + y)^2 = x^2 + y^2 \] {after}").steps[0].given == "quoted as a mistake"
    ) is quoted


@pytest.mark.parametrize("piece", ["the rate $x > 0$ and ", "$x$, ", "a symmetric, ", "if we assume that ", "big "])
def test_the_work_on_one_sentence_is_bounded(piece, monkeypatch):
    fed, tree = [], parsing._tree
    monkeypatch.setattr(parsing, "_tree", lambda start, tags: fed.append(len(tags)) or tree(start, tags))
    sentence(f"Let {piece * 30} $y$ be real.")
    assert 0 < max(fed) < 45
    fed.clear()
    sentence(f"Let {piece * 400} {'$y$ be real, ' * 100}.")
    assert not fed
