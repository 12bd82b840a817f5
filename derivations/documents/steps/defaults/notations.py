"""The usual meanings of notation that the text speaks of, each with a wider one. See `defaults`."""

from collections.abc import Callable, Iterator, Sequence

from .....symbolic.model.derivation import Default
from .....symbolic.terms.printing import to_text
from .....symbolic.terms.term import NAMED, ONE, E, Op, Term, bare, call, node, symbol
from ...formulas.chains import Side
from ...prose.conventions import Construct
from ...prose.hints import EVERY_SYMBOL, Hint
from ...symbols.conventions import TRIGONOMETRIC
from ...symbols.norms import UNNAMED
from ...symbols.sorts import Sorts

_UNIT = symbol("\\kappa_{\\mathrm{unit}}")
_Rereading = Callable[[Term], Term | None]


def _norm(term: Term) -> Term | None:
    return call("normed", *term.args, UNNAMED) if term.op is Op.CALL and term.data == "norm" else None


def _inner_product(term: Term) -> Term | None:
    """Any other, with the norm that it induces."""
    if term.op is Op.CALL and term.data == "norm":
        return call("induced", *term.args, UNNAMED)
    product = term.args[0] if term.op is Op.PAREN else term
    if product is term or product.op is not Op.MUL or len(product.args) != 2 or product.args[0].op is not Op.TRANSPOSE:
        return None
    return call("pairing", product.args[0].args[0], product.args[1], UNNAMED)


def _modulus(term: Term) -> Term | None:
    is_bars = term.op is Op.CALL and term.data == "abs"
    return call("abs", node(Op.APPLY, *term.args, data="\\operatorname{size}")) if is_bars else None


def _logarithm(term: Term) -> Term | None:
    return term * call("exp", _UNIT) if term.op is Op.CALL and term.data == "log" else None


def _angle(term: Term) -> Term | None:
    if term.op is not Op.CALL or term.data not in TRIGONOMETRIC:
        return None
    return term / _UNIT if term.data.startswith("arc") else term.with_args((_UNIT * term.args[0],))


def as_unknown_operation(term: Term) -> Term:
    return node(Op.APPLY, *term.args, data=f"\\operatorname{{{term.op}{len(term.args)}}}")


def _arithmetic(term: Term) -> Term | None:
    if term.op in (Op.ADD, Op.DIV) or (term.op is Op.MUL and all(factor.names for factor in term.args)):
        return as_unknown_operation(term)
    return None


# For each: the signs that show it, what the reading takes it for, and what else it may be.
_USUAL: dict[Construct, tuple[tuple[str, ...], str, _Rereading]] = {
    Construct.NORM: ((), "‖·‖ is the Euclidean or Frobenius norm", _norm),
    Construct.INNER_PRODUCT: (("\\langle",), "⟨·,·⟩ is the dot product", _inner_product),
    Construct.MODULUS: ((), "|·| is the absolute value", _modulus),
    Construct.LOGARITHM: (("\\log", "log"), "log is the natural logarithm", _logarithm),
    Construct.ANGLE: ((), "angles are in radians", _angle),
    Construct.ARITHMETIC: ((), "arithmetic is that of the real numbers", _arithmetic),
}


def notation_defaults(nodes: Sequence[Term], sides: Sequence[Side], sorts: Sorts) -> Iterator[Default]:
    """`nodes` are those of a claim and its definitions."""
    texts = {lexeme.text for side in sides for lexeme in side.lexemes}
    in_bits = any("log" in side.remarks.choices for side in sides) and "\\lg" not in texts
    for construct, (signs, name, reread) in _USUAL.items():
        # Words that state no convention are more often of one passage than of the whole paper.
        spoken_of = sorts.table.is_hinted(EVERY_SYMBOL, construct, lasting=construct is Construct.LOGARITHM)
        spoken_of |= in_bits and construct is Construct.LOGARITHM
        of_matrices = construct is Construct.NORM and sorts.table.is_hinted(EVERY_SYMBOL, Hint.MATRIX_NORM)
        if (spoken_of or of_matrices) and (not signs or not texts.isdisjoint(signs)):
            meanings = {term: other for term in nodes if (other := reread(term))}
            if not spoken_of:
                meanings = {term: other for term, other in meanings.items() if _is_matrix(term.args[0], sorts)}
            if construct is Construct.MODULUS:
                meanings = {term: other for term, other in meanings.items() if not all(map(sorts.is_real, term.names))}
            if meanings:
                yield Default(
                    construct.value, name, node(Op.EQ, *next(iter(meanings.items()))), {}, (*meanings.items(),)
                )
    yield from _powers(nodes, sorts)


def _is_matrix(term: Term, sorts: Sorts) -> bool:
    return ONE not in (sorts.sizes.of(term) or (ONE,))


def _powers(nodes: Sequence[Term], sorts: Sorts) -> Iterator[Default]:
    """A superscript on a letter that the text brings in with one may be an index, unless the letter has a range."""
    raised: dict[str, dict[Term, None]] = {}
    for term in nodes:
        if term.op is Op.POW and term.args[0].op in NAMED and term.args[0] != E:
            raised.setdefault(term.args[0].data, {})[term] = None
    everywhere = sorts.table.is_hinted(EVERY_SYMBOL, Construct.SUPERSCRIPT, lasting=False)
    divisors = {bare(term.args[1]).data for term in nodes if term.op is Op.DIV}  # these are numbers as they stand
    for name, powers in raised.items():
        may_be_indexed = (everywhere and name not in divisors) or sorts.table.is_hinted(name, Hint.UPPER_INDEX)
        if may_be_indexed and not sorts.is_real(name):
            exponents = [bare(term.args[1]) for term in powers]
            numbered = any(each.op is Op.NUMBER and each.data % 1 == 0 and each.data != 2 for each in exponents)
            meanings = [
                (term, Term(Op.APPLY, (*term.args[0].args, term.args[1]), f"\\tilde{{{name}}}"))
                for term in powers
                if numbered or term.args[1].names
            ]
            if meanings:
                words = f"{to_text(meanings[0][0])} is a power"
                shape = sorts.symbols([meanings[0][0]], ()).get(name)
                wider = {meanings[0][1].data: shape} if shape else {}
                yield Default("power", words, node(Op.EQ, *meanings[0]), wider, tuple(meanings))
