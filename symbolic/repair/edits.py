"""The slips that people make, as small edits of a line. A lower cost means a likelier slip."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from ..model.derivation import Edit
from ..terms.term import BINDERS, COMPARISONS, NAMED, ONE, PI, WRAPPERS, Op, Path, Term, bare, call, node, number, plain
from ..theories import load
from .sites import (
    AVERAGES,
    FACTOR_LIKE,
    FORGOTTEN,
    LARGEST_PHRASE,
    LINE_SLIPS,
    SIBLINGS,
    SLIPS,
    Material,
    Rewrite,
    Site,
    joined,
    related,
    sites,
    size,
)

_MOST_REPEATS = 6
_BY_NAME = attrgetter("__name__", "__module__")
_TWO, _HALF = number(2), node(Op.DIV, 1, 2)
_NEVER_SQUARED = ((Op.CONSTANT, "i"), (Op.CALL, "sqrt"))
_OTHER_SIGNS = {
    Op.LE: ((Op.GE, 8),),
    Op.GE: ((Op.LE, 8),),
    Op.LT: ((Op.LE, 7), (Op.GT, 8), (Op.GE, 12)),
    Op.GT: ((Op.GE, 7), (Op.LT, 8), (Op.LE, 12)),
}


def edits(line: Term, material: Material) -> list[Edit]:
    """Every small edit of a line, the likeliest first."""
    load("slips")
    rules = (_signs, _numbers, _symbols, _powers, _operators, _factors, *sorted(SLIPS, key=_BY_NAME))
    found: list[Edit] = []
    repeated: dict[tuple[Term, Rewrite], list[Path]] = defaultdict(list)
    for path, site in sites(line, material):
        in_subscript = Op.INDEXED in line.ops and any(
            line.at(path[:depth]).op is Op.INDEXED for depth in range(len(path))
        )
        is_variable = site.under(Op.PARTIAL) and site.position == 1
        for rule in (_symbols,) if is_variable else (*rules, _products, _terms, _phrases):
            for new, kind, cost in rule(site):
                if in_subscript and _is_no_index(new, site, kind):
                    continue
                kind = "subscript" if in_subscript and kind != "symbol" else kind
                found.append(Edit(((path, new),), kind, cost))
                if kind in ("symbol", "power", "number", "offset", "transpose", "subscript"):
                    repeated[site.term, (new, kind, cost)].append(path)
    for (_, (new, kind, cost)), paths in repeated.items():
        found += [Edit(tuple((path, new) for path in group), kind, cost + 3) for group in _groups(paths)]
    found += (edit for rule in sorted(LINE_SLIPS, key=_BY_NAME) for edit in rule(line, material))
    if line.op in COMPARISONS:
        found += relation_edits(line.op)
    return sorted(found, key=lambda edit: edit.cost)


def _is_no_index(new: Term, site: Site, kind: str) -> bool:
    """Nobody means a root, a square, a negated letter or one of the line's values in a subscript."""
    if Op.INDEXED in new.ops - site.term.ops:
        return not any(term.op is Op.INDEXED and new in term.args for term in site.material.elsewhere)
    negates_start = kind == "sign" and site.position == 0 and (new.op is Op.NEG or site.term.op is Op.ADD)
    return negates_start or (kind in ("power", "function") and size(new) > size(site.term))


def relation_edits(relation: Op) -> list[Edit]:
    return [Edit((), "relation", cost, other) for other, cost in _OTHER_SIGNS.get(relation, ())]


def _groups(paths: list[Path]) -> list[list[Path]]:
    """A slip repeats through a whole line, or through one of its terms."""
    by_term: dict[Path, list[Path]] = defaultdict(list)
    for path in paths:
        by_term[path[:1]].append(path)
    groups = [paths, *(by_term.values() if len(by_term) > 1 else ())]
    return [group for group in groups if 1 < len(group) <= _MOST_REPEATS]


