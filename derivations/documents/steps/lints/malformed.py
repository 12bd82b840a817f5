"""`malformed`: a bracket with no partner, two operators in a row, or a side with nothing in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .....symbolic.model.suspect import Suspect
from ...formulas import vocabulary as words
from ...formulas.chains import Chain
from ...formulas.lexemes import Category, Lexeme
from ...sources.blocks import Formula
from ...symbols.survey import ParsedSentence
from ..passage import Passage
from .manuscript import Manuscript

_RULE = "malformed"
_WEIGHT = 40  # nearly always a slip, but seldom one that changes a result
_CLOSERS = {"(": ")", "[": "]", "\\{": "\\}"}
_LONGEST_ITEM_LABEL, _LONGEST_FRAGMENT = len("iii"), len("^{a)}")
_ANGLE = "\\langle"  # it may open an interval, or a bra that a bar closes
_PICTURE = re.compile(r"\\begin\{(tikz|\w*picture)")


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    if any(_PICTURE.match(lexeme.text) for row in passage.display.layout.rows for lexeme in row.lexemes):
        return
    unbalanced = _is_unbalanced(passage, manuscript)
    for chain in passage.display.chains:
        for position, side in enumerate(chain.clause.sides):
            faults = [*_operators(chain, side), *_emptiness(chain, position)]
            if unbalanced and (bracket := _unpaired(side, position == 0)):
                faults.append(bracket)
            for lexeme, message in faults:
                place = passage.place(lexeme.start, lexeme.end)
                yield Suspect(_RULE, passage.beside(chain, position), place, message, _WEIGHT)


def check_inline(spoken: ParsedSentence) -> Iterator[Suspect]:
    """A bracket may have its partner in the words, or in another formula of the sentence."""
    formulas = spoken.sentence.formulas
    if _is_balanced([*spoken.sentence.text, *(text for formula in formulas for text in _texts(formula))]):
        return
    for formula, layout in zip(formulas, spoken.layouts, strict=True):
        lexemes = [lexeme for row in layout.rows for lexeme in row.lexemes]
        if formula.error or _is_balanced(_texts(formula)) or not (fault := _unpaired(lexemes, True)):
            continue
        lexeme, message = fault
        is_of_the_words = (lexeme is lexemes[0] and lexeme.text != ")") or (
            lexeme is lexemes[-1] and lexeme.text == ")"
        )
        is_a_fragment = len(lexemes) <= _LONGEST_FRAGMENT or lexemes[-1].text in (*_CLOSERS, ",")
        if not (is_of_the_words or is_a_fragment):
            yield Suspect(_RULE, (), formula.source.place(lexeme.start, lexeme.end), message, _WEIGHT)


def _texts(formula: Formula) -> list[str]:
    return [words.ALIASES.get(token.text, token.text) for token in formula.tokens if token.text.strip()]


def _is_balanced(texts: Sequence[str]) -> bool:
    # A brace on one side only gathers cases, and so may a bracket before an environment.
    gathering = ("\\right", ".") in pairwise(texts)
    typed = Counter(text for text, after in pairwise([*texts, ""]) if not (gathering and after.startswith("\\begin")))
    if gathering or ("\\left", ".") in pairwise(texts):
        typed["\\{"] = typed["\\}"] = 0
    return all(typed[opener] == typed[closer] for opener, closer in _CLOSERS.items())


def _is_unbalanced(passage: Passage, manuscript: Manuscript) -> bool:
    """As a whole, since a bracket may close in another side, in a `\\text`, or in the next display."""
    own = _texts(passage.display.formula)
    others = (_texts(other.display.formula) for other in manuscript.adjoining(passage))
    if any(_is_balanced([*own, *more]) for more in ([], *others)):
        return False
    return _unpaired([lexeme for row in passage.display.layout.rows for lexeme in row.lexemes], True) is not None


@dataclass
class _Open:
    lexeme: Lexeme
    lists: bool = False
    """It holds a comma or semicolon, and so may be an interval."""
    inner: Lexeme | None = None
    """The opener of a seeming interval in it that took its closer, as the `(` of [f(a, b] did."""


def _unpaired(lexemes: Sequence[Lexeme], opens_line: bool) -> tuple[Lexeme, str] | None:
    texts = ["", *(lexeme.text if lexeme.category is Category.MARK else "word" for lexeme in lexemes), ""]
    opened: list[_Open] = []
    for at, (lexeme, before, text, after) in enumerate(zip(lexemes, texts, texts[1:], texts[2:], strict=False)):
        if text in (",", ";") and opened:
            opened[-1].lists = True
        elif (text == "]" and not _ends_operand(before)) or (text == "[" and after in ("", ",", ".", "}")):
            return None  # an interval such as ]0, 1] or [0, 1[
        elif text in (*_CLOSERS, _ANGLE):
            opened.append(_Open(lexeme))
        elif text == "\\rangle" and opened and opened[-1].lexeme.text == _ANGLE:
            opened.pop()
        elif text in _CLOSERS.values() and opened:
            last = opened.pop()
            may_be_an_interval = last.lists and {last.lexeme.text, text}.isdisjoint(("\\{", "\\}"))
            if _CLOSERS.get(last.lexeme.text) != text and not may_be_an_interval:
                return lexeme, f"this `{text}` closes a `{last.lexeme.text}`"
            if opened and _CLOSERS.get(opened[-1].lexeme.text) == text != _CLOSERS.get(last.lexeme.text):
                opened[-1].inner = last.lexeme
        elif text in _CLOSERS.values():
            labels_item = opens_line and at <= _LONGEST_ITEM_LABEL and "".join(texts[: at + 1]).isalnum()
            if not labels_item and not (text == "]" and after in ("_", "^")):  # a) …, or F(x)]_0^1
                return lexeme, f"this `{text}` closes no bracket"
    cases = {id(lexeme) for lexeme, after in zip(lexemes, texts[2:], strict=False) if after.startswith("\\begin{")}
    left = (each for each in opened if id(each.lexeme) not in cases and each.lexeme.text != _ANGLE)
    unclosed = [each.inner or each.lexeme for each in left]
    return (unclosed[-1], f"this `{unclosed[-1].text}` is never closed") if unclosed else None


def _ends_operand(text: str) -> bool:
    return bool(text) and text not in words.OPERATORS | words.RELATIONS | {*words.CLOSERS, ",", "^", "_", "\\cup"}


def _operators(chain: Chain, side: Sequence[Lexeme]) -> Iterator[tuple[Lexeme, str]]:
    """A minus may follow anything, a script may hold any signs, and a dot in brackets may stand for an argument."""
    scripts: list[bool] = []  # for each open bracket or group
    earlier = ["", *(lexeme.text for lexeme in side)]
    for lead, before, first, second, after in zip(earlier, side, side[1:], side[2:], side[3:], strict=False):
        if before.text in words.CLOSERS:
            scripts.append(lead in ("^", "_"))
        elif before.text in words.CLOSING and scripts:
            scripts.pop()
        pair = {first.text, second.text}
        if (
            pair <= {"+", "-", "\\cdot", "\\times"}
            and second.text != "-"
            and _ends_operand(before.text)
            and before.text != "\\nabla"  # a curl may stand alone as an operator
            and after.text not in words.OPERATORS | words.CLOSING | {","}
            and not (scripts if "\\cdot" in pair else any(scripts))
            and _gap(chain, first, second) is not None
        ):
            yield second, f"`{first.text}` and `{second.text}` stand in a row, with no term between them"


def _emptiness(chain: Chain, position: int) -> Iterator[tuple[Lexeme, str]]:
    """A display may start or end with a sign, to go on in another one; `==` and `<<` are signs of their own."""
    signs = chain.clause.signs[position - 1 : position + 1] if position else []
    if chain.clause.sides[position] or not signs or any(sign.text not in words.COMPARISONS for sign in signs):
        return
    rest = chain.formula.source.text[signs[0].end : chain.formula.end]
    if _gap(chain, *signs) if len(signs) == 2 else rest.strip() in (".", ","):
        yield signs[0], "nothing stands on the right of this sign"


def _gap(chain: Chain, first: Lexeme, second: Lexeme) -> str | None:
    """The white space between two lexemes, if nothing else was typed there."""
    between = chain.formula.source.text[first.end : second.start]
    return None if first.end > second.start or between.strip() else between
