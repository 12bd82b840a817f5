"""What the files of one LaTeX document tell each other, besides macros."""

from dataclasses import dataclass, field

from .statements import Statements
from .stream import Budget
from .vocabulary import CODE_ENVIRONMENTS


@dataclass
class Declarations:
    statements: Statements = field(default_factory=Statements)
    code: set[str] = field(default_factory=lambda: set(CODE_ENVIRONMENTS))
    options: list[str] = field(default_factory=list)
    """Those of the class."""
    lost_includes: set[str] = field(default_factory=set)
    """Macros of a package that include a file, and that we cannot follow."""
    in_preamble: bool = False
    preamble_problems: int | None = None
    """How many there were when the preamble ended."""
    package_budget: Budget = field(default_factory=Budget)
    chapter: str = ""
    """The real path of a file at which to stop."""
