"""Known functions, powers and transposes."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ....symbolic.terms.operators import FUNCTIONS
from ....symbolic.terms.term import NAMED, ONE, PI, ZERO, E, Op, Term, bare, call, node, number, plain, symbol
from . import calls, conjugates, names, series, uninterpreted
from . import vocabulary as words
from .cursor import DOTS, is_uninterpreted
from .letters import base_letter, stem_of
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_CALLS = (Op.APPLY, Op.DENSITY, Op.PROBABILITY)
_MINUS_ONE = -ONE
_INDICATORS = ("\\mathbb{1}", "\\mathbf{1}", "\\mathbb{I}", "I", "\\mathrm{I}", "\\mathbf{I}", "\\chi")


def word_of(name: names.Name) -> str:
    return name.letter[8:-1] if name.letter.startswith("\\mathrm{") else ""


def named(parser: Parser, name: names.Name) -> Term | None:
    word = word_of(name)
    if word in words.FUNCTIONS and (word not in ("Re", "Im") or conjugates.takes_part(parser, word)):
        return _elementary(parser, name.start, word)
    if word in ("limsup", "liminf"):
        return series.other_operator(parser, name.start, f"\\{word}")
    if word == "arg" and parser.word() in ("max", "min"):
        word += parser.advance()
    if word in words.EXTREMA:
        return series.extremum(parser, name.start, word)
    if word in words.CONSTANT_WORDS:
        return parser.make(name.start, Op.SYMBOL, data="\\mathrm{const}")
    if name.letter in _INDICATORS and (event := _indicated(parser)):
        if event.op is Op.AND and any(bare(part).op in (*NAMED, Op.NUMBER) for part in event.args):
            parser.remarks.opaque = "this kind of event"
        return parser.make(name.start, Op.CALL, event, data="indicator")
    if name.letter in ("O", "o", "\\mathcal{O}", "\\tilde{O}", "\\mathrm{O}") and parser.peek() in ("(", "_"):
        parser.remarks.approximate |= parser.peek() == "(" or "(" in (parser.peek(2), parser.peek(4))
        if remainder := series.remainder(parser, name):
            return remainder
    is_phrase = " " in name.letter or word.startswith("-") or word.removesuffix(".") in words.ABBREVIATIONS
    if name.upright and (is_phrase or name.letter == "\\mathrm{}"):  # a reference has no text
        parser.remarks.opaque = "words in place of a term"
    if name.letter in ("\\Delta", "\\delta") and (change := _increment(parser, name)):
        return change
    if name.letter in ("d", "\\mathrm{d}"):
        _note_differential(parser)
    if name.letter == "\\mathbf{1}" and parser.peek() == "_" and parser.peek(1) not in ("n", "N"):
        parser.remarks.vague[None] = "an indicator, or a vector of ones, is read as any quantity"
    if name.letter == "\\mathbf{1}" and name.letter in parser.notation.declared and parser.peek() != "_":
        name.letter += "{}" * (not parser.notation.mentions(Topic.ONES))
    if name.letter == "\\mathbb{1}" and "dirac" in parser.notation.flags and parser.peek() != "_":
        return parser.make(name.start, Op.SYMBOL, data="I")
    if name.letter in ("\\mathbf{0}", "\\vec{0}"):
        if parser.take("_"):
            parser.script()  # its size
        return parser.make(name.start, Op.NUMBER, data=ZERO.data)
    return _special(parser, name)


def _note_differential(parser: Parser) -> None:
    """A d that always stands before something, as in d(uv) = u dv + v du, is no factor."""
    bracket, flags = parser.peek() == "(", parser.notation.flags
    if not bracket:
        parser.learned.flags.add("d-before-name" if names.starts_name(parser) else "d-alone")
    elif "d-before-name" in flags and "d-alone" not in flags and "," not in names.bracket_content(parser):
        parser.remarks.opaque = "differentials"


def _increment(parser: Parser, name: names.Name) -> Term | None:
    """Δx is one quantity, and so is the δu of δF/δu."""
    start = parser.position
    if name.letter == "\\delta":
        varied = parser.texts[name.start - 2 : name.start] == ["\\frac", "{"] and names.starts_name(parser)
        if varied and parser.texts[parser.matching(name.start - 1) + 2] == "\\delta":
            parser.remarks.opaque = "variational derivatives"
        return None
    if parser.peek() == "(" and not names.has_bar(names.bracket_content(parser)):
        return parser.make(
            name.start, Op.APPLY, *(item for group in parser.arguments() for item in group), data="\\Delta{}"
        )
    if not names.starts_name(parser) or parser.word() or parser.lexeme.spaced:
        return None
    if not parser.choose("increment", True, "$\\Delta x$ as one quantity", "$\\Delta x$ as a product"):
        parser.position = start
        return None
    inner = names.read_letter(parser)
    names.read_scripts(parser, inner)
    change = names.term_of(parser, replace(inner, start=name.start, letter=f"\\Delta {inner.dotted}"))
    return parser.with_power(name.start, inner, change)


def applied(parser: Parser, name: names.Name) -> Term | None:
    """`\\dim V` is no product."""
    if parser.peek() in ("(", "[", "\\{") or not parser.starts_factor():
        return None
    parser.remarks.vague[name.tex] = f"the meaning of ${name.tex}$ is not known"
    argument = operand(parser, word_of(name))
    return parser.make(name.start, Op.APPLY, *name.indices, *name.upper_indices, argument, data=name.tex)


def _elementary(parser: Parser, start: int, word: str) -> Term | None:
    """None where a script makes it another function."""
    function, resume = words.FUNCTIONS[word], parser.position
    base = power = None
    if parser.peek() == "'" and parser.peek(1) == "(":
        parser.advance()
        point, variable = operand(parser, word), symbol("u")
        return parser.make(start, Op.DERIVATIVE, variable, call(function, variable), point)
    while parser.peek() in ("_", "^"):
        if parser.advance() == "^":
            power = parser.argument()
        elif function == "log":
            base = parser.argument()
        else:
            parser.position = resume
            return None
    if power == _MINUS_ONE:
        if not FUNCTIONS[function].inverse:
            about = f"the inverse of {word}"
            return parser.uninterpreted(start, f"\\mathrm{{{word}}}^{{-1}}#", operand(parser, word), about=about)
        function, power = FUNCTIONS[function].inverse, None
    if word == "log" and base is None:
        base = parser.notation.log_base
    if word == "lg" or (word == "log" and base is None and parser.notation.mentions(Topic.BITS)):
        base = number(2) if parser.choose("log", word == "lg", "log to base 2", "log as natural") else None
    argument = operand(parser, word)
    if word == "log" and base is None:
        base = _unstated_base(parser, argument)
    if function == "exp":
        conjugates.note_unit(parser, argument)
    if function == "diag" and bare(argument).op is Op.TUPLE:
        if DOTS not in (items := bare(argument).args):
            entries = (
                item if row == column else ZERO for row in range(len(items)) for column, item in enumerate(items)
            )
            return parser.make(start, Op.MATRIX, *entries, data=len(items)) if power is None else None
        parser.remarks.opaque = "diag of a list"
    term = parser.make(start, Op.CALL, argument, data=function)
    if base is not None:
        term = parser.make(start, Op.DIV, call("log", argument), call("log", base))
    return term if power is None else parser.make(start, Op.POW, term, power)


def operand(parser: Parser, word: str) -> Term:
    """What a function without its own brackets applies to: `sin 2t`, `log x`, `log (a + b)`."""
    start = parser.own_bracket = parser.position
    if parser.peek() in ("(", "[", "\\{"):
        argument = parser.primary()
        if parser.peek() == "^" and word in ("log", "ln", "sin", "cos", "tan", "exp"):
            # `\log \left( \frac{a}{b} \right)^n` is seldom a power of the logarithm.
            symbolic = not parser.peek(1 + (parser.peek(1) == "{")).isdigit()
            usual = word in ("log", "ln") and (symbolic or bare(argument).op is Op.ADD)
            if parser.choose("function-power", usual, f"the exponent inside the {word}", f"the exponent on the {word}"):
                return parser.postfix(start, argument)
        elif parser.peek() == "!":
            return parser.postfix(start, argument)
        return argument
    simple = parser.starts_simple_factor() or (parser.peek() == "\\frac" and word not in ("log", "ln"))
    factors = [parser.signed_factor()]
    while parser.starts_factor() and not parser.word():
        usual = simple and parser.starts_simple_factor() and not parser.lexeme.spaced and factors[-1].op not in _CALLS
        usual = usual or (parser.peek() == "(" and factors[-1].op is Op.NUMBER and word not in ("log", "ln"))
        usual = usual or (word in ("log", "ln") and not parser.lexeme.spaced and _are_densities(parser, factors))
        if not parser.choose("operand", usual, f"the whole product inside the {word}", f"one factor inside the {word}"):
            break
        factors.append(parser.factor())
    argument = parser.multiply(start, factors)
    if parser.peek() == "/" and parser.choose(
        "operand-slash",
        argument == ONE and word in ("log", "ln"),
        f"the quotient inside the {word}",
        f"the {word} divided",
    ):
        parser.advance()
        argument = parser.make(start, Op.DIV, argument, parser.factor())
    return argument


def _are_densities(parser: Parser, factors: list[Term]) -> bool:
    return factors[-1].op is Op.DENSITY and parser.peek() == factors[-1].data


def _indicated(parser: Parser) -> Term | None:
    start = parser.position
    scripted = parser.take("_")
    if parser.peek() in ("(", "[", "\\{", "{"):
        end = parser.matching(parser.position)
        if any(text in words.COMPARISONS or text == "\\in" for text in parser.texts[parser.position : end]):
            if not scripted:
                event = bare(parser.primary())
                return node(Op.AND, *event.args) if event.op in (Op.TUPLE, Op.FINITE) else event
            events = [bare(item.term) for item in parser.listing(*parser.script())]
            events = [part for event in events for part in (event.args if event.op is Op.FINITE else [event])]
            return events[0] if len(events) == 1 else node(Op.AND, *events)
    parser.position = start
    return None


def _special(parser: Parser, name: names.Name) -> Term | None:
    notation, letter = parser.notation, name.letter
    primed = parser.peek() == "'" and letter == "\\Gamma"
    if parser.peek(primed) != "(" or not name.plain:
        return None
    parser.position += primed
    inside = names.bracket_content(parser)
    count = 1 + inside.count(",") + inside.count(";")
    special = "gamma" in notation.flags or notation.mentions(Topic.GAMMA_FUNCTION)
    is_own = letter in notation.declared and not notation.mentions(Topic.GAMMA_FUNCTION)
    function = ""
    if letter == "\\Gamma" and count == 1 and letter not in notation.variables and not is_own:
        parser.learned.flags.add("gamma")
        function = "gamma"
    elif letter == "\\psi" and count == 1 and special:
        function = "digamma"
    elif letter in ("B", "\\mathrm{B}") and count in (2, 3) and (special or notation.mentions(Topic.BETA_FUNCTION)):
        function = "beta" if count == 2 else "betainc"
    elif letter == "\\gamma" and count == 2 and notation.mentions(Topic.INCOMPLETE_GAMMA):
        function = "gammainc"
    if not function:
        parser.position -= primed
        return None
    arguments = [argument for group in parser.arguments() for argument in group]
    term = parser.make(name.start, Op.CALL, *arguments, data=function)
    return parser.make(name.start, Op.MUL, term, call("digamma", *arguments)) if primed else term


def binomial(parser: Parser, start: int, top: Term, below: list[Term]) -> Term:
    if len(below) == 1:
        return parser.make(start, Op.CALL, top, below[0], data="binomial")
    factorials = [item if item == DOTS else call("factorial", item) for item in below]
    factors = series.fill_in(parser, factorials, Op.PRODUCT) if DOTS in below else factorials
    return parser.make(
        start, Op.DIV, call("factorial", top), factors[0] if len(factors) == 1 else node(Op.MUL, *factors)
    )


def inverse(parser: Parser, name: names.Name) -> Term | None:
    """`g^{-1}(y)` for a function g is a function of its own; `f^2(x)` is a square."""
    if parser.peek() != "^" or not parser.notation.is_function(name.stem):
        if parser.peek() == "^" and parser.peek(5) == "(" and _may_be_inverted(parser, name):
            parser.learned.functions.add(name.stem)
        else:
            return None
    caret = parser.position
    parser.advance()
    first, end = parser.script()
    if parser.peek() != "(" or parser.texts[first:end] not in (["-", "1"], ["2"]):
        parser.position = caret
        return None
    if parser.texts[first:end] == ["2"]:
        return parser.make(name.start, Op.POW, calls.value_or_call(parser, name), number(2))
    name.superscript = "-1"
    term = calls.value_or_call(parser, name)
    parser.remarks.vague[term.data] = f"${name.tex}$ is read as a function unrelated to ${name.letter}$"
    return term


def _may_be_inverted(parser: Parser, name: names.Name) -> bool:
    if parser.notation.is_usually_function(name.stem):
        return True
    parser.position += 5
    called = names.is_raised_call(parser, name)
    parser.position -= 5
    return called


def raised(parser: Parser, start: int, base: Term) -> Term:
    first, end = parser.script_range()
    spelled = [lexeme.text for lexeme in parser.lexemes[first:end] if lexeme.text not in "{}"]
    upright = "\\word" in parser.texts[first:end]
    if spelled == ["\\circ"]:
        parser.script()
        parser.remarks.abstraction = "degrees"
        return parser.make(start, Op.DIV, base * PI, number(180))
    if spelled == ["+"] and _has_positive_part(parser, base):
        parser.script()
        parser.remarks.vague[None] = "the superscript + is read as the positive part"
        return parser.make(start, Op.CALL, base, ZERO, data="max")
    stems = [stem_of(name) for name in sorted(base.names)]
    if marked := conjugates.marked(parser, start, base, stems, _has_matrix(parser, base)):
        return marked
    if not names.is_exponent(parser, first, end) or spelled[:1] == ["\\otimes"]:
        return uninterpreted.labelled(parser, start, "#^{@}", parser.script(), base, about="this mark on an expression")
    if spelled[-1:] in (["\\top"], ["T"], ["t"]) and spelled[:-1] in ([], ["-"]):
        if spelled[-1] not in "Tt" or upright or (spelled[-1] == "T" and _transposes(parser, base)):
            parser.skip_script()
            parser.learned.flags.add("transposes")
            term = parser.make(start, Op.TRANSPOSE, base)
            return parser.make(start, Op.POW, term, _MINUS_ONE) if spelled[0] == "-" else term
    if spelled in (["c"], ["\\complement"], ["C"]) and (
        upright or spelled == ["\\complement"] or _is_event(parser, base)
    ):
        parser.skip_script()
        return parser.make(start, Op.NOT, base)
    exponent = parser.argument()
    if base == E:
        conjugates.note_unit(parser, exponent)
    return parser.make(start, Op.POW, base, exponent)


def _has_positive_part(parser: Parser, base: Term) -> bool:
    """On a matrix, the same mark gives the pseudo-inverse."""
    numeric = not (_has_matrix(parser, base) or Op.TRANSPOSE in base.ops or parser.notation.mentions(Topic.MATRICES))
    return base.op is Op.PAREN and numeric and bare(base).op in (Op.ADD, Op.NEG)


def _is_event(parser: Parser, base: Term) -> bool:
    if not (parser.in_arguments and all(name[0].isupper() for name in base.names)):
        return False
    opener = max((n for n in range(parser.position) if parser.texts[n] in ("(", "[", "\\{")), default=0)
    is_measured = not {"P", "\\mathbb{P}", "Pr"}.isdisjoint(x.text for x in parser.lexemes[max(opener - 2, 0) : opener])
    return "c" not in parser.notation.variables or (is_measured and base.names.isdisjoint("XYZ"))


def _has_matrix(parser: Parser, base: Term) -> bool:
    return any(stem_of(name) in parser.notation.matrices or "mathbf" in name for name in base.names)


def _transposes(parser: Parser, base: Term) -> bool:
    notation = parser.notation
    stems = {stem_of(name) for name in base.names}
    if not stems or base.op in (Op.MATRIX, Op.TUPLE):
        return base.op in (Op.MATRIX, Op.TUPLE)
    if "T" in parser.bound:
        return False
    if "T" not in notation.variables | notation.declared or _has_matrix(parser, base):
        return True
    usual = parser.texts[parser.script_range()[1] + (parser.peek() == "{")].isalpha() and all(
        s[0] != "\\" for s in stems
    )
    usual = usual or (bool(notation.matrices) and base.op is not Op.PAREN and all(s[0].isupper() for s in stems))
    return parser.choose("T", usual, "$T$ as a transpose", "$T$ as an exponent")


def primed(parser: Parser, start: int, base: Term) -> Term:
    notation = parser.notation
    typed = parser.texts[start : parser.position - 1]
    later = parser.texts[parser.position :]
    if len(typed) > 3 and any(later[n : n + len(typed)] == typed for n in range(min(len(later), 30))):
        if parser.starts_factor() and base.op is Op.PAREN and Op.APPLY not in base.ops and len(base.names) > 1:
            parser.learned.flags.add("primes-transpose")  # (x − μ)′A(x − μ)
    if parser.peek() == "'" and parser.texts[start] == "(":
        parser.learned.flags.add("primes-differentiate")  # nobody transposes twice
    if "primes-differentiate" in notation.flags and _has_matrix(parser, base):
        return parser.uninterpreted(start, "#'", base, about="a derivative that does not name its variable")
    if "primes-transpose" in notation.flags or _has_matrix(parser, base) or base.op in (Op.MATRIX, Op.TUPLE):
        return parser.make(start, Op.TRANSPOSE, base)
    arguments = {bare(term.args[-1]) for term in base.walk() if term.op is Op.APPLY and term.args}
    variables = arguments or {symbol(name) for name in base.names}
    if any(argument.op is Op.APPLY for argument in arguments):  # f(g(t))
        variables = {term for term in base.walk() if term.op is Op.SYMBOL}
    if len(variables) == 1 and next(iter(variables)).op is Op.SYMBOL:
        return parser.make(start, Op.PARTIAL, base, *variables)
    if parser.learned is notation:
        return base
    if is_uninterpreted(bare(base)) and "\\circ" in bare(base).data:
        return parser.uninterpreted(start, "#'", base, about="the derivative of a composition")
    capitals = Op.APPLY not in base.ops and sum(base_letter(name).isupper() for name in base.names) > 1
    if capitals or (parser.starts_factor() and notation.mentions(Topic.MATRICES) and Op.APPLY not in base.ops):
        parser.remarks.abstraction = "a prime that is read as a transpose, but could be a derivative"
        return parser.make(start, Op.TRANSPOSE, base)
    raise parser.error(
        "this prime could be a transpose, or a derivative in any of several variables", parser.position - 1
    )


def _unstated_base(parser: Parser, argument: Term) -> Term | None:
    """A logarithm of a number, of a power of one, or of 2n, may be in bits or decades without a word said."""
    written = bare(argument)
    of_a_number = plain(written.args[0] if written.op is Op.POW else written).ops <= {Op.NUMBER, Op.DIV}
    for base in (2, 10):
        key = f"log {base}"
        is_scaled = written.op in (Op.MUL, Op.DIV) and number(base) in written.args and len(list(written.walk())) == 3
        if key in parser.flipped or (
            (of_a_number or (is_scaled and written.names))
            and parser.choose(key, False, f"log to base {base}", "log as natural")
        ):
            return number(base)
    return None
