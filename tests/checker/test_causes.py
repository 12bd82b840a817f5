"""Which line is blamed, and what falls with it."""

import pytest
from documents.checked_text import audit, display, replaced, verdicts, words

from derivlint.symbolic.terms.printing import to_text


def test_a_wrong_middle_line_is_one_finding():
    text = display("(a+b)^2 - b^2 &= (a+b)(a+b) - b^2", "&= a^2 - 2ab", "&= a(a + 2b)")
    checked = audit(text)
    (finding,) = checked.findings
    assert words(checked) == "proved refuted refuted"
    assert (finding.steps, finding.repair.replacement.place.line, finding.recovers) == (("1.2", "1.3"), 3, True)
    assert verdicts(replaced(text, finding.repair.replacement)) == "proved proved proved"


def test_a_middle_line_beyond_repair_is_still_one_finding():
    (finding,) = audit(display("(a+b)^2 - b^2 &= 7a^3 - 5b^4 + 11", "&= a(a + 2b)")).findings
    assert (finding.steps, finding.repair, finding.recovers) == (("1.1", "1.2"), None, True)


def test_a_slip_that_is_carried_on_is_one_finding():
    text = display("(a+b)^2 - b^2 &= a^2 - 2ab", "&= a(a - 2b)", "&= (a - 2b) a")
    checked = audit(text)
    (finding,) = checked.findings
    assert words(checked) == "refuted proved proved"
    assert ([change.place.line for change in finding.repair.follow_ups], finding.recovers) == ([3, 4], False)
    assert verdicts(replaced(text, finding.repair.replacement, *finding.repair.follow_ups)) == "proved proved proved"


def test_a_slip_is_carried_through_rearranged_equations():
    text = display("2x + 6 &= 4y", r"\iff 2x &= 4y + 6", r"\iff x &= 2y + 3")
    (finding,) = audit(text).findings
    assert verdicts(replaced(text, finding.repair.replacement, *finding.repair.follow_ups)) == "given proved proved"


def test_two_slips_are_two_findings():
    text = display("(a+b)^2 + (c+1)^2 &= a^2 - 2ab + b^2 + (c+1)^2", "&= (a-b)^2 + c^2 + 3c + 1")
    assert [finding.steps for finding in audit(text).findings] == [("1.1",), ("1.2",)]


def test_recovery_is_left_open_where_a_later_step_is_unread():
    (finding,) = audit(display("(a+b)^2 - b^2 &= a^2 - 2ab", r"&= \mystery")).findings
    assert finding.recovers is None


def test_later_equations_that_rest_on_the_slip_are_listed():
    text = display("L = (a+b)^2 - b^2 = a^2 - 2ab") + "Hence" + display("L = a(a - 2b)") + display("2(c+1) = 2c + 2")
    (finding,) = audit(text).findings
    assert (finding.steps, finding.dependents) == (("1.2",), ("2.1",))


def test_nothing_rests_on_a_slip_from_which_the_chain_recovers():
    text = display("L = (a+b)^2 - b^2 = a^2 - 2ab = a(a + 2b)") + "Hence" + display("L = 2ab + a^2")
    checked = audit(text)
    assert words(checked) == "given refuted refuted proved"
    assert [finding.dependents for finding in checked.findings] == [()]


def test_without_a_repair_the_residual_shows_the_terms_that_differ():
    (finding,) = audit(r"For all real $a, b, c$, \[ (a+b)^3 + c = a^3 + b^3 + 5 + c \]").findings
    assert finding.repair is None
    assert finding.residual.names == {"a", "b"}
    assert "".join(to_text(finding.residual).split()) == "3a²b+3ab²-5"


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("(a-b)^2 = a^2 + 2ab + b^2", "A sign is wrong: $2ab$ should be $-2ab$."),
        ("c(a + b + 1) = ca + b + c", "The factor $c$ is missing."),
        ("c(a + b) + d = ca + cb + cd", "The factor $c$ is one too many."),
        (r"\sum_{i=1}^n a_i x_i = a_i \sum_{i=1}^n x_i", "The index $i$ is used outside the sum that it belongs to."),
    ],
)
def test_the_cause_is_put_in_words(claim, cause):
    (finding,) = audit(rf"Then \[ {claim} \]").findings
    assert finding.cause.replace(" ", "") == cause.replace(" ", "")
