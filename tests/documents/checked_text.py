"""Checks a document given as a string, and puts the outcome in words that a test can compare."""

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load_text
from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.terms.printing import to_text


def derivation(text, name="paper.tex"):
    return read([load_text(text, name)])


def audit(text, name="paper.tex"):
    return check(derivation(text, name))


def word(entry):
    """The verdict, or the reason for an undecided one."""
    return str(entry.verdict.reason or entry.verdict.status)


def words(checked):
    return " ".join(map(word, checked.steps))


def flags(text):
    """The same, with `suspect` for a step that is only suspected."""
    checked = audit(text)
    suspected = {step for suspect in checked.suspects for step in suspect.steps}
    return " ".join("suspect" if entry.step.id in suspected else word(entry) for entry in checked.steps)


def verdicts(text, name="paper.tex"):
    return words(audit(text, name))


def last(text, name="paper.tex"):
    return audit(text, name).steps[-1]


def link(claim, before=""):
    """The verdict of a relation that continues a chain."""
    return word(last(rf"{before} \[ r = {claim} \]"))


def claims(text):
    """Each step as read, without white space."""
    return ["".join(to_text(step.claim).split()) for step in derivation(text).steps]


def under(place):
    """The source text that a caret points at."""
    return place.excerpt[place.column - 1 :][: place.length]


def display(*rows, environment="align"):
    """One row a line, the first of them in line 2."""
    return f"\\begin{{{environment}}}\n" + " \\\\\n".join(rows) + f"\n\\end{{{environment}}}\n"


def replaced(text, *replacements):
    """The text with the replacements made, each of which must quote what stands at its place."""
    lines = text.split("\n")
    for change in sorted(replacements, key=lambda change: -change.place.column):
        start = sum(len(line) + 1 for line in lines[: change.place.line - 1]) + change.place.column - 1
        whole = "\n".join(lines)
        assert whole.startswith(change.old, start)
        lines = (whole[:start] + change.new + whole[start + len(change.old) :]).split("\n")
    return "\n".join(lines)


def equation(formula, label):
    return display(rf"{formula} \label{{{label}}}", environment="equation")


def premises(entry):
    return [fact.name for fact in entry.verdict.premises]
