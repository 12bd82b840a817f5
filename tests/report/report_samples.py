"""Audits built by hand, so that the reports are tested apart from the checker."""

from dataclasses import replace

from derivlint.symbolic.model import verdict
from derivlint.symbolic.model.audit import Audit, CheckedStep, Finding, Repair
from derivlint.symbolic.model.derivation import (
    Derivation,
    Fact,
    Line,
    Paragraph,
    Place,
    Plot,
    Problem,
    Replacement,
    Role,
    Section,
    Series,
    Step,
    Table,
)
from derivlint.symbolic.model.evidence import Counterexample, Proof, Search
from derivlint.symbolic.model.suspect import Suspect
from derivlint.symbolic.model.verdict import Reason
from derivlint.symbolic.terms.term import Op, call, node, symbol

SOURCE = r"""\begin{align}
  (a+b)^2 &= a^2 - 2ab + b^2 \\
          &= a(a+2b) + b^2 \\
  \sqrt{a^2} &= a \\
  a + \weird{b} &= c \\
  a/a &= 1
\end{align}
"""
a, b, c = map(symbol, "abc")
WITNESS = Counterexample((("a", "1"), (r"\theta_{1}^{+}", "1/2")), "4", "0")
POSITIVE = Fact("a-positive", node(Op.GT, a, 0), description="The scale $a$ is positive")


def at(line, text, file="paper.tex"):
    excerpt = SOURCE.splitlines()[line - 1]
    return Place(file, line, excerpt.index(text) + 1, len(text), excerpt)


def proved(*facts, needs=(), without=None, side_conditions=()):
    proof = Proof("rational identity", tuple(range(len(facts))), side_conditions)
    return verdict.proved(proof, Search(points=12), facts, needs, without)


def audit_of(entries, findings=(), **fields):
    steps = tuple(entry.step for entry in entries)
    return Audit(Derivation(fields.pop("title", "paper.tex"), steps, **fields), tuple(entries), tuple(findings))


def document():
    """One step of each verdict, a finding with a repair, and a problem."""
    first, last = Line("L0", (a + b) ** 2), Line("L2", a * (a + 2 * b) + b**2)
    wrong, right = Line("L1", a**2 - 2 * a * b + b**2), Line("L1", a**2 + 2 * a * b + b**2)
    into = Step("1.1", first, wrong, place=at(2, "="), group="Eq. 1", notes=("$a$ is a real number",))
    out = Step("1.2", wrong, last, place=at(3, "="), group="Eq. 1")
    repair = Repair(
        "sign",
        wrong,
        Replacement("-", "+", at(2, "-")),
        a**2 + node(Op.MARK, -(2 * a * b)) + b**2,
        a**2 + node(Op.MARK, 2 * a * b) + b**2,
        (CheckedStep(replace(into, after=right), proved()), CheckedStep(replace(out, before=right), proved())),
    )
    root = Step("2", Line("L3", call("sqrt", a**2)), Line("L4", a), place=at(4, "="), group="Eq. 2")
    unread = Step("3", unread=r"unknown command \weird", place=at(5, "="), caret=at(5, r"\weird"), group="Eq. 3")
    quotient = Step("4", Line("L5", a / a), Line("L6", a**0), place=at(6, "="), group="Eq. 4")
    entries = [
        CheckedStep(into, verdict.refuted(WITNESS)),
        CheckedStep(out, verdict.refuted(WITNESS)),
        CheckedStep(root, proved(needs=[POSITIVE], without=Counterexample((("a", "-1"),), "1", "-1"))),
        CheckedStep(unread, verdict.undecided(Reason.UNREAD, unread.unread, "Add `% derivlint: define $w := b$`.")),
        CheckedStep(quotient, proved(POSITIVE, side_conditions=(node(Op.NE, a, 0),)), tainted_by=("1.1",)),
    ]
    cause = "The sign of $2ab$ is wrong."
    finding = Finding(("1.1", "1.2"), cause, repair, residual=4 * a * b, recovers=True, dependents=("4",))
    problems = (Problem("cannot find macros.sty", "paper.tex", at(1, r"\begin")),)
    return audit_of(entries, [finding], files=("paper.tex",), problems=problems)


def suspected(audit):
    """With a suspect that has every field, and one that stands beside no step."""
    place = at(5, r"\weird{b}")
    repair = Replacement(r"\weird{b}", "c", place)
    full = Suspect("one-edit", ("3",), place, "$b$ may be a slip for $c$", 80, node(Op.EQ, a, 0), repair)
    return replace(audit, suspects=(full, Suspect("malformed", (), at(2, "("), "this `(` is never closed", 40)))


