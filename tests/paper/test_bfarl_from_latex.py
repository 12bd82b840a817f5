"""The appendix, read from its LaTeX under the example's notation file, and that file's keys."""

from dataclasses import replace
from pathlib import Path

import pytest

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load
from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.checker.question import Question

EXAMPLE = Path(__file__).parents[2] / "examples" / "bfarl"
BOTH = ["z-independent-of-a", "constant-flip-rates"]
# The ids count relation signs, so the one step printed in Eq. 16 is the audit's 16.2.
EXPECTED = {
    **dict.fromkeys(("15.2", "15.3", "18.1", "19.3", "20.2", "20.5", "24.1"), ("proved", [])),
    **dict.fromkeys(("20.1", "21.1", "22.1", "23.1", "23.2"), ("given", [])),
    **dict.fromkeys(("24.2", "24.3"), ("refuted", [])),
    "15.1": ("conditional", BOTH[:1]),
    "16.1": ("conditional", BOTH),
    "23.3": ("conditional", ["negatives-kept"]),
}
FALSE = ("19.1", "19.2", "20.3", "20.4")  # to search for their repairs would take long


@pytest.fixture(scope="module")
def appendix():
    return read([load(str(EXAMPLE / "appendix.md"))])


def test_the_notation_file_is_short():
    assert len((EXAMPLE / "derivlint.toml").read_text(encoding="utf-8").splitlines()) <= 30


def test_the_printed_steps_get_the_verdicts_of_the_audit(appendix):
    steps = tuple(step for step in appendix.steps if step.id not in FALSE)
    checked = check(replace(appendix, steps=steps)).steps
    found = {each.step.id: (each.verdict.status, [fact.name for fact in each.verdict.needs]) for each in checked}
    assert found == EXPECTED


@pytest.mark.parametrize("name", FALSE)
def test_a_false_step_fails_under_all_the_assumptions_and_nothing_excuses_it(appendix, name):
    [step] = (step for step in appendix.steps if step.id == name)
    question = Question.of(step)
    assert question.assuming(*question.assumptions).refute(4).counterexample
    assert not step.doubts


def written(folder, settings, text):
    (folder / "derivlint.toml").write_text(settings)
    (folder / "note.md").write_text(text)
    return read([load(str(folder / "note.md"))])


def test_a_rule_takes_balanced_arguments_and_sees_earlier_rules(tmp_path):
    rules = "[notation]\n'\\sq(#1)' = '\\pw(#1, 2)'\n'\\pw(#1, #2)' = '(#1)^{#2}'\n"
    derivation = written(tmp_path, rules, "$$ \\sq(2(a + 1)) = 4(a + 1)^2 = \\pw(a + 1, 2) + 3 $$\n")
    assert [each.verdict.status for each in check(derivation).steps] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("[notation]\n'#1 x' = 'y'", "must begin and end"),
        ("[notation]\n'f(#1)' = '#2'", "has no `#2`"),
        ("[notation]\n'f(#1, #1)' = '#1'", "stands twice"),
        ("notation = ['x']", "table of strings"),
        ("optional.small = 'x +'", "not one relation"),
        ("complete = 'yes'", "true or false"),
    ],
)
def test_a_bad_setting_is_an_error_with_its_place(tmp_path, settings, complaint):
    [problem] = written(tmp_path, settings, "$$ a + a = 2a $$\n").problems
    assert complaint in problem.message
    assert (problem.fatal, problem.place.line) == (True, 1)
