"""What a sentence plainly says about its symbols: "A is symmetric", "positive reals a, b"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from ....symbolic.terms.term import INFINITY, INTEGERS, NAMED, ONE, ZERO, Op, Term, bare, call, node, plain
from ..formulas.chains import Chain, Size, listed, size_of
from ..formulas.cursor import DOTS
from .laws import law_in_words
from .sentences import SLOT, Sentence

_GROUP = r"⟦\d+⟧(?: \(⟦\d+⟧\))?(?:(?:, | and |, and )⟦\d+⟧(?: \(⟦\d+⟧\))?(?!-| (?:matri|vector)))*"
_NAMED_GROUP = rf"{_GROUP}(?:(?:,| and|, and) (?:the|an?|its|their)(?: [a-z-]+){{1,3}} {_GROUP})+(?= are\b)"
_SUBJECTS = re.compile(f"{_NAMED_GROUP}|{_GROUP}")
_VERB = re.compile(
    r" ?(?:(?:to|must|can|will) )?(?:(?=need not be)|be|is|are|denotes?|being|as(?= an? )|(?=an? ))\s?"
    r"| (?=(?:square and )?(?:orthogonal|symmetric|invertible|diagonal|positive definite)(?:[,.]| and |$))"
)
_OTHER_VERB = re.compile(
    r" (?:(?:both|all|each|must|always) )?(has|have|sums?|adds?|commutes?|anti-?commutes?|equals?|vanish\w*"
    r"|forms?|lies?|satisf\w+|solves?|takes?|depends?|varies|does|do|never|cannot|coincides?|agrees?|cancels?"
    r"|minimi\w+|maximi\w+|obeys?)\b"
)
_OWNED = re.compile(r"\b(of|in|on|to|from|between|over|by|at)( the( \w+){0,2})? $")
_RESTRICTING = (
    r"\b(even|odd|binary|acute|obtuse|prime|stochastic|triangular|centred|centered|normali[sz]ed|small|large)\b"
)
_HARMLESS = re.compile(
    r"is (an? |the |two |both |also |derived|written|called|chosen|used|obtained|given"
    r"|known|unknown|fixed|defined|constant|real|arbitrary|free|finite|smooth|continuous|differentiable|$)"
)
_PHRASE_END = re.compile(
    r"[;:.]|,(?! (?:non|pos|sym|inv|ind|real|not|equal|possibly|finite|and (?!let|⟦|the))\w*)"
    r"|\b(?:of|for|that|which|with|on|onto|in|from|between|whose|to|at|per|over"
    r"|such|so|where|following|having|then|if|when|given|by"
    r"|and (?:let|⟦|the|an?|we|is|are|has|have|write|define|assume|suppose|consider))(?![a-z])"
)
_PHRASE_START = re.compile(
    r".*(?:[;:.,(]|\b(?:of|for|that|which|with|on|in|from|between|to|at|over|let|be|is|are|where|if|and|as|then|by)\b)",
    re.DOTALL,
)
_NEGATED = re.compile(
    r"\b(?:(?:not(?: necessarily| assumed| always)?(?: to be)?|need not be) "
    r"|non-?(?!-?(?:negative|zero|singular|positive|random))"
    r"|a(?=symm)|skew-|anti-?)[\w-]+(?: (?:semi-?)?definite)?"
)
_GENERAL = re.compile(r"\b(arbitrary|any|all|every|general|generic|real|reals|correlated|dependent|possibly)\b")
_DERIVED = re.compile(
    r"\b(mean|means|average|sum|sums|total|variance|covariance|probability|solution|root|optimum|optimal|minimi[sz]er|maximi[sz]er"
    r"|estimates?|estimator|inverse|ratio|difference|product|norm|complement|residuals?|eigen\w+|derivative|gradient|function"
    r"|matrix of|normali[sz]ing|unit|orthonormal|projection|number|size|degrees|statistic|likelihood|entropy|error)\b"
)
_PROPERTIES = {
    "positive-definite": r"positive[ -]definite|\bs?pd\b|precision matri",
    "positive-semidefinite": r"semi-?[ ]?definite|\bpsd\b|covariance matri",
    "symmetric": r"\bsymmetric\b",
    "invertible": r"\binvertible|non-?singular",
    "orthogonal": r"\b(?:orthogonal|rotation)\b(?! (?:proj|vector))",
    "diagonal": r"\bdiagonal\b(?! (?:entr|elem))",
}
_PROJECTION = r"\b(project(ion|or)s?( matri(x|ces))?|hat matri(x|ces))$"
_PLAIN_PROJECTION = rf"^((an?|the|orthogonal|oblique|symmetric|square|real|⟦\d+⟧),? +)*{_PROJECTION}"
_MOMENT_WORDS = (
    ("(?:mean|expectation)", Op.EXPECT, 1),
    ("variance(?: matrix)?", Op.VARIANCE, 1),
    ("standard deviation", Op.VARIANCE, 2),
)
_SIGNS = {
    Op.GT: r"(?<!non-)\bpositive\b(?![ -](?:semi|defin|label|class|example|instance))"
    r"|\bstandard deviations?$|\bvariances?$",
    Op.GE: r"\bnon-?negative\b(?![ -]defin)",
    Op.LT: r"(?<!non-)\bnegative\b(?![ -](?:semi|defin|label|class|log|example|gradient))",
    Op.LE: r"\bnon-?positive\b",
    Op.NE: r"\bnon-?zero\b",
}


@dataclass
class Declaration:
    subjects: list[Term]
    phrase: str
    offset: int
    """Where the subjects stand in the sentence."""
    size: Size | None = None
    rest: str = ""
    """The sentence after the phrase."""
    formulas: Sequence[Sequence[Chain]] = field(default_factory=list)
    predicate: str = ""
    """The verb and the phrase after it."""

    @property
    def names(self) -> list[str]:
        return [subject.data for subject in self.subjects]

    @cached_property
    def affirmed(self) -> str:
        return _NEGATED.sub("", self.phrase)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.affirmed.strip()))

    @property
    def is_function(self) -> bool:
        return self.says(r"\b(functions?|maps?|mappings?|polynomials?)$")

    @property
    def is_event(self) -> bool:
        return self.says(r"\bevents?\b")

    @property
    def is_random_variable(self) -> bool:
        return self.says(r"random variables?$")

    @property
    def is_mean(self) -> bool:
        return self.says(r"\b(means?|averages?)$")

    @property
    def is_non_real(self) -> bool:
        return self.says(
            r"\b(complex|hermitian|unitary|quaternions?|boolean)\b|\b(operators?|group elements?)$|^(two )?sets$"
        )

    @property
    def gives_own_meaning(self) -> bool:
        """So that e and i are no longer the constants."""
        return bool(self.phrase) and not self.says(r"imaginary|euler|\bbase\b")

    @property
    def _is_projector(self) -> bool:
        """A random or learned projection is not idempotent, nor is a ridge hat matrix or the projection of Y."""
        clause = re.split("[;:.,]", self.rest)[0]
        qualified = clause.startswith("of ") or re.search(
            r"convex|ball|cone|simplex|ridge|smooth|penal|regulari", clause
        )
        return self.says(_PLAIN_PROJECTION) and not qualified

    @property
    def kind(self) -> str:
        """matrix, square, vector, scalar or ""."""
        if self.size:
            return "vector" if self.size[1] == ONE else "matrix"
        matrix_only = r"definite|non-?singular|idempotent|\bhat matri"
        if self.says(
            rf"{matrix_only}|(symmetric|invertible|square|orthogonal|diagonal|covariance|precision)\b.*\bmatri"
        ):
            return "square"
        if (self.says(r"(symmetric|invertible|orthogonal|diagonal)$") or self._is_projector) and all(
            name.lstrip("\\")[0].isupper() or "mathbf" in name for name in self.names
        ):
            return "square"
        if self.says(r"\bmatri(x|ces)\b"):
            return "matrix"
        if self.says(r"vectors?\b"):
            return "vector"
        return "scalar" if self.says(r"\b(scalars?|numbers?|integers?|reals)\b|\breal( constants?)?$") else ""

    @property
    def law(self) -> Term | None:
        sized = self.size is not None or any(subject.op is Op.APPLY for subject in self.subjects)
        return None if sized else law_in_words(self.phrase, self.rest, self.formulas)

    @property
    def random(self) -> bool | None:
        if self.law:
            return True
        if self.says(r"\b(non-?random|deterministic|constants?|fixed|known|parameters?)\b"):
            return False
        if self.says(r"\b(real|reals|scalars?)( numbers?)?$"):
            return False
        if self.predicate.startswith("ha") and re.match(r"with (\w+ )?(mean|variance|standard deviation)", self.rest):
            return True
        return (
            self.says(r"\b(random|drawn|sampled|distributed|i\.i\.d|iid|events?|uncorrelated|correlated)\b")
            or self._independent
            or None
        )

    @property
    def general(self) -> bool:
        return bool(_GENERAL.search(self.phrase) or _NEGATED.search(self.phrase))

    @property
    def derived(self) -> bool:
        """Whether the phrase describes a quantity that depends on others in a way not read."""
        return bool(_DERIVED.search(self.phrase)) and not self.says(
            r"\b(real|positive|arbitrary|natural|complex) numbers?"
        )

    @property
    def _independent(self) -> bool:
        stochastic = self.says(r"\bindependent\b(?! variables?$)|\bi\.i\.d|\biid\b")
        return stochastic and not self.says(r"linearly|conditionally")

    @property
    def varies_with(self) -> list[Term]:
        """What the subjects are said to depend on, as in "v depends on time"."""
        match = re.match(
            rf"(?:depends? on|varies with|is a function of|is functions of) (time|{_GROUP})",
            f"{self.predicate} {self.rest}",
        )
        if match is None:
            return []
        return [Term(Op.SYMBOL, data="t")] if match[1] == "time" else _group_subjects(match[1], self.formulas)

    @property
    def obscure(self) -> bool:
        """Whether the sentence says something of the subjects that yields no fact."""
        if self.says(_PROJECTION) and not self._is_projector:
            return True
        typed = self.predicate.startswith("is") and (self.kind or self.general or self.random is not None)
        understood = typed or _HARMLESS.match(self.predicate + " ")
        return self.says(_RESTRICTING) or (bool(self.predicate) and not understood and not any(self.facts()))

    def facts(self) -> Iterator[Term]:
        scalar = self.kind in ("", "scalar")
        for subject in self.subjects:
            if scalar:
                yield from self._ranges(subject)
            else:
                yield from self._matrix_facts(subject)
            yield from [node(Op.DISTRIBUTED, subject, law)] if (law := self.law) else self._moments(subject)
        yield from self._dependence()
        yield from self._relations()

    def _relations(self) -> Iterator[Term]:
        subjects, said = self.subjects, f"{self.predicate} {self.rest}"
        pairs = list(combinations(subjects, 2))
        if re.match(r"commutes? ", said):
            yield from (node(Op.EQ, first * second, second * first) for first, second in pairs)
        if self.says(r"mutually exclusive|\bdisjoint") and len(subjects) > 1:
            both = (node(Op.AND, node(Op.EQ, first, ONE), node(Op.EQ, second, ONE)) for first, second in pairs)
            yield from (node(Op.EQ, node(Op.PROBABILITY, event), ZERO) for event in both)
        if re.match(r"(sums?|adds?) (up )?to (one|1|unity)\b", said) and (total := self._total()):
            yield node(Op.EQ, total, ONE)
        eigen = re.match(r"of (?:the \w+ )?⟦(\d+)⟧ with (?:\w+ )?eigenvalue ⟦(\d+)⟧", self.rest)
        if eigen and self.says("eigenvector$"):
            matrices, values = (_subjects(self.formulas[int(slot)]) for slot in eigen.groups())
            yield from (node(Op.EQ, a * subjects[0], b * subjects[0]) for a, b in zip(matrices, values, strict=False))

    def _total(self) -> Term | None:
        cell = self.subjects[0]
        if len(self.subjects) > 1:
            return node(Op.ADD, *self.subjects)
        notation = self.formulas[0][0].notation if self.formulas[0] else None
        domain = notation.range_of_table(cell) if notation and cell.op is Op.INDEXED and len(cell.args) == 1 else None
        return node(Op.SUM, cell.args[0], cell, domain) if domain and cell.args[0].op is Op.SYMBOL else None

    def _ranges(self, subject: Term) -> Iterator[Term]:
        yield from (node(relation, subject, ZERO) for relation, pattern in _SIGNS.items() if self.says(pattern))
        if self.says(r"\bintegers?\b"):
            yield node(Op.MEMBER, subject, INTEGERS)
        if self.says(r"\bnatural numbers?\b") or (
            self.says(r"\bnumbers?$") and self.phrase.startswith("the") and self.rest.startswith("of ")
        ):
            yield node(Op.MEMBER, subject, node(Op.RANGE, ZERO, INFINITY))
        if self.says(r"\b(probabilit(y|ies)|discount factor)$") and subject.op is not Op.APPLY:
            yield node(Op.MEMBER, subject, node(Op.INTERVAL, ZERO, ONE, data="[]"))

    def _matrix_facts(self, subject: Term) -> Iterator[Term]:
        if self.kind == "vector":
            if self.says(r"\bunit\b"):
                yield node(Op.EQ, node(Op.TRANSPOSE, subject) * subject, ONE)
            return
        yield from (node(Op.HAS, subject, data=name) for name, pattern in _PROPERTIES.items() if self.says(pattern))
        if self._is_projector and self.says("orthogonal"):
            yield node(Op.HAS, subject, data="symmetric")
        if self._is_projector or self.says(r"\bidempotent"):
            yield node(Op.EQ, subject * subject, subject)

    def _moments(self, subject: Term) -> Iterator[Term]:
        if not self.random and not self.predicate.startswith("ha"):
            return
        qualified = self.rest.startswith(("with", "having"))
        clause = f"{self.affirmed} {re.split('[;:.]|, (?!and)', self.rest)[0] * qualified}"
        for word, op, power in _MOMENT_WORDS:
            if match := re.search(rf"{word} ⟦(\d+)⟧", clause):
                values = _subjects(self.formulas[int(match[1])], anything=True)
                if len(values) == 1 and not re.search(rf"{word}s", clause):
                    yield node(Op.EQ, node(op, subject), values[0] if power == 1 else values[0] ** power)
            elif match := re.search(rf"(zero|unit)[ -]{word}|{word}[ -](zero|one)", clause):
                yield node(Op.EQ, node(op, subject), ZERO if "zero" in match[0] else ONE)

    def _dependence(self) -> Iterator[Term]:
        subjects = self.subjects
        other = re.match(rf"(?:of|from|with) ({_GROUP})", self.rest)
        others = _group_subjects(other[1], self.formulas) if other else []
        if self.says(r"\buncorrelated\b"):
            pairs = [(a, b) for n, a in enumerate(subjects) for b in others or subjects[n + 1 :]]
            yield from (node(Op.EQ, node(Op.COVARIANCE, *pair), ZERO) for pair in pairs)
        given = re.match(rf"(?:(?:of|from) {_GROUP},? )?(?:given|conditional on) ({_GROUP})", self.rest.lstrip(", "))
        if not (self._independent or (given and self.says(r"\bconditionally independent"))):
            return
        condition = node(Op.TUPLE, *(_group_subjects(given[1], self.formulas) if given else ()))
        if others and self.says(r"independent$"):
            yield node(Op.INDEPENDENT, condition, node(Op.TUPLE, *subjects), node(Op.TUPLE, *others))
        elif self.says(r"\bpairwise\b"):
            for position, first in enumerate(subjects):
                yield from (
                    node(Op.INDEPENDENT, condition, node(Op.TUPLE, first), node(Op.TUPLE, second))
                    for second in subjects[position + 1 :]
                )
        elif len(subjects) > 1:
            yield node(Op.INDEPENDENT, condition, *(node(Op.TUPLE, subject) for subject in subjects))
        elif subjects[0].op is Op.INDEXED and not given and not others:
            yield node(Op.INDEPENDENT_FAMILY, data=subjects[0].data)


def declarations(sentence: Sentence, formulas: Sequence[Sequence[Chain]]) -> Iterator[Declaration]:
    text = sentence.lower
    for group in _SUBJECTS.finditer(text):
        preceding, following = text[: group.start()], text[group.end() :]
        if re.match(r"[ -](dimensional|th\b|by)", following) or _sizes(group[0].split(" ")[0], formulas):
            continue
        for item in re.finditer(r"⟦(\d+)⟧(?: \((⟦\d+⟧)\))?", group[0]):
            chains = formulas[int(item[1])]
            size = _sizes(item[2] or "", formulas) or _space(chains)
            if size and (subjects := _subjects(chains)):
                yield Declaration(subjects, "", group.start(), size)
        subjects = _group_subjects(group[0], formulas)
        before = _phrase_before(preceding, formulas)
        if re.search(r"\b(matrix|vector)$", before) and not re.match(r" (are|be)\b", following):
            subjects = _group_subjects(group[0].split(" and ")[0], formulas)  # as in "the matrix X and λ > 0"
        # In "the rank of A is positive", A is not the subject.
        predicates = list(_predicates(following))
        if _OWNED.search(preceding):
            unread = (f"{verb} {phrase}" for verb, phrase, _ in predicates if verb == "is" and phrase)
            yield from (Declaration(subjects, "", group.start(), predicate=words) for words in unread if subjects)
            predicates = []
        for verb, phrase, rest in (predicates or [("", "", following.lstrip())]) if subjects else ():
            described = " ".join(filter(None, (before, phrase)))
            if described == "orthogonal" and re.search(r"(variables|vectors|spaces|functions)\b", preceding):
                described += " to each other"
            measured = re.match(r"of (size|shape|dimensions?) ⟦\d+⟧", rest)
            size = _sizes(described + (measured[0] if measured else ""), formulas) or _length(described, formulas)
            yield Declaration(subjects, described, group.start(), size, rest, formulas, f"{verb} {phrase}".strip())


def _predicates(text: str) -> Iterator[tuple[str, str, str]]:
    """The verb, the phrase after it, and what follows; again after each "and is" or "and has"."""
    if copula := _VERB.match(text):
        phrase, rest = _phrase_after(text[copula.end() :])
        yield "is", phrase, rest
    elif verb := _OTHER_VERB.match(text):
        rest = text[verb.end() :].lstrip()
        yield verb[1], "", f"with {rest}" if verb[1] in ("has", "have") else rest
    else:
        return
    if more := re.match(r"[^;:.]*?,? ?and(?= (is|are|has|have) )", rest):
        if not re.search(r"⟧ ?and$", more[0]) or not re.search(r"\b(let|where|if)\b", more[0]):
            yield from _predicates(rest[more.end() :])


def _phrase_before(text: str, formulas: Sequence[Sequence[Chain]]) -> str:
    start = _PHRASE_START.match(text)
    phrase = text[start.end() :] if start else text
    for slot in reversed(list(SLOT.finditer(phrase))):
        if not _sizes(slot[0], formulas) and not phrase[slot.end() :].startswith("-dim"):
            return phrase[slot.end() :].strip()
    return phrase.strip()


def _phrase_after(text: str) -> tuple[str, str]:
    end = _PHRASE_END.search(text.replace("i.i.d.", "i_i_d_"))
    return (text[: end.start()].strip(), text[end.start() :]) if end else (text.strip(), "")


def _group_subjects(group: str, formulas: Sequence[Sequence[Chain]]) -> list[Term]:
    slots = SLOT.findall(re.sub(r" \(⟦\d+⟧\)", "", group))
    return [subject for slot in slots for subject in _subjects(formulas[int(slot)])]


def _subjects(chains: Sequence[Chain], anything: bool = False) -> list[Term]:
    """The symbols that a formula introduces: `x`, `a, b > 0`, `0 < p < 1`, `σ²`."""
    found: list[Term] = []
    for chain in chains:
        terms = [plain(term) for term in chain.terms]
        middle = len(terms) == 3 and "=" not in chain.signs and not (terms[0].names and terms[1].op not in NAMED)
        candidates = listed(terms[middle or (len(terms) == 2 and not terms[0].names)]) if chain.read else []
        found += [term for term in candidates if term != DOTS and (term.op in NAMED or anything)]
    return found


def _sizes(text: str, formulas: Sequence[Sequence[Chain]]) -> Size | None:
    for slot in SLOT.findall(text):
        for chain in formulas[int(slot)]:
            if not chain.signs and (size := size_of(chain.sides[0], chain.notation)):
                return size
    return None


def _space(chains: Sequence[Chain]) -> Size | None:
    return next((size_of(chain.sides[-1], chain.notation) for chain in chains if chain.signs[-1:] == ["\\in"]), None)


def _length(phrase: str, formulas: Sequence[Sequence[Chain]]) -> Size | None:
    match = re.search(r"⟦(\d+)⟧-(dimensional .*)?vector", phrase)
    lengths = _subjects(formulas[int(match[1])], anything=True) if match else []
    return (lengths[0], ONE) if lengths else None


def known_function(declaration: Declaration) -> Term | None:
    """The definition of a function that the prose calls by its usual name."""
    subject = declaration.subjects[0]
    variable = Term(Op.SYMBOL, data="u")
    bodies = {
        r"\b(logistic|sigmoid)( function)?$": 1 / (1 + call("exp", -variable)),
        r"\bsoftplus( function)?$": call("log", 1 + call("exp", variable)),
    }
    body = next((body for pattern, body in bodies.items() if declaration.says(pattern)), None)
    if body is None or len(declaration.subjects) > 1 or len(bare(subject).args) > 1:
        return None
    return node(Op.DEFINE, node(Op.APPLY, variable, data=subject.data), body)
