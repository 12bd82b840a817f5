"""derivlint checks the mathematics in papers."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "Cov",
    "Density",
    "DerivationError",
    "Distributed",
    "E",
    "Entropy",
    "Equation",
    "Event",
    "Extremum",
    "ForAll",
    "Gradient",
    "Has",
    "Independent",
    "Indicator",
    "IntegralOver",
    "MutualInformation",
    "Norm",
    "Outcome",
    "P",
    "Part",
    "Printed",
    "RandomVariable",
    "SumOver",
    "Var",
    "Worksheet",
    "assert_implements",
    "assert_proved",
    "check",
    "check_files",
    "equation",
]

if TYPE_CHECKING:
    from .api import Outcome, assert_proved, check, check_files
    from .derivations.equations.equation import Equation, equation
    from .derivations.equations.testing import assert_implements
    from .symbolic.model.derivation import DerivationError
    from .symbolic.worksheet import (
        Cov,
        Density,
        Distributed,
        E,
        Entropy,
        Event,
        Extremum,
        ForAll,
        Gradient,
        Has,
        Independent,
        Indicator,
        IntegralOver,
        MutualInformation,
        Norm,
        P,
        Part,
        Printed,
        RandomVariable,
        SumOver,
        Var,
        Worksheet,
    )
else:
    # Each name is imported when first used, so that `import derivlint.numeric` does not pay for SymPy.
    _HOMES = {
        **dict.fromkeys(__all__, ".symbolic.worksheet"),
        **dict.fromkeys(("Outcome", "assert_proved", "check", "check_files"), ".api"),
        **dict.fromkeys(("Equation", "equation"), ".derivations.equations.equation"),
        "assert_implements": ".derivations.equations.testing",
        "DerivationError": ".symbolic.model.derivation",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(_HOMES[name], __name__), name)

    def __dir__():
        return [*__all__, "__version__"]
