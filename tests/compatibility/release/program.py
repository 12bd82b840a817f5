"""A program that uses every name and argument for checking and for numbers, and prints what it gets as JSON."""

import json
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

from sympy import symbols

from derivlint import DerivationError, Outcome, Worksheet, assert_proved, check, check_files, numeric


def raised(error, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except error:
        return True
    return False


def squared_error(score, label):
    return (score - label) ** 2


a, b = symbols("a b")
sheet = Worksheet("Squares")
sheet.chain((a + b) ** 2, a**2 + 2 * a * b + b**2, "<=", 2 * a**2 + 2 * b**2)
sheet.chain((a - b) ** 2, a**2 + 2 * a * b + b**2)
outcome = check(derivation=sheet, timeout=None, jobs=1)
checking = {
    "outcome": isinstance(outcome, Outcome),
    "parts": [outcome.derivation.title, len(outcome.steps), len(outcome.findings)],
    "verdicts": outcome.verdicts,
    "derivation": check(sheet.derivation(), timeout=None).verdicts,
    "files": check_files(Path("slip.tex"), timeout=None, jobs=1).verdicts,
    "schema": outcome.as_dict()["schema"],
    "explained": "refuted" in outcome.explain(step="2.1"),
    "reports": sorted(path.name for path in outcome.write_reports(folder="reports")),
    "true": raised(AssertionError, assert_proved, a * b, "<=", ((a + b) / 2) ** 2, timeout=None),
    "false": raised(AssertionError, assert_proved, outcome),
    "missing": raised(DerivationError, check_files, "missing.tex", timeout=None),
    "value error": issubclass(DerivationError, ValueError),
}

rates = {"sigma": Fraction(11, 10), "r": Fraction(1, 2), "epsilon_plus": Fraction(1, 10), "theta_plus": Fraction(1, 8)}
rows = {"y": [1, 0, 1, 0, 0, 1], "scores": [2, -1, 0.5, 0, -3, 1], "groups": [0, 0, 0, 1, 1, 1], "beta": [0.5, 0.25]}
rows["sample_weight"] = [1, 2, 1, 1, 2, 1]
flips = {"theta_plus": [0.1, 0.25], "theta_minus": [0.2, 0.25]}
costs = {**rows, "delta": numeric.delta_from_flip_rates(**flips), "label_rates": [0.4, 0.6]}
loss, gradient = numeric.bfarl_loss_and_gradient(**costs)
terms = numeric.decompose_loss(**rows, **flips, clean_labels=[1, 0, 0, 1, 0, 1], lam=1, form="risk", loss=squared_error)
train = numeric.make_biased_data(n_samples=50, flip=0.25, random_state=0, n_features=3, rarity=1, weight_variance=2)
test = numeric.make_biased_data(400, **flips, selection_bias=1.1, protected_share=0.5, w=train.w, random_state=1)
numbers = {
    "theta": str(numeric.theta_from_epsilon(epsilon=Fraction(1, 4), **rates)),
    "epsilon": str(numeric.epsilon_from_theta(theta=Fraction(1, 4), **rates)),
    "losses": [round(value, 9) for value in (loss, numeric.bfarl_loss(**costs, loss=squared_error))],
    "gradient": gradient.round(9).tolist(),
    "rows": numeric.bfarl_loss_per_row(**costs, loss=squared_error).round(9).tolist(),
    "terms": {name: round(getattr(terms, name), 9) for name in (*asdict(terms), "bias", "total", "residual")},
    "types": [isinstance(terms, numeric.Decomposition), isinstance(train, numeric.BiasedData)],
    "data": {name: [array.shape, array.dtype.name] for name, array in asdict(train).items()},
    "test set": [test.theta_plus.tolist(), test.theta_minus.tolist(), test.w.tolist() == train.w.tolist()],
}
print(json.dumps(checking | numbers))
