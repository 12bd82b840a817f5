"""Shows a repair in the line as it was printed, whose notation may differ from the checker's."""

from __future__ import annotations

from ..symbolic.model.audit import Repair
from ..symbolic.terms.printing import glyphs, to_tex
from ..symbolic.terms.printing.text import TOKEN
from ..symbolic.terms.term import Op, Term
from .formulas import RIGHT, WRONG

_HOLE = "\ue000"
_ATTACHING = frozenset({"_", "^", "'", *glyphs.ACCENTS, *glyphs.MATH_FONTS})


def highlighted(repair: Repair) -> tuple[str, str]:
    """The TeX of the line before and after the repair, with the change marked in both."""
    if not (found := _located(repair)):
        return _marked(repair.before, WRONG), _marked(repair.after, RIGHT)
    start, old, new, end = found
    return f"{start}{WRONG}{{{old}}}{end}", f"{start}{RIGHT}{{{new}}}{end}" if new else start + end


def mended(repair: Repair) -> str:
    if not (found := _located(repair)):
        return to_tex(repair.after)
    start, _, new, end = found
    return f"{start} {new} {end}"


def _marked(term: Term, command: str) -> str:
    # The empty group gives a leading minus the spacing of a subtraction.
    return to_tex(term, mark=lambda tex: f"{command}{{{'{}' * tex.startswith('- ')}{tex}}}")


def _located(repair: Repair) -> tuple[str, str, str, str] | None:
    """The printed text before the change, its old and new text, and the text after it.

    Only one name that is dropped or exchanged is looked for, and only where there can be no doubt:
    it occurs as often in the printed line as in the term, and is followed by the same token.
    """
    old, new = ([part.args[0] for part in line.walk() if part.op is Op.MARK] for line in (repair.before, repair.after))
    if len(old) != 1 or len(new) > 1 or any(part.op not in (Op.SYMBOL, Op.INDEXED) for part in (*old, *new)):
        return None
    before, after = (to_tex(line, mark=lambda _: _HOLE) for line in (repair.before, repair.after))
    if (before if new else before.replace(_HOLE, "")).replace(" ", "") != after.replace(" ", ""):
        return None
    name, printed = to_tex(old[0]), repair.line.tex
    ours, theirs = _occurrences(name, before.replace(_HOLE, name)), _occurrences(name, printed)
    position = next((at for at, (start, _, _) in enumerate(ours) if start == before.index(_HOLE)), None)
    if position is None or len(ours) != len(theirs) or ours[position][2] != theirs[position][2]:
        return None
    start, end, _ = theirs[position]
    return printed[:start], printed[start:end], to_tex(new[0]) if new else "", printed[end:]


def _tokens(tex: str) -> list[tuple[str, int]]:
    return [(match[0], match.start()) for match in TOKEN.finditer(tex) if match[0].strip("{} ")]


def _occurrences(name: str, tex: str) -> list[tuple[int, int, str]]:
    """Where the whole name stands, however it is braced, each time with the token that follows."""
    wanted = [text for text, _ in _tokens(name)]
    tokens = [("", 0), *_tokens(tex), ("", len(tex))]
    texts = [text for text, _ in tokens]
    found = []
    for first in range(1, len(tokens) - len(wanted)):
        stop = first + len(wanted)
        if texts[first:stop] == wanted and texts[first - 1] not in _ATTACHING and texts[stop] not in ("_", "^", "'"):
            start, end = tokens[first][1], tokens[stop - 1][1] + len(wanted[-1])
            closers = "}" * (tex.count("{", start, end) - tex.count("}", start, end))
            if tex.startswith(closers, end):
                found.append((start, end + len(closers), texts[stop]))
    return found