def _signs(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op is Op.NEG:
        yield term.args[0], "sign", 10
    elif site.under(Op.ADD) or (site.is_product and not site.under(Op.NEG)):
        yield -term, "sign", 10 if site.under(Op.ADD) or site.parent is None or site.is_exponent else 11
    elif term.op is Op.NUMBER and site.under(Op.SLOT, Op.INDEXED):
        yield -term, "symbol", 13
    if term.op is Op.ADD and len(term.args) == 2 and term.args[1].op is Op.NEG and term.args[0].op is not Op.NEG:
        yield term.args[1].args[0] - term.args[0], "sign", 12


def _numbers(site: Site) -> Iterator[Rewrite]:
    term = site.term
    if term.op is Op.NUMBER:
        value = term.data
        for other, cost in (
            (value + 1, 12),
            (value - 1, 12),
            (value * 2, 12),
            (value / 2, 12),
            (value + 2, 14),
            (value - 2, 14),
        ):
            vanishes = (other == 1 and (site.under(Op.MUL) or (site.under(Op.DIV, Op.POW) and site.position == 1))) or (
                other == 0 and site.under(Op.ADD, Op.MUL, Op.NEG, Op.POW, Op.DIV)
            )
            if other >= 0 and other != value and not vanishes and (other.denominator == 1 or value.denominator > 1):
                yield number(other), "symbol" if site.under(Op.INDEXED) else "number", cost + site.under(Op.INDEXED)
        if not site.is_label or site.under(Op.SLOT, Op.RANGE, Op.INDEXED):
            yield from ((atom, "factor" if value == 1 else "symbol", 13) for atom in site.scalars())
    elif site.is_count and term.op not in WRAPPERS and term.op is not Op.CONSTANT:
        parts = term.args if term.op is Op.ADD else (term,)
        if not any(bare(part).op is Op.NUMBER or plain(part) == -ONE for part in parts):
            yield from ((node(Op.ADD, *parts, shift), "offset", 11) for shift in (ONE, -ONE))
    elif term.op is Op.SYMBOL and not (site.is_label or site.under(Op.ADD)) and not site.material.is_matrix(term):
        yield from ((term + shift, "offset", 16) for shift in (ONE, -ONE))
        yield from ((whole - term, "term", 17) for whole in (ONE, PI))


def _symbols(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op not in FACTOR_LIKE and term != PI:
        return
    matrix = material.is_matrix(term)
    for atom in material.atoms:
        if (
            atom.op in NAMED
            and term.op in NAMED
            and atom.data != term.data
            and atom.op is term.op
            and len(atom.args) == len(term.args)
        ):
            if material.is_matrix(atom) == matrix or related(atom.data, term.data):
                yield Term(term.op, term.args, atom.data), "symbol", 11 if related(atom.data, term.data) else 13
        elif (
            atom != term
            and atom.op is not Op.POW
            and material.is_matrix(atom) == matrix
            and (atom.op is not Op.APPLY or term.op is Op.APPLY)
            and not (site.is_label and atom.args)
        ):
            yield atom, "symbol", 15


def _powers(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op is Op.POW:
        base, exponent = term.args
        yield base, "power", 12
        if exponent.op is Op.NUMBER:
            yield from ((base ** (exponent * atom), "power", 14) for atom in site.scalars())
        yield from _power_moved(term)
    elif term.op is Op.CALL and (term.data == "sqrt" or any(term.data in names for _, names in FORGOTTEN)):
        yield (term.args[0], "power", 12) if term.data == "sqrt" else (term.args[0], "function", 14)
    if (
        site.is_label
        or term.op in (Op.NEG, Op.NUMBER, Op.TUPLE, Op.PART)
        or (site.under(Op.PAREN, Op.POW) and (site.position == 0 or site.is_exponent) and term.op is not Op.ADD)
    ):
        return
    if term.op in (Op.ADD, Op.MUL) and site.under(Op.DIV):
        yield node(Op.PAREN, term, data="(") ** 2, "power", 13
    if term.op not in (Op.POW, Op.ADD, Op.MUL) and (term.op, term.data) not in _NEVER_SQUARED:
        yield term**2, "power", 12 if term.op is not Op.DIV else 15
        yield term**-ONE, "power", 13 if material.is_matrix(term) else 17
        if term.op in (Op.SYMBOL, Op.PAREN) and not material.is_matrix(term):
            yield from ((term**atom, "power", 14) for atom in site.scalars() if atom != term)
    if term.op is not Op.PAREN and not material.is_matrix(term):
        yield call("sqrt", term), "power", 14
        yield from ((call(name, term), "function", cost) for cost, names in sorted(FORGOTTEN) for name in names)


def _power_moved(term: Term) -> Iterator[Rewrite]:
    """(log s)² for log s², and E[X]² for E[X²]."""
    base, exponent = bare(term.args[0]), term.args[1]
    position = 1 if base.op in BINDERS else 0
    if base.op in (Op.CALL, *AVERAGES):
        inner = base.args[position] ** exponent
        yield base.replaced((position,), node(Op.PAREN, inner, data="(") if base.op is Op.CALL else inner), "power", 13


def _operators(site: Site) -> Iterator[Rewrite]:
    term = site.term
    position = 1 if term.op in BINDERS else 0
    if term.op in (Op.CALL, *AVERAGES) and (inner := bare(term.args[position])).op is Op.POW:
        yield term.replaced((position,), bare(inner.args[0])) ** inner.args[1], "power", 13
    if term.op in AVERAGES and (inner := bare(term.args[position])).op is Op.MUL and len(inner.args) == 2:
        yield node(Op.MUL, *(term.replaced((position,), factor) for factor in inner.args)), "operator", 18
    key = term.data if term.op is Op.CALL else term.op
    for other in (other for group in SIBLINGS if key in group for other in group if other != key):
        yield (
            (Term(other, term.args), "operator", 14)
            if isinstance(other, Op)
            else (call(other, *term.args), "operator", 13)
        )
    if term.op is Op.DIV:
        yield term.args[1] / term.args[0], "order", 9 if site.under(Op.CALL) else 12
        yield term.args[0] * term.args[1], "operator", 17
    if term.op in (Op.APPLY, Op.INDEXED, Op.ENTRY, Op.INTERVAL) and len(term.args) >= 2:
        yield term.with_args((*term.args[:-2], term.args[-1], term.args[-2])), "order", 13


def _factors(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op is Op.DIV:
        yield term.args[0], "constant" if not term.args[1].names else "factor", 14
    if not site.is_product:
        return
    factors = term.args if term.op is Op.MUL else (term,)
    for position, factor in enumerate(factors if len(factors) > 1 else ()):
        rest = joined(Op.MUL, factors[:position] + factors[position + 1 :])
        yield rest, "factor" if factor.names else "constant", 12 + (size(factor) > 3)
    if term.op is not Op.NUMBER and factors[0].op is not Op.NUMBER:
        yield node(Op.MUL, _TWO, *factors), "constant", 12 + site.under(Op.DIV, Op.COVARIANCE, Op.EXPECT, Op.SUM)
        yield node(Op.MUL, _HALF, *factors), "constant", 14
    lead = int(factors[0].op is Op.NUMBER)
    for atom in material.atoms if term != ONE else ():
        if material.is_matrix(atom):
            for position in range(lead, len(factors) + 1) if any(map(material.is_matrix, factors)) else ():
                yield node(Op.MUL, *factors[:position], atom, *factors[position:]), "factor", 15
        else:
            yield (
                node(Op.MUL, *factors[:lead], atom, *factors[lead:]),
                "factor",
                15 + (atom.op is Op.POW) + (site.under(Op.DIV) and site.position == 0),
            )
            if atom.op is Op.SYMBOL and atom not in factors and not site.under(Op.DIV) and term.op is not Op.DIV:
                yield node(Op.MUL, ONE / atom, *factors), "factor", 17


def _products(site: Site) -> Iterator[Rewrite]:
    factors = site.term.args if site.term.op is Op.MUL else ()
    for cut in range(1, len(factors)):
        left, right = joined(Op.MUL, factors[:cut]), joined(Op.MUL, factors[cut:])
        yield from ((left + tail, "operator", 14) for tail in (right, -right))


def _terms(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op is not Op.ADD and site.parent is not None:
        return
    parts = term.args if term.op is Op.ADD else (term,)
    for position, part in enumerate(parts if len(parts) > 1 else ()):
        rest, is_shift = parts[:position] + parts[position + 1 :], site.is_count and part in (ONE, -ONE)
        yield joined(Op.ADD, rest), "term" if part.names else "offset", 11 if is_shift else 14
        if position and part not in (ONE, -ONE) and parts[position - 1] != ONE:
            first, second = parts[position - 1], part.args[0] if part.op is Op.NEG else part
            product = -(first.args[0] * second) if first.op is Op.NEG else first * second
            yield joined(Op.ADD, (*parts[: position - 1], product, *parts[position + 1 :])), "operator", 14
    if (
        not material.is_matrix(term)
        and not site.is_count
        and all(part.names or part.ops & {Op.CALL, Op.CONSTANT} for part in parts)
    ):
        yield from ((node(Op.ADD, *parts, shift), "offset", 15) for shift in (ONE, -ONE))
    # Nobody loses a term that is like one which the line has: its number is wrong instead.
    multiples = {part.args[1] for part in parts if part.op is Op.MUL and len(part.args) == 2 and not part.args[0].names}
    for extra in (*material.atoms[:8], *material.phrases[:6]) if term.names else ():
        if material.is_matrix(extra) == material.is_matrix(term) and extra not in multiples:
            yield from ((node(Op.ADD, *parts, signed), "term", 18 + size(extra) // 2) for signed in (extra, -extra))


def _phrases(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if (
        site.parent is None
        or not term.args
        or term.op in WRAPPERS | {Op.NEG, Op.TUPLE}
        or site.is_label
        or plain(term) in material.elsewhere
    ):
        return
    for phrase in material.phrases if size(term) <= LARGEST_PHRASE else ():
        if phrase.op is term.op and material.is_matrix(phrase) == material.is_matrix(term):
            yield phrase, "phrase", 18 + size(phrase) // 2