def paper():
    """A derivation without source files, with every role and every kind of section."""
    source = document()
    entries = [replace(entry, step=replace(entry.step, place=None, caret=None)) for entry in source.steps]
    start, end = entries[0].step.before, entries[1].step.after

    def extra(step_id, role, title, outcome, rests_on=()):
        return CheckedStep(Step(step_id, start, end, role=role, title=title, rests_on=rests_on), outcome)

    entries += [
        extra("result-1", Role.RESULT, "The square expands", proved(), ("1.1", "1.2")),
        extra("result-2", Role.RESULT, "The root is $a$", verdict.refuted(WITNESS), ("2", "result-1")),
        extra("1.1-complex", Role.READING, "With $b$ imaginary", verdict.refuted(WITNESS), ("1.1",)),
        extra("corrected-2", Role.CORRECTION, "The root is $|a|$", proved(), ("result-2",)),
        extra("aside", Role.ASIDE, "The weights sum to one", verdict.refuted(WITNESS)),
    ]
    finding = source.findings[0]
    repair = replace(finding.repair, replacement=Replacement("-2ab", "2ab"))
    series = (Series(r"exact $\lambda$", (0, 1), (0, 2)), Series("simulated", (0, 1), (0.1, 1.9), (0.1, 0.1)))
    content = (
        Paragraph(r"Simulated with $\sigma = 2$."),
        Table(("Quantity", r"$\theta$"), (("mean", "0.25 ± 0.01"),)),
        Plot("Both sides agree.", r"$\lambda$", "loss", series),
    )
    return audit_of(
        entries,
        [replace(finding, repair=repair, reaches=("result-2",))],
        title="A short paper",
        introduction="It expands $(a+b)^2$.",
        sections=(Section("Numbers", content),),
        commentary={"1.1": "A slip of the pen."},
    )


def hostile(payload):
    """An audit with the payload in every field that a document can reach."""
    place = Place(payload, 1, 2, 1, payload)
    name, text = symbol(payload), f"{payload} ${payload}$"
    line = Line(payload, name, tex=payload)
    fact = Fact(text, node(Op.GT, name, 0), description=text)
    example = Counterexample(((payload, payload),), payload, payload, note=text)
    step = Step(payload, line, Line("other", name + 1), place=place, group=text, title=text, notes=(text,))
    mended = CheckedStep(step, proved(fact))
    marked = node(Op.MARK, name)
    repair = Repair(payload, line, Replacement(payload, payload + "x", place), marked, marked, (mended,))
    entries = [
        CheckedStep(step, verdict.refuted(example)),
        CheckedStep(replace(step, id="needs"), proved(fact, needs=[fact], without=example)),
        CheckedStep(Step("unread", caret=place, place=place), verdict.undecided(Reason.UNREAD, text, text)),
        CheckedStep(replace(step, id="result" + payload, role=Role.RESULT, rests_on=(payload,)), proved()),
        CheckedStep(replace(step, id="corrected", role=Role.CORRECTION), proved()),
    ]
    content = (Paragraph(text), Table((text,), ((text,),)), Plot(text, text, text, (Series(text, (0, 1), (0, 1)),)))
    audit = audit_of(
        entries,
        [Finding((payload,), text, repair, (repair,), name, dependents=(payload,))],
        title=text,
        files=(payload,),
        introduction=text,
        problems=(Problem(text, payload, place),),
        sections=(Section(text, content),),
        commentary={payload: text},
    )
    suspect = Suspect("one-edit", (payload,), place, text, 50, fact.statement, repair.replacement)
    return replace(audit, suspects=(suspect,))


def long_formulas():
    """The paper, with lines far wider than a page in every step."""
    cells = [call("exp", symbol(rf"\hat{{\theta}}_{{{number}}}^{{+}}") * (a - b)) for number in range(24)]
    long_sum = node(Op.ADD, *cells)
    tall = node(Op.SUM, c, a / b * node(Op.PART, long_sum, data="A"), node(Op.RANGE, 1, 9))
    term = node(Op.MUL, *cells) + c * (tall + long_sum) + long_sum / 2
    audit = paper()
    entries = [
        replace(entry, step=replace(entry.step, after=replace(entry.step.after, term=term)))
        if entry.step.after
        else entry
        for entry in audit.steps
    ]
    finding = audit.findings[0]
    repair = replace(finding.repair, before=node(Op.MARK, term), after=node(Op.MARK, long_sum))
    return replace(audit, steps=tuple(entries), findings=(replace(finding, repair=repair, residual=term),))
