"""`odd-symbol`: a line that copies its neighbour but for one symbol, which nothing accounts for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from .....symbolic.model.derivation import Replacement
from .....symbolic.model.suspect import Suspect
from ...formulas.layout import lay_out
from ...prose.remarks import lead_of
from ..passage import Passage
from .manuscript import Manuscript
from .words import Word, is_letter, shared_start, words_in, words_of

_EDGE = Word("")
_LONGEST_LINE = 400
_REACH = 10
_COMMON = 3
# Words of context, before and after the symbol together.
_LIKE, _COPIED = 5, 8
# These make a new quantity out of an old one with no introduction.
_OPERATIONS = frozenset({"\\dot", "\\ddot", "\\bar"})

Slip = tuple[int, Word, str]
"""A weight, the symbol that was likely meant, and why."""


class Match(NamedTuple):
    """A symbol of the neighbouring line, with the number of words before and after it that the two lines share."""

    word: Word
    before: int
    after: int

    @property
    def context(self) -> int:
        return self.before + self.after


class Neighbour:
    def __init__(self, words: Sequence[Word], sign: str) -> None:
        self.words, self.equal = words, sign == "="
        self._between: defaultdict[tuple[Word, Word], list[int]] = defaultdict(list)
        for at in range(1, len(words) - 1):
            if words[at].is_symbol:
                self._between[words[at - 1], words[at + 1]].append(at)

    def counterpart(self, line: Sequence[Word], at: int) -> Match | None:
        """The other symbol that stands here in the place of `line[at]`, if that is plain."""
        matches = [
            Match(
                self.words[place],
                shared_start(line[max(at - _REACH, 0) : at][::-1], self.words[max(place - _REACH, 0) : place][::-1]),
                shared_start(line[at + 1 : at + 1 + _REACH], self.words[place + 1 : place + 1 + _REACH]),
            )
            for place in self._between.get((line[at - 1], line[at + 1]), ())
        ]
        best = max(matches, key=lambda match: match.context, default=None)
        if best is None or best.word == line[at] or best.context < _LIKE:
            return None
        own = max((match.context for match in matches if match.word == line[at]), default=0)
        return best if 2 * own <= best.context else None


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    in_display = Counter(words_in(passage.display.layout))
    for chain in passage.display.chains:
        lines = [[_EDGE, *words_of(side), _EDGE] for side in chain.clause.sides]
        if max(map(len, lines)) > _LONGEST_LINE:
            continue
        in_chain = Counter(word for line in lines for word in line)
        # The first line is left out: it is where a chain introduces what it is about.
        for position, line in enumerate(lines[1:], 1):
            others = [other for other in (position - 1, position + 1) if other < len(lines)]
            signs = {other: chain.signs[min(other, position)] for other in others}
            neighbours = [Neighbour(lines[other], sign) for other, sign in signs.items() if sign != "\\to"]
            indices = {word.mark for at, word in enumerate(line) if _is_bound_at(line, at)}
            for at, word in enumerate(line):
                is_bound = word.mark in indices and not word.subscript  # sums may be exchanged, and indices renamed
                if (
                    word.is_symbol
                    and not is_bound
                    and (
                        slip := _miscopied(line, at, neighbours, in_display[word] == 1, manuscript)
                        or _undressed_once(line, at, in_chain, manuscript)
                    )
                ):
                    weight, usual, message = slip
                    place, repair = passage.place(word.start, word.end), _repair(passage, word, usual)
                    yield Suspect("odd-symbol", passage.beside(chain, position), place, message, weight, repair=repair)


def _is_bound_at(line: Sequence[Word], at: int) -> bool:
    return at > 1 and line[at - 1].mark == "_" and line[at - 2].mark in ("\\sum", "\\prod")


def _miscopied(
    line: Sequence[Word], at: int, neighbours: Sequence[Neighbour], lone: bool, manuscript: Manuscript
) -> Slip | None:
    """A `lone` symbol is nowhere else in its display."""
    word = line[at]
    found = {neighbour: match for neighbour in neighbours if (match := neighbour.counterpart(line, at))}
    meant = {match.word for match in found.values()}
    if len(meant) != 1 or manuscript.uses[usual := meant.pop()] < _COMMON:
        return None
    equal = any(neighbour.equal for neighbour in found)
    surrounded = sum(usual in neighbour.words for neighbour in neighbours) == 2
    one = "the line before has" if neighbours[0] in found else "the next line has"
    instead = f"{'the lines before and after have' if len(found) == 2 else one} ${usual.tex}$ in its place"
    resembles = _looks_like(word, usual, manuscript) and not _is_named(line, at)
    if manuscript.uses[word] == 1 and equal and (resembles or (surrounded and not _is_indexed_anew(word, usual))):
        return 70, usual, f"${word.tex}$ is used nowhere else, and {instead}"
    copied = [match for match in found.values() if match.context >= _COPIED and min(match.before, match.after) > 1]
    if equal and len(copied) == 2 and not _is_relabelled(word, usual):
        return 60, usual, f"this line has ${word.tex}$, but {instead}"
    if lone and _is_undressed(word, usual) and (surrounded or (equal and usual in line)):
        return 50, usual, f"${word.tex}$ is nowhere else in this display, and {instead}"
    return None


def _undressed_once(line: Sequence[Word], at: int, in_chain: Counter[Word], manuscript: Manuscript) -> Slip | None:
    """The letter has its accent or font all through the chain, and is bare nowhere else in the document."""
    word = line[at]
    if in_chain[word] > 1 or line[at - 1].mark in ("^", "_") or manuscript.stem_uses[word.stem] > 1 or len(line) == 3:
        return None
    dressed = [other for other, count in in_chain.items() if count >= _COMMON and _is_undressed(word, other)]
    if len(dressed) != 1 or _OPERATIONS.intersection(dressed[0].dress):
        return None
    return 50, dressed[0], f"${word.tex}$ is used nowhere else, and the rest of the chain has ${dressed[0].tex}$"


def _looks_like(word: Word, usual: Word, manuscript: Manuscript) -> bool:
    """One accent, font, case or label apart."""
    if word.stem == usual.stem:
        return not _is_indexed_anew(word, usual)
    if word.subscript != usual.subscript or manuscript.stem_uses[word.stem] > 1:
        return False
    if word.mark == usual.mark:
        return _OPERATIONS.isdisjoint(set(word.dress) - set(usual.dress))
    return word.dress == usual.dress and len({each.mark.lower().replace("\\var", "\\") for each in (word, usual)}) == 1


def _is_indexed_anew(word: Word, usual: Word) -> bool:
    """x₂ or xₜ₊₂ needs no introduction. A subscript in the wrong case, or in place of a word, does."""
    spelled, common = ("".join(each.subscript) for each in (word, usual))
    labelled = bool(spelled) and common.isalpha() and len(common) > 2
    return word.stem == usual.stem and spelled.lower() != common.lower() and not labelled


def _is_relabelled(word: Word, usual: Word) -> bool:
    """C₂ for C₁ and ρ₀ for ρₜ are usually meant; xₜ for xₜ₊₁ is not."""
    return word.stem == usual.stem and not any(map(is_letter, set(word.subscript) & set(usual.subscript)))


def _is_undressed(word: Word, usual: Word) -> bool:
    """It has lost an accent or its font."""
    return (word.mark, word.subscript) == (usual.mark, usual.subscript) and set(word.dress) < set(usual.dress)


def _is_named(line: Sequence[Word], at: int) -> bool:
    """The line is the symbol with its arguments, so the sign before it may define it."""
    marks = [word.mark for word in line[2:-1]]
    return at == 1 and marks[:1] in (["("], ["["]) and marks[-1] in (")", "]") and marks.count(marks[0]) == 1


def _repair(passage: Passage, word: Word, usual: Word) -> Replacement | None:
    """In the author's spelling if possible, and read back, since either symbol may be a part of a macro."""
    formula, text = passage.display.formula, passage.display.formula.source.text
    before, old, after = text[formula.start : word.start], text[word.start : word.end], text[word.end : formula.end]
    expected = [
        usual if (each, each.start) == (word, word.start) else each for each in words_in(passage.display.layout)
    ]
    frames = (
        ("{%s}",)
        if before.rstrip().endswith(("^", "_")) or old[:1] + old[-1:] == "{}"
        else ("%s", "%s ", " %s", " %s ")
    )
    for spelling, frame in product((text[usual.start : usual.end], usual.tex), frames):
        new = frame % spelling
        if new.count("{") - new.count("}") == old.count("{") - old.count("}"):
            mended = lay_out(formula, lead_of, formula.retokenize(before + new + after))
            if list(words_in(mended)) == expected:
                return formula.source.replacement(word.start, word.end, new)
    return None
