"""What a stretch of prose is about. A topic ranks the readings of a notation, and gives no fact."""

from __future__ import annotations

import re

from ..formulas.notation import Topic

_FIELD = "probabilit|densit|distribution|likelihood|posterior|entropy|elbo|divergence"
_WORDS = {
    Topic.PROBABILITY: "probab",
    Topic.DENSITIES: "densit",
    Topic.DISTRIBUTIONS: _FIELD,
    Topic.STATISTICS: f"expect|random|mean|varian|moment|{_FIELD}",
    Topic.INDEPENDENCE: r"independen|markov|i\.i\.d|factori",
    Topic.SCALE_PARAMETER: "scale|by its mean",
    Topic.RATE_PARAMETER: "rate",
    Topic.SCALING: "scaling",
    Topic.BITS: " bits|base 2|base two",
    Topic.GAMMA_FUNCTION: "gamma function|digamma|beta function|gamma distribution",
    Topic.BETA_FUNCTION: "beta",
    Topic.INCOMPLETE_GAMMA: "incomplete gamma",
    Topic.CONVOLUTION: "convol",
    Topic.COMPLEX_NUMBERS: "imaginary|complex|euler's formula",
    Topic.MATRICES: "matrix|matrices|operator|commut",
    Topic.SQUARE_BRACKETS: "integer part|greatest integer|nearest integer|iverson|equivalence class|concentration of ⟦",
    Topic.BRACES: "fractional part",
    Topic.OTHER_ARITHMETIC: " modulo (⟦|2)|repeated indices|summation convention|elements of a group"
    r"|⟧ be a (group( and|,|\.)|ring)|quaternion|finite field|boolean algebra|decibel|in degrees",
    Topic.PREPARED_DATA: r"\b(is|are|was|were|been) (mean-)?(cent(e?r)ed|standardi[sz]ed|whitened|(re)?scaled to)",
    Topic.GENERIC_CONSTANTS: "absorb|of integration|arbitrary constant|new constant|line to line|renam",
}
_PATTERNS = {topic: re.compile(words) for topic, words in _WORDS.items()}


def topics(prose: str) -> frozenset[Topic]:
    return frozenset(topic for topic, pattern in _PATTERNS.items() if pattern.search(prose.lower()))
