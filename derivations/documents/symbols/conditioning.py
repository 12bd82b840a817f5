"""What the subscript of an expectation holds fixed: the past for 𝔼_t, and the outer variables for an inner 𝔼_x."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import NAMED, Op, Term, node, plain, setting_of, symbol
from ..formulas.slices import index_of, split_index

FIRST_CONDITION = {Op.EXPECT: 1, Op.VARIANCE: 1, Op.PROBABILITY: 1, Op.COVARIANCE: 2}
FILTRATION = "\\mathcal{F}_{#}"
_FILTRATIONS = re.compile(r"\\math(cal|scr|frak)\{[FGHI]\}_\{#\}")
_TIMES = frozenset("tkn")


class Time(NamedTuple):
    letter: str
    offset: int

    def cell(self, table: str, later: int = 0) -> Term:
        offset, base = self.offset + later, symbol(self.letter)
        return node(Op.INDEXED, base + offset if offset > 0 else base - -offset if offset else base, data=table)


def conditions_of(moment: Term) -> tuple[Term, ...]:
    return moment.args[FIRST_CONDITION[moment.op] :]


def moments_in(term: Term) -> Iterator[Term]:
    return (inner for inner in term.walk() if inner.op in FIRST_CONDITION)


def _time_of_cell(term: Term) -> Time | None:
    parts = split_index(term.args[0]) if term.op is Op.INDEXED and len(term.args) == 1 else None
    return Time(*parts) if parts and parts[0] else None


def _time_of_condition(condition: Term) -> Time | None:
    if condition.op is Op.INDEXED and _FILTRATIONS.fullmatch(condition.data):
        return _time_of_cell(condition)
    index = index_of(setting_of(condition))
    parts = split_index(index) if index else None
    return Time(*parts) if parts and parts[0] in _TIMES else None


def _time_of(moment: Term) -> Time | None:
    return next(filter(None, map(_time_of_condition, conditions_of(moment))), None)


def _outside(term: Term) -> Iterator[Term]:
    """The nodes that no moment averages over, with the outermost moments."""
    yield term
    for part in term.args if term.op not in FIRST_CONDITION else ():
        yield from _outside(part)


def outside_moments(term: Term) -> set[str]:
    return {part.data for part in _outside(term) if part.op in NAMED}


class Past:
    """What is known at each time. A cell is, if the text sets it beside an expectation at that time."""

    def __init__(self, written: Sequence[Term], known: Sequence[Term]) -> None:
        """`written` are the sides of a chain, taken together."""
        relations = [node(Op.TUPLE, *written), *known]
        moments = [moment for relation in relations for moment in moments_in(plain(relation))]
        self._times = {time for moment in moments if (time := _time_of(moment))}
        self._is_mixed = len({_time_of(moment) for moment in moments}) > 1
        self._latest: dict[str, int] = {}
        """For each table, the last of its cells that is known, counted from the time."""
        self._averaged: dict[str, set[int]] = {}
        for position, relation in enumerate(relations if self._times else ()):
            self._note(plain(relation), is_fact=position > 0)
        for moment in (moment for fact in known for moment in moments_in(plain(fact))):
            time, cell = _time_of(moment), _time_of_cell(operand := moment.args[0])
            # No premise gives the mean of a cell that is known, unless to say so.
            if time and cell and cell.letter == time.letter and operand.data in self._latest:
                if cell.offset > time.offset or not any(_says_known(moment, fact) for fact in known):
                    self._latest[operand.data] = min(self._latest[operand.data], cell.offset - time.offset - 1)

    def _note(self, relation: Term, is_fact: bool) -> None:
        for moment in moments_in(relation):
            for inner in moment.args[0].walk() if (time := _time_of(moment)) else ():
                if time and (cell := _time_of_cell(inner)) and cell.letter == time.letter:
                    self._averaged.setdefault(inner.data, set()).add(cell.offset - time.offset)
        beside = list(_outside(relation))
        times = [_time_of(part) for part in beside if part.op in FIRST_CONDITION]
        if not any(times):  # under a total expectation, as in 𝔼[x_t 𝔼_t[y]]
            beside = [part for outer in beside if outer.op is Op.EXPECT for part in _outside(outer.args[0])]
            times = [_time_of(part) for part in beside if part.op in FIRST_CONDITION]
        now = max(filter(None, times), default=None)
        for part in beside:
            cell = _time_of_cell(part)
            if now and cell and cell.letter == now.letter and cell.offset - now.offset <= is_fact:
                self._latest[part.data] = max(self._latest.get(part.data, -len(beside)), cell.offset - now.offset)

    def unfolding(self) -> set[str]:
        """The tables of which some cells are known and later ones are averaged over."""
        return {name for name, last in self._latest.items() if max(self._averaged.get(name, [last])) > last}

    def known_cells(self, random: Collection[str]) -> list[Term]:
        return [min(self._times).cell(name, self._latest[name]) for name in self._known(random)]

    def _known(self, random: Collection[str]) -> list[str]:
        return sorted(name for name in self._latest if name in random and not _FILTRATIONS.fullmatch(name))

    def explicit(self, term: Term, random: Collection[str]) -> Term:
        """With the known cells among the conditions of each expectation at a time."""
        if not self._times or term.ops.isdisjoint(FIRST_CONDITION):
            return term
        term = term.map(lambda part: self.explicit(part, random))
        time, tables = _time_of(term) if term.op in FIRST_CONDITION else None, self._known(random)
        if time is None or not (tables or self._is_mixed):
            return term
        own = next(condition for condition in conditions_of(term) if _time_of_condition(condition))
        past = []
        for earlier in sorted(other for other in self._times | {time} if other.letter == time.letter and other <= time):
            past.append(earlier.cell(own.data if own.op is Op.INDEXED else FILTRATION))
            for name in tables:
                last = self._latest[name]
                offsets = {last, *(offset for offset in self._averaged.get(name, ()) if offset < last)}
                past += [earlier.cell(name, offset) for offset in sorted(offsets)]
        return term.with_args(tuple(part for part in term.args if part is not own) + tuple(dict.fromkeys(past)))


def _says_known(moment: Term, fact: Term) -> bool:
    return fact.op is Op.EQ and set(plain(fact).args) == {moment, moment.args[0]}


def abbreviations(terms: Sequence[Term]) -> dict[str, Term]:
    """Beside one 𝔼_{x∼D} and no other subscript, 𝔼_x and 𝔼_D are short for it. Gives the full condition for each."""
    moments = [moment for term in terms for moment in moments_in(term)]
    settings = {name: part for moment in moments for part in conditions_of(moment) if (name := setting_of(part))}
    full = [name for name in settings if name.count("\\sim") == 1]
    if len(full) != 1 or any(any(moments_in(moment.args[0])) for moment in moments):
        return {}
    short = [name for name in settings if _unbraced(name) in map(_unbraced, full[0].split("\\sim"))]
    return dict.fromkeys(short, settings[full[0]]) if len(short) == len(settings) - 1 else {}


def spelled_out(term: Term, full: Mapping[str, Term]) -> Term:
    return full.get(setting_of(term)) or term.map(lambda part: spelled_out(part, full)) if full else term


def inner_settings(terms: Sequence[Term]) -> dict[str, list[Term]]:
    """For each subscript that stands inside another expectation, the variables that the outer ones name."""
    found: dict[str, list[Term]] = {}
    for outer in (moment for term in terms for moment in moments_in(term)):
        named = [item for condition in conditions_of(outer) for item in _named_by(setting_of(condition), outer)]
        for inner in moments_in(outer.args[0]):
            for condition in conditions_of(inner):
                if (setting := setting_of(condition)) and not _time_of_condition(condition):
                    own = _named_by(setting, outer)
                    if any(map(setting_of, conditions_of(outer))) or own:
                        found.setdefault(setting, []).extend(item for item in named if item not in own)
    return found


def drawn(terms: Sequence[Term]) -> set[str]:
    """The x and y of 𝔼_{(x, y) ∼ D}."""
    settings = ((setting_of(each), moment) for term in terms for moment in moments_in(term) for each in moment.args)
    return {value.data for setting, moment in settings if "\\sim" in setting for value in _named_by(setting, moment)}


def _named_by(setting: str, moment: Term) -> list[Term]:
    """The variables of the moment that a subscript such as `x, y ∼ D` or `y | x` averages over."""
    subjects = re.split(r"[,()]", _unbraced(re.split(r"\\sim|\||\\mid", setting)[0]))
    values = (inner for inner in plain(moment.args[0]).walk() if inner.op in (Op.SYMBOL, Op.INDEXED))
    return [value for value in values if setting and _unbraced(to_tex(value)) in subjects]


def _unbraced(tex: str) -> str:
    return re.sub(r"[{} ]", "", tex)


def with_held_fixed(term: Term, settings: dict[str, list[Term]]) -> Term:
    """An inner expectation is no constant: it depends on those variables, and on whatever else it holds fixed."""
    if not settings or term.ops.isdisjoint(FIRST_CONDITION):
        return term
    term = term.map(lambda part: with_held_fixed(part, settings))
    own = [
        name for name in map(setting_of, conditions_of(term) if term.op in FIRST_CONDITION else ()) if name in settings
    ]
    held = (part for name in own for part in (symbol(held_name(name)), *settings[name]))
    return term.with_args((*term.args, *dict.fromkeys(held)))


def held_name(setting: str) -> str:
    return f"\\mathcal{{G}}_{{{setting}}}"
