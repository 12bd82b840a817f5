"""Why the text may say more about a step than was understood. Only `checker.policy` weighs these."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Ground(Enum):
    UNREAD = auto()  # a statement about a symbol that gave no fact
    DESCRIBED = auto()  # a quantity that is given in words only
    NAMED = auto()  # a symbol that words say something of, which may narrow it or tie it to others
    ONE_SIDED = auto()  # a symbol that nothing ties to the other side
    REASON = auto()  # a reason in words, or a citation that gave no fact
    NOTATION = auto()  # a construct that may mean more than its reading
    MISREAD = auto()  # its form shows that the reading is not what was meant
    CASE = auto()  # the step may hold for one case only
    EARLIER = auto()  # an earlier equation that was not used, or not met
    PREMISE = auto()  # the step may be no claim at all
    DISTANT = auto()  # a letter that was defined in another section may have a new meaning
    MENTION = auto()  # words around it may only quote it, or give its signs another sense


class Reach(IntEnum):
    """Which failures of a step a doubt could account for, besides those that involve its names."""

    NONE = auto()
    TERM = auto()  # any one term may vanish
    ANY = auto()


@dataclass(frozen=True)
class Leeway:
    reach: Reach = Reach.NONE
    names: frozenset[str] = frozenset()
    """Those that the text may pin down."""


@dataclass(frozen=True)
class Doubt:
    ground: Ground
    message: str
    leeway: Leeway = Leeway()
    subject: str = ""
    """The symbol that it is about, though the text is not known to pin that down."""


def doubt(ground: Ground, message: str, names: Iterable[str] = (), reach: Reach = Reach.TERM) -> Doubt:
    return Doubt(ground, message, Leeway(reach, frozenset(names)))


def leeway(doubts: Iterable[Doubt]) -> Leeway:
    """Of all of them together."""
    each = [Leeway(), *(one.leeway for one in doubts)]
    return Leeway(max(one.reach for one in each), frozenset[str]().union(*(one.names for one in each)))
