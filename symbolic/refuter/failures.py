"""Why an evaluation gives no value. None of these ever counts against a claim."""


class NoValueError(Exception):
    """This world says nothing; another may."""


class UndefinedError(NoValueError):
    """The term has no meaning here: a zero denominator, a divergent integral, a backward range."""


class DomainError(UndefinedError):
    """A logarithm, root or real power is outside its real domain."""


class ShapeError(NoValueError):
    """The matrices do not fit together."""


class InexactError(NoValueError):
    """The enclosures are too wide to decide something."""


class RestartError(Exception):
    """Worlds must be built differently, and the problem records how. Nothing worked out in this one may be used."""


class BudgetError(Exception):
    """The search has done all the work it may."""
