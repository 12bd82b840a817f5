"""The grammar of one side of a relation. It reads all of the side, or reports where it cannot."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from ....symbolic.terms.term import COMPARISONS, INFINITY, NAMED, PI, Op, Term, bare, node, number
from . import (
    atoms,
    brackets,
    calculus,
    calls,
    conjugates,
    environments,
    evaluation,
    functions,
    integrals,
    moments,
    names,
    numerals,
    series,
    sets,
    states,
    uninterpreted,
    units,
    vectors,
)
from . import vocabulary as words
from .cursor import DOTS, MAX_NESTING, Cursor, Item, Remarks, Surroundings
from .lexemes import Lead, Lexeme
from .notation import Notation, Topic

_MAX_FACTORS = 2000
_TIMES = ("\\cdot", "\\times", "*")
_INFIXES = words.OTHER_PRODUCTS | {"\\otimes"}
_QUANTIFIERS = ("\\forall", "\\exists")
_SEPARATORS = frozenset({",", "\\\\", "\\forall"})
_AFTER_A_SET = _SEPARATORS | words.BARS | {":", ";"}
_RESTRICTORS = frozenset({":", ";", "\\mid"})
_STARTS = frozenset(words.CLOSERS).union(
    words.BIG_OPERATORS,
    words.PREFIXES,
    ("\\frac", "\\sqrt", "\\binom", "\\underbrace", "\\overbrace", "\\infty", "\\dots", "\\prescript"),
    ("\\overset", "\\underset"),
)


def parse(
    lexemes: Sequence[Lexeme], notation: Notation, surveying: bool, flipped: Collection[str], surroundings: Surroundings
) -> tuple[Term, Remarks]:
    """A side, or a TUPLE for a list with commas. Raises UnreadError."""
    parser = Parser(lexemes, notation, surveying, flipped)
    parser.surroundings = surroundings
    if surroundings.sign in ("\\in", "\\notin"):
        parser.own_bracket = 0
    if surveying:
        series.note_dotted_lists(parser)
    for command in filter(None, (lexeme.guessed for lexeme in lexemes)):
        parser.remarks.vague[None] = f"`{command}` is not defined"
        parser.remarks.notes[f"`{command}` is not defined, and is given its customary meaning."] = None
    items = parser.items()
    if parser.take("|", "\\mid"):
        parser.remarks.opaque = "conditional distributions" if items[0].op in NAMED else "a bar between two terms"
        items = [parser.make(0, Op.APPLY, *items, *parser.items(), data="\\mathrm{given}")]
    if parser.peek():
        raise parser.unexpected()
    term = items[0] if len(items) == 1 else parser.make(0, Op.TUPLE, *items)
    return term, parser.remarks


class Parser(Cursor):
    depth = 0
    open_bars = 0
    integrals = 0
    """How many integrals at this bracket level still wait for their differential."""
    in_arguments = in_index = False
    body_start = -1
    """Where the body of the last sum, integral or limit starts."""
    own_bracket = -1
    """Where a bracket would belong to what precedes it, as in sin[x], or stand for a set."""

    def __init__(
        self, lexemes: Sequence[Lexeme], notation: Notation, surveying: bool = False, flipped: Collection[str] = ()
    ) -> None:
        super().__init__(lexemes, notation, surveying, flipped)
        self.differentials: list[Term] = []
        """Those of waiting integrals that stood inside a factor."""

    @contextmanager
    def nested(self, arguments: bool = False) -> Iterator[None]:
        if self.depth >= MAX_NESTING:
            raise self.malformed(f"brackets and scripts are nested more than {MAX_NESTING} deep")
        saved = self.depth, self.open_bars, self.integrals, self.in_arguments
        self.depth, self.open_bars, self.integrals, self.in_arguments = self.depth + 1, 0, 0, arguments
        try:
            yield
        finally:
            self.depth, self.open_bars, self.integrals, self.in_arguments = saved

    @contextmanager
    def window(self, first: int, end: int) -> Iterator[None]:
        """Read just these lexemes, all of them, and keep the position."""
        saved, hidden = self.position, self.texts[end]
        self.position, self.texts[end] = first, ""
        try:
            with self.nested():
                yield
            if self.peek():
                raise self.unexpected()
        finally:
            self.position, self.texts[end] = saved, hidden

    def within(self, first: int, end: int) -> Term:
        with self.window(first, end):
            term = self.statement()
            return self.make(first, Op.DIV, term, self.expression()) if self.take("\\over") else term

    def listing(self, first: int, end: int) -> list[Item]:
        """The entries of a script that may hold several variables and conditions."""
        if self.texts[first] in ("\\substack", "\\begin{subarray}"):
            first, end = first + 1 + (self.texts[first] == "\\substack"), end - 1
        level = [position for position in self.level(first) if position < end]
        lone_bar = [self.texts[position] for position in level].count("|") == 1
        items, restricts = [], False
        for position in (*level, end):
            text = self.texts[position]
            worded = position < end and Lead.JOINING in self.lexemes[position].lead and self.texts[position - 1] != "_"
            narrows = worded or text in _RESTRICTORS or (text == "|" and lone_bar)
            if position == end or narrows or text in _SEPARATORS:
                items += [Item(self.within(first, position), first, position, restricts)] if first < position else []
                first, restricts = position + 1, restricts or narrows
        return items

    def argument(self) -> Term:
        """What a script or a command such as \\frac takes: a group, or one token."""
        if self.word() and self.peek(1) in ("(", "["):
            return self.primary()
        if self.peek() == "\\frac":
            with self.nested():
                return self.primary()
        if self.peek() == "{":
            return brackets.group(self)
        return self.within(*self.script())

    def arguments(self) -> list[list[Term]]:
        """A bracketed list, in groups that bars or semicolons separate."""
        opener = self.position
        closer = words.CLOSERS[self.advance()]
        with self.nested(arguments=True):
            groups = [self.items()]
            while self.take("|", "\\mid", "\\|", ";", ":"):
                if self.peek(-1) == ":":
                    self.remarks.opaque = "sets given by a condition"
                self.position += self.peek() == "|" == self.peek(-1) and not self.lexeme.blank
                groups.append(self.items())
        if len(groups) == 1 and len(groups[0]) == 2 and self.texts[opener] + self.peek() in ("(]", "[)"):
            ends = self.texts[opener] + self.advance()
            return [[self.make(opener, Op.TUPLE, *groups[0], data=ends)]]  # the measure of an interval
        self.close(opener, closer)
        return groups

    def items(self) -> list[Term]:
        items: list[Term] = []
        quantified = False
        while not items or self.take(",", *["."] * quantified) or self.peek() in _QUANTIFIERS:
            if self.take(*_QUANTIFIERS):
                quantified = True
                self.remarks.opaque = "quantifiers"
                self.take("!")
            items.append(self.statement())
        return items

    def statement(self) -> Term:
        """Events and conditions, which stand only inside brackets; or just an expression."""
        start = self.position
        term = self.comparison()
        while self.peek() in words.SET_OPERATORS or (self.word() and self.lexeme.joins):
            either = Lead.ALTERNATIVE in self.lexeme.lead
            joint = self.advance()
            other = self.comparison()
            if (
                joint in ("\\cap", "\\cup")
                and Op.NUMBER in (term.op, other.op)
                and not (term.ops | other.ops) & COMPARISONS
            ):
                term = self.make(start, Op.CALL, term, other, data="max" if joint == "\\cup" else "min")  # n ∨ 1
                continue
            other = node(Op.NOT, other) if joint == "\\setminus" else other
            term = self.make(start, Op.OR if either or joint == "\\cup" else Op.AND, term, other)
        return term

    def comparison(self) -> Term:
        start = self.position
        if self.take("\\neg"):
            with self.nested(self.in_arguments):
                return self.make(start, Op.NOT, self.comparison())
        first = left = self.expression()
        links = []
        while self.peek() in words.RELATIONS:
            sign = self.advance()
            if sign not in (*words.COMPARISONS, "\\in", "\\notin"):
                self.remarks.opaque = f"the relation ${sign}$ inside a formula"
            right = self.set_expression() if sign.endswith("in") else self.expression()
            link = self.make(start, words.COMPARISONS.get(sign, Op.MEMBER), left, right)
            links.append(node(Op.NOT, link) if sign == "\\notin" else link)
            left = right
        return self.make(start, Op.AND, *links) if len(links) > 1 else links[0] if links else first

    def set_expression(self) -> Term:
        """In x ∈ A ∩ B the sign joins sets, and in x ∈ A ∩ y ∈ B it joins events."""
        start = self.own_bracket = self.position
        term = self.expression()
        for _ in range(MAX_NESTING):
            if self.peek() not in words.SET_OPERATORS or not self.joins_sets():
                break
            sign, self.own_bracket = self.advance(), self.position
            term = self.uninterpreted(start, f"# {sign} #", term, self.expression(), about="operations on sets")
        return sets.as_set(term)

    def joins_sets(self) -> bool:
        rest = takewhile(lambda text: text not in _AFTER_A_SET, (self.texts[n] for n in self.level(self.position)))
        return words.RELATIONS.isdisjoint(rest)

    def expression(self) -> Term:
        return atoms.or_atom(self, self.sum, one_term=False)

    def sum(self) -> Term:
        start, terms = self.position, [self.signed()]
        for _ in range(MAX_NESTING):
            while self.peek() in words.SIGNS and not (self.integrals and self.differentials):
                self.guard_length(terms)
                if self.in_arguments and len(terms) == 1 and self.peek(1 + (self.peek(1) == "0")) in (")", ","):
                    return uninterpreted.one_sided(self, start, terms[0])
                terms.append(self.signed())
            if any(DOTS in (term, *term.args[:1]) for term in terms) and len(terms) > 1:
                terms = series.fill_in(self, terms, Op.SUM)
            term = terms[0] if len(terms) == 1 else self.make(start, Op.ADD, *terms)
            if self.take("\\bmod"):
                terms = [uninterpreted.remainder(self, start, term)]
            elif self.peek() in words.OTHER_SUMS and self.peek(1) != "^":
                terms = [uninterpreted.infix(self, start, term, frozenset())]
            else:
                return term
        raise self.malformed(f"more than {MAX_NESTING} operations in a row")

    def guard_length(self, parts: Sequence[object]) -> None:
        if len(parts) > _MAX_FACTORS:
            raise self.malformed(f"more than {_MAX_FACTORS} terms or factors in a row")

    def signed(self, stop: Collection[str] = ()) -> Term:
        start, negative, either = self.position, False, False
        if self.peek() in words.SIGNS and (value := uninterpreted.sign_as_value(self)):
            return value
        while self.peek() in words.SIGNS:
            if self.position > start and self.peek() in ("\\pm", "\\mp") and self.peek() == self.peek(-1):
                raise self.malformed(f"`{self.peek()}` stands twice in a row")
            if self.lexeme.repeated:
                negative ^= not self.choose("minus", True, "a minus repeated after a break", "two minus signs")
            negative ^= self.peek() in ("-", "\\mp")
            either |= self.advance() in ("\\pm", "\\mp")
        term = self.product(stop)
        term = uninterpreted.plus_or_minus(self, start, term) if either else term
        return self.make(start, Op.NEG, term) if negative else term

    def product(self, stop: Collection[str] = ()) -> Term:
        return atoms.or_atom(self, lambda: self.multiply(self.position, self.factors(stop)), one_term=True)

    def multiply(self, start: int, factors: list[Term]) -> Term:
        if DOTS in factors and len(factors) > 1:
            factors = series.fill_in(self, factors, Op.PRODUCT)
        return factors[0] if len(factors) == 1 else self.make(start, Op.MUL, *factors)

    def factors(self, stop: Collection[str] = ()) -> list[Term]:
        start = self.position
        factors = [self.factor()]
        chained, last_start = 0, start
        while self.peek() not in stop and self.word() not in stop:
            self.guard_length(factors)
            is_infix = self.peek() in _INFIXES or uninterpreted.at_colon(self)
            if self.peek() == "/" or is_infix or (self.peek() in _TIMES and self.peek(1) == "_"):
                if (chained := chained + 1) > MAX_NESTING:
                    raise self.malformed(f"more than {MAX_NESTING} operations in a row")
                factors = [self.divided(start, self.multiply(start, factors))]
            elif self.peek() in _TIMES:
                if self.peek() == "*" and self.notation.mentions(Topic.CONVOLUTION):
                    self.remarks.opaque = "convolutions"
                sign = self.peek()
                while self.take(*_TIMES):
                    pass
                if not integrals.at_differential(self):
                    following_start = self.position
                    factors.append(self.signed_factor())
                    if sign != "*" and vectors.ends_in_two_vectors(self, factors, sign):
                        product = vectors.inner_product if sign == "\\cdot" else vectors.cross_product
                        factors[-2:] = [product(self, last_start, *factors[-2:])]
                    else:
                        last_start = following_start
            elif evaluation.at_bar(self):
                self.position += 2
                if start and self.texts[start - 1] in words.SIGNS:
                    self.remarks.vague[None] = "it is not clear how far back this bar reaches"
                if (
                    evaluation.is_derivative(factors[-1])
                    and self.texts[self.script_range()[1] + (self.peek() == "{")] != "^"
                ):
                    factors[-1] = self.postfix(last_start, evaluation.evaluated(self, last_start, factors[-1]))
                else:
                    factors = [self.postfix(start, evaluation.evaluated(self, start, self.multiply(start, factors)))]
            elif units.at_unit(self, factors[-1]):
                factors.append(units.unit(self))
            elif self.starts_factor():
                if self.lexeme.apart and not self.is_d(self.position):
                    raise self.error("a wide space stands before this, so it may be no factor")
                if numerals.is_glued_on(self, factors[-1]):
                    self.remarks.opaque = "a digit right after a name, which is hardly a factor"
                last_start = self.position
                factors.append(self.factor())
            else:
                break
        return factors

    def divided(self, start: int, numerator: Term) -> Term:
        is_usual = self.peek(1) != "_" and numerator.op is not Op.NUMBER  # 2 ⊙ 3 is some other product
        if is_usual and self.take("\\otimes"):
            return self.make(start, Op.CALL, numerator, self.product(stop=_INFIXES), data="kron")
        if is_usual and self.take("\\odot"):
            return self.make(start, Op.CALL, numerator, self.product(stop=_INFIXES), data="hadamard")
        if not self.take("/"):
            return uninterpreted.infix(self, start, numerator, _INFIXES | {self.peek()})
        first = self.position
        below = [self.signed_factor()]
        if units.at_unit(self, below[0]):
            below += [units.unit(self)] if Op.UNIT in numerator.ops else []
            return self.make(start, Op.DIV, numerator, self.multiply(first, below))
        while self.starts_factor() and not self.lexeme.spaced:
            tight = not self.lexeme.blank and self.starts_simple_factor() and numerator.op is not Op.DIV
            tight = tight or (
                below[-1].data == "factorial" and self.texts[self.matching(self.position) + 1] == "!"
            )  # n!/k!(n − k)!
            if not self.choose("slash", tight, "$a/bc$ as $a/(bc)$", "$a/bc$ as $(a/b)c$"):
                break
            below.append(self.factor())
        return self.make(start, Op.DIV, numerator, self.multiply(first, below))

    def signed_factor(self) -> Term:
        start = self.position
        return self.make(start, Op.NEG, self.factor()) if self.take("-") else self.factor()

    def starts_factor(self) -> bool:
        text = self.peek()
        if text in ("|", "\\|"):
            return brackets.bar_opens(self)
        if self.integrals and integrals.at_differential(self):
            return False
        if self.word():
            return not self.lexeme.joins
        return text.isdigit() or text in _STARTS or text.startswith("\\begin{") or names.starts_name(self)

    def starts_simple_factor(self) -> bool:
        """A number or a symbol that is not applied to anything."""
        if not self.starts_factor() or self.word():
            return False
        called = self.peek() in self.notation.functions and self.peek(1) in ("(", "_", "'")
        return self.peek().isdigit() or (names.starts_name(self) and not called)

    def factor(self) -> Term:
        start = self.position
        return self.postfix(start, self.primary())

    def postfix(self, start: int, term: Term) -> Term:
        for _ in range(MAX_NESTING):
            if self.take("^"):
                term = functions.raised(self, start, term)
            elif self.take("!"):
                twice = self.take("!") and self.uninterpreted(
                    start, "#!!", term, about="double factorials", scalar=True
                )
                term = twice or self.make(start, Op.CALL, term, data="factorial")
            elif self.take("'"):
                term = functions.primed(self, start, term)
            elif self.take("\\indices"):
                term = uninterpreted.with_indices(self, start, term)
            elif self.take("\\%"):
                term = self.make(start, Op.DIV, term, number(100))
            elif self.take("_"):
                term = brackets.subscripted(self, start, term)
            else:
                return term
        raise self.malformed(f"more than {MAX_NESTING} scripts in a row")

    def primary(self) -> Term:
        start, text = self.position, self.peek()
        if names.is_constant_vector(self):
            return self.named()
        if text.isdigit() or (text == "." and self.peek(1).isdigit()):
            return numerals.numeral(self)
        if text.startswith("\\begin{") or (text == "\\{" and self.peek(1) in ("\\begin{array}", "\\begin{matrix}")):
            with self.nested_operator():
                return environments.environment(self)
        if text in words.CLOSERS or text in ("|", "\\|"):
            return states.dirac(self) or brackets.bracketed(self)
        if (
            text in words.BIG_OPERATORS
            or text in ("\\cup", "\\cap")
            or (text in _INFIXES and self.peek(1) in ("_", "^"))
        ):
            with self.nested_operator():
                return self.operator()
        if names.starts_name(self):
            with self.nested_operator():
                return self.named() if names.is_name(self) else uninterpreted.accented(self)
        if self.take("\\infty"):
            return self.respan(start, INFINITY)
        if self.take("\\dots"):
            return self.respan(start, DOTS)
        if self.take("\\emptyset"):
            return self.make(start, Op.FINITE)
        with self.nested_operator():
            return self.command()

    @contextmanager
    def nested_operator(self) -> Iterator[None]:
        if self.depth >= MAX_NESTING:
            raise self.malformed(f"operators are nested more than {MAX_NESTING} deep")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def operator(self) -> Term:
        if self.peek() in words.INTEGRALS:
            return integrals.integral(self)
        return calculus.operator(self) if self.peek() in ("\\nabla", "\\partial") else series.big_operator(self)

    def command(self) -> Term:
        start = self.position
        if self.take("\\frac"):
            special = integrals.in_numerator(self, start) or calculus.fraction(self, start)
            return special or self.make(start, Op.DIV, self.argument(), self.argument())
        if self.take("\\binom"):
            top = self.argument()
            return functions.binomial(self, start, top, brackets.listed_argument(self))
        if self.take("\\sqrt"):
            if self.peek() != "[":
                return self.make(start, Op.CALL, self.argument(), data="sqrt")
            self.own_bracket = self.position
            degree = bare(brackets.bracketed(self))
            return self.make(start, Op.CALL, self.argument(), degree, data="root")
        if self.take("\\underbrace", "\\overbrace"):
            return brackets.named_part(self, start)
        if term := uninterpreted.prefixed(self):
            return term
        raise self.unexpected()

    def named(self) -> Term:
        applies = self.lexeme.applies
        name = names.read_letter(self)
        barred = name.letter.startswith("\\bar{") and conjugates.is_bar(self.notation, [name.letter[5:-1]])
        name.letter = name.letter[5:-1] if barred else name.letter
        if not name.dots and (
            known := calculus.named(self, name) or moments.named(self, name) or functions.named(self, name)
        ):
            return self.make(name.start, Op.CALL, known, data="conj") if barred else known
        names.read_scripts(self, name)
        known = self.constant(name) or functions.inverse(self, name) or integrals.in_measure(self, name)
        term = known or (applies and functions.applied(self, name)) or calls.value_or_call(self, name)
        if barred:
            term = self.make(name.start, Op.CALL, Term(term.op, term.args, term.data), data="conj")
        return self.with_power(name.start, name, term)

    def with_power(self, start: int, name: names.Name, term: Term) -> Term:
        if name.power is None:
            return term
        after, self.position = self.position, name.power
        raised = functions.raised(self, start, term)
        self.position = after
        is_square = raised.op is Op.POW and raised.args[1].data == 2 and term.op is Op.APPLY and len(term.args) == 1
        if is_square and self.choose("iterate", False, "$f^2$ as $f$ applied twice", "$f^2$ as a square"):
            return self.make(start, Op.APPLY, term, data=term.data)
        return self.respan(start, raised)

    def constant(self, name: names.Name) -> Term | None:
        letter, notation = name.letter, self.notation
        if not name.plain or letter in self.bound:
            return None
        if letter in ("\\mathrm{e}", "\\mathrm{i}"):
            return self.make(name.start, Op.CONSTANT, data=letter[-2])
        if letter not in ("e", "\\pi", *conjugates.UNITS):
            return None
        if letter in notation.declared or letter in notation.index_letters:
            return self.make(name.start, Op.CONSTANT, data="i") if conjugates.is_imaginary_too(self, letter) else None
        if letter == "\\pi":
            called = self.peek() == "(" and (
                notation.is_function(letter) or calls.is_sure_call(self, name) or names.is_call_on_a_letter(self)
            )
            return None if called else self.respan(name.start, PI)
        if letter == "e":
            exponential = self.peek() == "^" and self.peek(1) not in ("2", "\\top", "T")
            if exponential:
                self.learned.flags.add("euler")
            usual = exponential or "euler" in notation.flags or self.peek(-1) in ("\\word", "_")
            if exponential or self.choose("e", usual, "$e$ as Euler's number", "$e$ as a variable"):
                return self.make(name.start, Op.CONSTANT, data="e")
        elif conjugates.is_imaginary(self, letter):
            return self.make(name.start, Op.CONSTANT, data="i")
        return None
