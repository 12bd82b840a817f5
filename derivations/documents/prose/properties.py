"""Named properties of functions, as in "f is convex and L-smooth" and "x is a minimiser of f"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ....symbolic.terms.term import NAMED, ZERO, Op, Term, node
from ....symbolic.theories.properties.laws import LAWS, WITHOUT_CONSTANT
from ..formulas.calculus import GRADIENT
from ..formulas.letters import stem_of
from ..formulas.notation import Notation
from .words import Word

_LINKS = {"bounded-below": "by", "bounded-above": "by", "least-at": "of", "greatest-at": "of"}
_BOUNDS = ("bounded-below", "bounded-above")
_FUNCTION_LETTERS = ("f", "g", "\\ell")
_SIGNS = {"smooth": Op.GE, "Lipschitz": Op.GE, "strongly-convex": Op.GT}


def is_named(word: Word) -> bool:
    return word.meaning in LAWS.keys() - {"projection"} and (word.constant is not None or word.meaning not in _SIGNS)


def stated(
    subjects: Sequence[Term], words: Sequence[Word], attributes: Mapping[str, list[Term]], notation: Notation
) -> list[Term] | None:
    """None unless each word is said of a function, and each formula after the words belongs to one of them."""
    if attributes.keys() != {_LINKS[word.meaning] for word in words if word.meaning in _LINKS}:
        return None
    if any(len(values) != 1 for values in attributes.values()):
        return None
    facts: list[Term] = []
    for subject, word in ((subject, word) for subject in subjects for word in words):
        name, constant = word.meaning, attributes[_LINKS[word.meaning]][0] if word.meaning in _LINKS else word.constant
        if name.endswith("-at") and constant:
            subject, constant = constant, subject
        if name == "Lipschitz" and str(subject.data).startswith(GRADIENT):
            name, subject = "smooth", Term(subject.op, subject.args, subject.data.removeprefix(GRADIENT))
        if (
            function := _function(subject, notation, is_sure=name not in WITHOUT_CONSTANT and name not in _BOUNDS)
        ) is None:
            return None
        facts.append(node(Op.HAS, function, *filter(None, [constant]), data=name))
    return facts


def signs(words: Sequence[Word]) -> Iterator[Term]:
    """What a word says of its constant, also where the property holds only on some set."""
    for word in words:
        if word.meaning in _SIGNS and word.constant is not None and word.constant.op is Op.SYMBOL:
            yield node(_SIGNS[word.meaning], word.constant, ZERO)


def of_projection(subjects: Sequence[Term], notation: Notation) -> list[Term]:
    functions = (_function(subject, notation, is_sure=True) for subject in subjects)
    return [node(Op.HAS, function, data="projection") for function in functions if function]


def _function(subject: Term, notation: Notation, is_sure: bool) -> Term | None:
    """The name in `f`, `f_i` or `f(x)`. A set may be convex too, and a sequence increasing or bounded."""
    stem = stem_of(subject.data) if subject.op in NAMED else ""
    if not stem or not (is_sure or stem in notation.functions or stem.rstrip("_") in _FUNCTION_LETTERS):
        return None
    count = subject.data.count("#")
    if subject.op is Op.APPLY and [argument.op for argument in subject.args[count:]] != [Op.SYMBOL]:
        return None
    # As a function, a letter that is a variable too has a name of its own.
    name = subject.data + "{}" * (subject.op is not Op.APPLY and subject.data in notation.values)
    return Term(Op.INDEXED if count else Op.SYMBOL, subject.args[:count], name)
