"""`odd-copy`: a bracket that is copied from a neighbouring line, but for a sign or a superscript."""

from collections import Counter
from collections.abc import Iterator, Sequence

from .....symbolic.model.suspect import Suspect
from ...formulas import vocabulary
from ...formulas.lexemes import Lexeme
from ..passage import Passage
from .manuscript import Manuscript
from .words import Word, words_of

_WEIGHT = 58
_LONGEST_LINE = 600  # lexemes
_SHORTEST = 3  # words
_SCRIPTS = {("2",): "square", ("-", "1"): "inverse"}
_ORDERS = frozenset({"O", "o", "\\Theta", "\\Omega"})

Bracket = tuple[Word, ...]
"""What a pair of brackets holds."""


def check(passage: Passage, _: Manuscript) -> Iterator[Suspect]:
    for chain in passage.display.chains:
        sides = chain.clause.sides
        # A lone relation may well be an equation to solve, or a symmetry.
        if len(sides) < 3 or max(map(len, sides)) > _LONGEST_LINE:
            continue
        lines = [Counter(() if _may_change_variable(side) else _brackets(side)) for side in sides]
        in_chain = sum(lines, Counter())
        for sign in (sign for sign in range(len(sides) - 1) if chain.signs[sign] == "="):
            slips = [(*slip, "the line before") for slip in _miscopied(lines[sign + 1], lines[sign], in_chain)]
            if sign:
                slips += [(*slip, "the next line") for slip in _miscopied(lines[sign], lines[sign + 1], in_chain)]
            for word, change, where in slips[:1]:
                message = f"this bracket is the same as one in {where}, but {change}"
                place = passage.place(word.start, word.end)
                yield Suspect("odd-copy", passage.beside(chain, sign + 1)[:1], place, message, _WEIGHT)


def _miscopied(
    line: Counter[Bracket], model: Counter[Bracket], in_chain: Counter[Bracket]
) -> Iterator[tuple[Word, str]]:
    """Where `line` has a bracket that is new to the chain, in the place of one of `model`."""
    lost, gained = model - line, line - model
    alike = Counter(map(_letters, (*lost.elements(), *gained.elements())))
    # A third of their kind shows that something was multiplied out or factored, as in (a - b)(a + b).
    copies = {_letters(each): each for each in gained if in_chain[each] == 1 and alike[_letters(each)] == 2}
    for original in lost:
        copy = copies.get(_letters(original))
        if copy and len(original) >= _SHORTEST and (lapse := _lapse(original, copy)):
            yield lapse


def _may_change_variable(line: Sequence[Lexeme]) -> bool:
    return any(lexeme.text in vocabulary.INTEGRALS for lexeme in line)


def _letters(bracket: Bracket) -> Bracket:
    return tuple(word for word in bracket if word.is_symbol)


def _lapse(original: Bracket, copy: Bracket) -> tuple[Word, str] | None:
    """The word at which the copy departs, and how."""
    at = next((n for n, pair in enumerate(zip(original, copy, strict=False)) if pair[0] != pair[1]), len(copy))
    missing = len(original) - len(copy)
    if missing == 0 and original[at + 1 :] == copy[at + 1 :] and {original[at].mark, copy[at].mark} == {"+", "-"}:
        return None if at and copy[at - 1].mark == "^" else (copy[at], "has another sign")
    if missing > 0 and at and original[at].mark == "^" and original[at + missing :] == copy[at:]:
        script = _SCRIPTS.get(tuple(word.mark for word in original[at + 1 : at + missing]))
        return (copy[at - 1], f"lacks its {script}") if script else None
    return None


def _brackets(line: Sequence[Lexeme]) -> Iterator[Bracket]:
    """Innermost first. Those in a subscript are indices, which a step may shift."""
    opened: list[int] = []
    for at, lexeme in enumerate(line):
        if lexeme.text in vocabulary.CLOSERS:
            opened.append(at)
        elif lexeme.text in vocabulary.CLOSING and opened:
            start = opened.pop()
            is_an_order = start > 0 and any(each.text in _ORDERS for each in line[max(start - 2, 0) : start])
            if (
                lexeme.text != "}"
                and not is_an_order
                and not any(outer and line[outer - 1].text == "_" for outer in opened)
            ):
                yield tuple(words_of(line[start + 1 : at]))
