"""Decides whether a name before a bracket is a function or a factor, and reads what it is applied to."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.term import Op, Term, bare, fresh_name, node, symbol
from . import conjugates
from . import vocabulary as words
from .names import (
    Name,
    bracket_content,
    has_bar,
    is_single_atom,
    term_of,
)
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_TIME = symbol("t")
_MOST_PATHS = 100


def value_or_call(parser: Parser, name: Name) -> Term:
    """The name as a variable, or applied to the bracket that follows it."""
    notation = parser.notation
    if _is_call(parser, name):
        grouped = has_bar(bracket_content(parser)) or name.stem == "I"
        groups = parser.arguments()
        arguments = [argument for group in groups for argument in group]
        if grouped and len(groups) > 1 and (name.stem != "I" or len(arguments) > 2):
            # H(X | Y) is not H(X, Y), nor is I(X; Y, Z) I(X, Y; Z): each grouping is a function of its own.
            grouping = "|".join(",".join(["\\cdot"] * len(group)) for group in groups)
            return _applied(parser, name, arguments, f"{{}}^{{{grouping}}}")
        if (
            all(bare(argument).op is Op.SYMBOL or squared_symbol(argument) for argument in arguments)
            and not name.primes
        ):
            parser.learned.signatures.setdefault(name.stem, tuple(map(bare, arguments)))
            parser.learned.called_on[name.tex].update(map(bare, arguments))
        return _applied(parser, name, arguments)
    if name.dots:
        parser.learned.dependents[name.tex].append(_TIME)
    if name.dots or (name.primes and notation.is_function(name.stem) and name.stem in notation.signatures):
        return _applied(parser, name, list(notation.signatures.get(name.stem) or (_TIME,)))
    primes, name.primes = name.primes, 0
    dependent = name.tex in notation.dependents and name.tex not in parser.bound and parser.learned is not notation
    name.primes = primes
    arguments = arguments_of(parser, name) if dependent else []
    # The formula of a Lagrangian already shows how it depends on q(t) and its rate.
    is_spelled_out = f"formula:{name.tex}" in notation.flags and any(each.args for each in arguments)
    if dependent and not is_spelled_out:
        return _applied(parser, name, arguments)
    if not name.primes:
        parser.learned.variables.add(name.stem)
        is_squared_call = parser.texts[parser.position : parser.position + 3] == ["^", "2", "("]
        if (parser.peek() not in ("(", "[") or parser.lexeme.spaced) and not is_squared_call:
            parser.learned.flags.add(f"alone:{name.stem}")
    return term_of(parser, name)


def arguments_of(parser: Parser, name: Name) -> list[Term]:
    """What a symbol that is differentiated is a function of."""
    notation = parser.notation
    if (signature := notation.signatures.get(name.stem)) is not None:
        return list(signature)
    own = name.tex.replace("'", "")
    if next(islice(_paths(notation.dependents, own, frozenset()), _MOST_PATHS, None), None):
        parser.remarks.opaque = "symbols that are all differentiated by each other"
        return list(dict.fromkeys(notation.dependents[own]))
    return _dependencies(notation.dependents, own, frozenset())


def _paths(dependents: dict[str, list[Term]], name: str, visited: frozenset[str]) -> Iterator[Term]:
    """The end of each chain of dependencies, of which n symbols can have n! many."""
    for target in dict.fromkeys(dependents[name]):
        if target.data not in visited | {name}:
            yield target
            if target.op is Op.SYMBOL and target.data in dependents:
                yield from _paths(dependents, target.data, visited | {name})


def _dependencies(dependents: dict[str, list[Term]], name: str, visited: frozenset[str]) -> list[Term]:
    direct = [target for target in dict.fromkeys(dependents[name]) if target.data not in visited | {name}]
    resolved = [
        node(Op.APPLY, *_dependencies(dependents, target.data, visited | {name}), data=target.data + "{}")
        if target.op is Op.SYMBOL and target.data in dependents
        else target
        for target in direct
    ]
    # In the chain rule, z depends on x only through y.
    indirect = {inner for target in resolved if target.op is Op.APPLY for inner in target.walk() if inner is not target}
    return [target for target in resolved if target not in indirect]


def _applied(parser: Parser, name: Name, arguments: list[Term], mark: str = "") -> Term:
    order = name.dots + name.primes * (len(arguments) == 1)
    name.primes *= len(arguments) != 1
    # A letter that is a variable too gets a name of its own as a function; `{}` prints as nothing.
    shared = name.tex in parser.notation.values or name.tex in parser.notation.dependents
    shared |= name.letter == "\\lambda" and bool(name.subscript) and parser.notation.mentions(Topic.OTHER_SPECTRUM)
    head = name.tex + (mark or "{}" * shared)
    indices = name.indices + name.upper_indices
    if order == 0 or not arguments:
        if name.upright:
            parser.remarks.vague[head] = f"the meaning of ${name.tex}$ is not known"
        return parser.make(name.start, Op.APPLY, *indices, *arguments, data=head)
    taken = frozenset[str]().union(*(term.names for term in (*indices, *arguments[:-1])))
    point = bare(arguments[-1])
    inner = symbol(fresh_name(point.data if point.op is Op.SYMBOL else "u", taken))
    result = node(Op.APPLY, *indices, *arguments[:-1], inner, data=head)
    for _ in range(order - 1):
        result = node(Op.DERIVATIVE, inner, result, inner)
    return parser.make(name.start, Op.DERIVATIVE, inner, result, arguments[-1])


def is_sure_call(parser: Parser, name: Name) -> bool:
    inside = bracket_content(parser)
    one_sided = inside[-1:] in (["-"], ["+"]) and is_single_atom(parser, inside[:-1])
    sure = "," in inside or ";" in inside or has_bar(inside) or one_sided
    if sure:
        parser.learned.functions.add(name.stem)
    return sure


def _is_call(parser: Parser, name: Name) -> bool:
    if parser.peek() not in ("(", "[") and not (parser.peek() == "\\{" and name.upright):
        return False
    if parser.peek() == "[" and conjugates.has_commutators(parser.notation) and "," in bracket_content(parser):
        return False
    if name.called or is_sure_call(parser, name):
        return True
    notation, stem, inside = parser.notation, name.stem, bracket_content(parser)
    if (forced := notation.forced.get(stem)) is not None:
        return forced
    if is_single_atom(parser, inside) and not (parser.lexeme.spaced and stem in notation.variables):
        substituted_number = inside[0].isdigit() and notation.is_function(stem) is False
        # Nobody multiplies by a bracketed 0, nor a vector by a bracketed number: these are values at a time.
        substituted_number &= inside != ["0"] and stem not in notation.matrices and "\\mathbf" not in stem
        substituted_number &= inside != ["1"] or stem.rstrip("_") != "Y"  # a potential outcome
        if not substituted_number:
            if not inside[0].isdigit():
                parser.learned.functions.add(stem)
                parser.learned.flags.add(f"called:{stem}{parser.peek()}")
            return stem not in notation.variables or _choose_call(parser, name, True)
    if _is_spectral(parser, name) or _is_never_a_factor(parser, name, inside):
        return _choose_call(parser, name, True)
    known = notation.is_function(stem)
    if parser.peek() == "[" and not name.upright:
        return bool(known) and _choose_call(parser, name, name.letter[0] == "\\" and "{" in name.letter)
    if known is False and not name.primes and f"alone:{stem}" not in notation.flags and parser.learned is not notation:
        return _choose_call(parser, name, False)  # it only ever stands before a bracket
    if known is not None and (known or not name.primes):
        return known
    undefined = stem.startswith(words.UNDEFINED) and stem not in notation.variables
    usual = notation.is_usually_function(stem) or name.primes > 0 or undefined
    if stem in notation.functions:
        usual = not parser.lexeme.spaced and not (inside[:2] == ["1", "-"] or name.letter in inside)
    return _choose_call(parser, name, usual)


def _is_never_a_factor(parser: Parser, name: Name, inside: list[str]) -> bool:
    """h(1 − p) beside h(p), x[n − 1] beside x[n], and a σ or δ that only ever stands before a bracket."""
    notation, stem = parser.notation, name.stem
    if parser.learned is notation or parser.lexeme.spaced or (notation.is_function(stem) and parser.peek() == "("):
        return False
    if stem == "\\delta" and parser.integrals and notation.mentions(Topic.DIRAC_DELTA):
        return parser.peek() == "("
    called = f"called:{stem}{parser.peek()}" in notation.flags
    if f"alone:{stem}" in notation.flags:
        return called and parser.peek() == "[" and not any(text in ("\\frac", "(") for text in inside)
    return called or (stem in ("\\sigma", "\\delta") and parser.peek() == "(" and not "".join(inside[:1]).isdigit())


def _is_spectral(parser: Parser, name: Name) -> bool:
    """λ_max(AᵀA) and σ_i(AB), though λ_max and σ_i also stand alone."""
    if name.letter not in ("\\lambda", "\\sigma") or not name.subscript or parser.lexeme.spaced:
        return False
    inside = parser.texts[parser.position : parser.matching(parser.position)]
    extreme = "max" in name.subscript or "min" in name.subscript
    matrix = "\\mathbf" in inside or any(text in parser.notation.matrices for text in inside) or extreme
    capital = any(text.lstrip("\\")[:1].isupper() for text in inside)
    return matrix and capital and (extreme or name.stem in parser.notation.functions)


def _choose_call(parser: Parser, name: Name, usual: bool) -> bool:
    return parser.choose(
        f"call:{name.stem}", usual, f"${name.letter}(…)$ as a function", f"${name.letter}(…)$ as a product"
    )
