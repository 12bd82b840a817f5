"""The grammar of one side of a relation. It reads all of the side, or reports where it cannot."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from ....symbolic.terms.term import INFINITY, NAMED, PI, Op, Term, bare, node, number
from . import brackets, calculus, functions, names, probability, series, sets, vectors
from . import vocabulary as words
from .cursor import DOTS, MAX_NESTING, Cursor, Remarks
from .lexemes import Lexeme
from .notation import Notation, Topic

_MAX_DIGITS = 1000
_MAX_FACTORS = 2000
_TIMES = ("\\cdot", "\\times", "*")
_OPENERS = frozenset(words.CLOSERS) | {"\\frac", "\\sqrt", "\\binom", "\\underbrace", "\\overbrace", "\\infty"}
_OPERATORS = frozenset({"\\sum", "\\prod", "\\int", "\\iint", "\\iiint", "\\nabla", "\\partial"})


def parse(
    lexemes: Sequence[Lexeme], notation: Notation, surveying: bool = False, flipped: Collection[str] = ()
) -> tuple[Term, Remarks]:
    """A side, or a TUPLE for a list with commas. Raises UnreadError."""
    parser = Parser(lexemes, notation, surveying, flipped)
    if surveying:
        series.note_dotted_lists(parser)
    items = parser.items()
    if parser.peek() in ("|", "\\mid") and items[0].op in NAMED:
        parser.advance()
        parser.remarks.opaque = "conditional distributions"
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
    in_arguments = False

    @contextmanager
    def nested(self, arguments: bool = False) -> Iterator[None]:
        if self.depth >= MAX_NESTING:
            raise self.error(f"brackets and scripts are nested more than {MAX_NESTING} deep")
        saved = self.depth, self.open_bars, self.integrals, self.in_arguments
        self.depth, self.open_bars, self.integrals, self.in_arguments = self.depth + 1, 0, 0, arguments
        try:
            yield
        finally:
            self.depth, self.open_bars, self.integrals, self.in_arguments = saved

    def within(self, first: int, last: int) -> Term:
        """The expression that fills the given lexemes; the position is kept."""
        saved, hidden = self.position, self.texts[last]
        self.position, self.texts[last] = first, ""
        try:
            with self.nested():
                term = self.statement()
            if self.peek():
                raise self.unexpected()
        finally:
            self.position, self.texts[last] = saved, hidden
        return term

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
            while self.take("|", "\\mid", "\\|", ";"):
                self.take("|")
                groups.append(self.items())
        self.close(opener, closer)
        return groups

    def items(self) -> list[Term]:
        items = [self.statement()]
        while self.take(","):
            items.append(self.statement())
        return items

    def statement(self) -> Term:
        """Events and conditions, which stand only inside brackets; or just an expression."""
        start = self.position
        term = self.comparison()
        while self.peek() in ("\\cap", "\\cup", "\\setminus"):
            joint = self.advance()
            other = self.comparison()
            other = node(Op.NOT, other) if joint == "\\setminus" else other
            term = self.make(start, Op.OR if joint == "\\cup" else Op.AND, term, other)
        return term

    def comparison(self) -> Term:
        start = self.position
        if self.take("\\neg"):
            with self.nested(self.in_arguments):
                return self.make(start, Op.NOT, self.comparison())
        first = left = self.expression()
        links = []
        while self.peek() in words.COMPARISONS or self.peek() in ("\\in", "\\notin"):
            sign = self.advance()
            right = sets.as_set(self.expression()) if "in" in sign else self.expression()
            link = self.make(start, words.COMPARISONS.get(sign, Op.MEMBER), left, right)
            links.append(node(Op.NOT, link) if sign == "\\notin" else link)
            left = right
        return self.make(start, Op.AND, *links) if len(links) > 1 else links[0] if links else first

    def expression(self) -> Term:
        start = self.position
        terms = [self.signed()]
        while self.peek() in ("+", "-"):
            self.guard_length(terms)
            terms.append(self.signed())
        if any(DOTS in (term, *term.args[:1]) for term in terms) and len(terms) > 1:
            terms = series.fill_in(self, terms, Op.SUM)
        return terms[0] if len(terms) == 1 else self.make(start, Op.ADD, *terms)

    def guard_length(self, parts: Sequence[object]) -> None:
        if len(parts) > _MAX_FACTORS:
            raise self.error(f"more than {_MAX_FACTORS} terms or factors in a row")

    def signed(self) -> Term:
        start, negative = self.position, False
        while self.peek() in ("+", "-"):
            # A sign that ends one row is often repeated at the start of the next.
            if self.position > start and self.peek() == "-" == self.peek(-1):
                raise self.error("two minus signs in a row: a repeated sign, or a double negative")
            negative |= self.advance() == "-"
        term = self.product()
        return self.make(start, Op.NEG, term) if negative else term

    def product(self, stop: Collection[str] = ()) -> Term:
        return self.multiply(self.position, self.factors(stop))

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
            if self.peek() in ("/", "\\otimes"):
                if (chained := chained + 1) > MAX_NESTING:
                    raise self.error(f"more than {MAX_NESTING} divisions in a row")
                factors = [self.divided(start, self.multiply(start, factors))]
            elif self.peek() in _TIMES:
                if self.peek() == "*" and self.notation.mentions(Topic.CONVOLUTION):
                    self.remarks.opaque = "convolutions"
                dotted = self.peek() == "\\cdot"
                while self.take(*_TIMES):
                    pass
                if not calculus.at_differential(self):
                    following_start = self.position
                    factors.append(self.signed_factor())
                    if dotted and vectors.ends_in_dot_product(factors, self.notation):
                        factors[-2:] = [vectors.inner_product(self, last_start, *factors[-2:])]
                    else:
                        last_start = following_start
            elif self.at_mixed_number(factors):
                factors = [self.make(start, Op.PAREN, self.make(start, Op.ADD, *factors, self.factor()), data="(")]
            elif self.starts_factor():
                last_start = self.position
                factors.append(self.factor())
            else:
                break
        return factors

    def at_mixed_number(self, factors: list[Term]) -> bool:
        if self.peek() != "\\frac" or len(factors) > 1 or factors[0].op is not Op.NUMBER or self.lexeme.spaced:
            return False
        typed = "".join(self.texts[self.position + 1 : self.position + 7])
        proper = re.fullmatch(r"\{(\d)\}\{(\d)\}", typed) or re.fullmatch(r"(\d)(\d)\D*", typed)
        return bool(proper and proper[1] < proper[2]) and self.choose(
            "mixed", False, "a number before a fraction as a mixed number", "a number before a fraction as a factor"
        )

    def divided(self, start: int, numerator: Term) -> Term:
        if self.advance() == "\\otimes":
            return self.make(start, Op.CALL, numerator, self.product(stop=("\\otimes",)), data="kron")
        first = self.position
        below = [self.signed_factor()]
        while self.starts_factor() and not self.lexeme.spaced:
            tight = not self.lexeme.blank and self.starts_simple_factor() and numerator.op is not Op.DIV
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
        if self.integrals and calculus.at_differential(self):
            return False
        return (
            text.isdigit()
            or text in _OPENERS
            or text in _OPERATORS
            or text == "\\dots"
            or text.startswith("\\begin{")
            or names.starts_name(self)
        )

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
                if self.peek() == "!":
                    raise self.error("double factorials are not understood")
                term = self.make(start, Op.CALL, term, data="factorial")
            elif self.take("'"):
                term = functions.primed(self, start, term)
            elif self.take("\\%"):
                term = self.make(start, Op.DIV, term, number(100))
            elif self.peek() == "_" and term.op is Op.PAREN:
                term = brackets.subscripted(self, start, term)
            else:
                return term
        raise self.error(f"more than {MAX_NESTING} scripts in a row")

    def primary(self) -> Term:
        start, text = self.position, self.peek()
        if text.isdigit() or (text == "." and self.peek(1).isdigit()):
            return self.number()
        if text in words.CLOSERS or text in ("|", "\\|") or text.startswith("\\begin{"):
            return brackets.bracketed(self)
        if text in _OPERATORS:
            with self.nested_operator():
                return series.big_operator(self) if text in ("\\sum", "\\prod") else calculus.operator(self)
        if names.starts_name(self):
            with self.nested_operator():
                return self.named()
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
            raise self.error(f"operators are nested more than {MAX_NESTING} deep")
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def command(self) -> Term:
        start = self.position
        if self.take("\\frac"):
            return calculus.fraction(self, start) or self.make(start, Op.DIV, self.argument(), self.argument())
        if self.take("\\binom"):
            top = self.argument()
            return functions.binomial(self, start, top, brackets.listed_argument(self))
        if self.take("\\sqrt"):
            if self.peek() != "[":
                return self.make(start, Op.CALL, self.argument(), data="sqrt")
            degree = bare(brackets.bracketed(self))
            return self.make(start, Op.CALL, self.argument(), degree, data="root")
        if self.take("\\underbrace", "\\overbrace"):
            return brackets.named_part(self, start)
        raise self.unexpected()

    def number(self) -> Term:
        start, digits = self.position, ""
        while True:
            if self.peek().isdigit() and self.peek().isascii():
                grouped = self.lexeme.spaced and "".join(self.texts[self.position : self.position + 3]).isdigit()
                if digits and (self.lexeme.blank or self.lexeme.spaced) and not (grouped and self.peek(2)):
                    raise self.error("two numbers stand side by side")
                digits += self.advance()
            elif self.peek() == "." and "." not in digits and self.peek(1).isdigit():
                digits += self.advance()
            elif self.texts[self.position : self.position + 3] == ["{", ",", "}"] and "." not in digits:
                if not all(self.peek(ahead).isdigit() for ahead in (3, 4, 5)):
                    raise self.error("a comma inside this number is not understood")
                self.position += 3
            else:
                break
        if not digits.strip(".") or len(digits) > _MAX_DIGITS:
            raise self.error(f"numbers need 1 to {_MAX_DIGITS} plain digits", start)
        if self.peek() == "_":
            raise self.error("a number with a subscript is not understood")
        return self.make(start, Op.NUMBER, data=Fraction(digits if "." in digits else int(digits)))

    def named(self) -> Term:
        name = names.read_letter(self)
        known = calculus.named(self, name) or probability.named(self, name) or functions.named(self, name)
        if known is not None:
            return known
        names.read_scripts(self, name)
        term = self.constant(name) or functions.inverse(self, name) or names.value_or_call(self, name)
        if name.power is None:
            return term
        after, self.position = self.position, name.power
        raised = functions.raised(self, name.start, term)
        self.position = after
        return self.respan(name.start, raised)

    def constant(self, name: names.Name) -> Term | None:
        letter, notation = name.letter, self.notation
        if not name.plain or letter in self.bound:
            return None
        if letter in ("\\mathrm{e}", "\\mathrm{i}"):
            return self.make(name.start, Op.CONSTANT, data=letter[-2])
        if letter not in ("e", "i", "\\pi") or letter in notation.declared | notation.index_letters:
            return None
        if letter == "\\pi":
            called = self.peek() == "(" and (
                notation.is_function(letter) or names.is_sure_call(self, name) or names.is_call_on_a_letter(self)
            )
            return None if called else self.respan(name.start, PI)
        if letter == "e":
            exponential = self.peek() == "^" and self.peek(1) not in ("2", "\\top", "T")
            if exponential:
                self.learned.flags.add("euler")
            usual = exponential or "euler" in notation.flags or self.peek(-1) in ("\\word", "_")
            if exponential or self.choose("e", usual, "$e$ as Euler's number", "$e$ as a variable"):
                return self.make(name.start, Op.CONSTANT, data="e")
        elif "imaginary" in notation.flags or notation.mentions(Topic.COMPLEX_NUMBERS):
            if self.choose("i", True, "$i$ as the imaginary unit", "$i$ as a variable"):
                return self.make(name.start, Op.CONSTANT, data="i")
        elif not any("i" in items for items in notation.slot_items.values()):
            if self.choose("i", False, "$i$ as the imaginary unit", "$i$ as a variable"):
                return self.make(name.start, Op.CONSTANT, data="i")
        return None
