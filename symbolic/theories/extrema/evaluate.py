"""A world gives an unstated set a few elements, so it cannot show that an extremum misses some other value."""

from ...refuter.claims import check_evaluable
from ...refuter.ranges import nodes
from ...terms.term import Op, Term, UnsupportedError


@check_evaluable.register
def _not_beside_other_values(statement: Term) -> None:
    if Op.EXTREMUM not in statement.ops:
        return
    parts = list(nodes(statement))
    bound = {part.args[0] for part in parts if part.op in (Op.EXTREMUM, Op.SUM) and part.args[2].op is Op.WHOLE}
    for extremum in (part for part in parts if part.op is Op.EXTREMUM and part.args[2].op is Op.WHOLE):
        variable, body, _ = extremum.args
        uses = [part for part in nodes(body) if part.op in (Op.APPLY, Op.INDEXED) and variable in part.args]
        others = (
            part.args[use.args.index(variable)]
            for use in uses
            for part in parts
            if (part.op, part.data, len(part.args)) == (use.op, use.data, len(use.args))
        )
        beside = any(other not in bound or other.data in statement.names for other in others)
        if not uses or (beside and statement.op is not Op.EQ):
            raise UnsupportedError("an extremum over all values, beside one of them")
