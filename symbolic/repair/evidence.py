"""Which edits point to a slip, rather than to something that the text says and we did not read."""

from __future__ import annotations

from ..model.derivation import ANY_TERM, EVERY_NAME, Edit
from ..terms.term import Op, Term

# Hardly any unread fact could make a line right that one of these edits makes provable.
TELLING_KINDS = frozenset({"sign", "number", "constant", "offset", "operator", "index", "relation"})
SOLVED_COST = 20
"""From this cost on, an edit was fitted to the residual, and so would be found for a premise too."""


def points_to_slip(line: Term, edit: Edit, tied: frozenset[str]) -> bool:
    if EVERY_NAME in tied or (edit.cost >= SOLVED_COST and ANY_TERM in tied and edit.kind not in ("phrase", "number")):
        return False
    if edit.kind in TELLING_KINDS:
        return True
    if edit.kind == "term" and ANY_TERM in tied:
        return False
    parts = (part for path, new in edit.changes for side in difference(line.at(path), new) for part in side)
    return not tied or all(part.names.isdisjoint(tied) for part in parts)


def difference(old: Term, new: Term) -> tuple[list[Term], list[Term]]:
    """The parts that an edit removes and adds."""
    lists = (Op.ADD, Op.MUL)
    if Op.NEG in (old.op, new.op) or (old.op not in lists and new.op not in lists):
        return [old], [new]
    op = new.op if new.op in lists and (old.op is new.op or old in new.args) else old.op
    gone, added = (list(term.args) if term.op is op else [term] for term in (old, new))
    for part in list(gone):
        if part in added:
            gone.remove(part)
            added.remove(part)
    return (gone, added) if gone or added else ([old], [new])
