"""What a stretch of prose is about. A topic ranks the readings of a notation, and gives no fact."""

from __future__ import annotations

import re

from ..formulas.notation import Topic

_FIELD = r"probabilit\w+|densit(y|ies)|distributions?|likelihoods?|posteriors?|entrop\w+|elbo|divergences?"
_PARAMETER = r"(parametri[sz]\w+|second (argument|parameter))( (?!variance)[\w-]+){0,8}"
_WORDS = {
    Topic.PROBABILITY: r"probab\w+",
    Topic.DENSITIES: "densit(y|ies)",
    Topic.DISTRIBUTIONS: _FIELD,
    Topic.STATISTICS: rf"expect\w+|random\w*|means?|(co)?variances?|moments?|{_FIELD}",
    Topic.INDEPENDENCE: r"independen\w+|markov\w*|i\.i\.d|factori[sz]\w+",
    Topic.SCALE_PARAMETER: r"scales?|by (its|their) mean|exponential( \w+)? with mean",
    Topic.RATE_PARAMETER: "rates?",
    Topic.PRECISION_PARAMETER: rf"{_PARAMETER} precision|in terms of( [\w-]+){{0,8}} precision"
    r"|mean ⟦\d+⟧,? and precision",
    Topic.DEVIATION_PARAMETER: rf"{_PARAMETER}(?<! not the) standard deviation",
    Topic.SCALING: "scaling",
    Topic.INDUCTION: r"inducti(on|ve\w*)",
    Topic.BITS: "bits|base 2|base two",
    Topic.GAMMA_FUNCTION: "(gamma|beta) functions?|digamma|gamma distributions?",
    Topic.BETA_FUNCTION: "beta",
    Topic.INCOMPLETE_GAMMA: "incomplete gamma",
    Topic.CONVOLUTION: r"convol\w+",
    Topic.COMPLEX_NUMBERS: "imaginary|complex|euler's formula|hermitian|unitary",
    Topic.CONJUGATION: r"complex[- ](conjugat\w+|numbers?|valued|plane|hilbert|inner|vectors?)"
    "|conjugate transpose|hermitian|unitary",
    Topic.COMPLEX_CONJUGATES: r"complex (conjugat\w+|numbers?|plane)",
    Topic.UNITARY: r"hermiti\w+|unitar\w+",
    Topic.ADJOINTS: "adjoints?|quantum|hamiltonians?|annihilation",
    Topic.PSEUDOINVERSE: r"pseudo-? ?inverses?|penrose|generali[sz]ed inverses?",
    Topic.COMMUTATORS: r"(anti-?)?commutat(ors?|ion)|lie brackets?",
    Topic.ANTICOMMUTATORS: r"anti-?commut\w+",
    Topic.QUBITS: "qubits?|two-level",
    Topic.MATRICES: r"matrix|matrices|operators?|commut\w+",
    Topic.SQUARE_BRACKETS: r"(integer part|(greatest|nearest) integer|iverson|equivalence class)\w*"
    r"|concentration of ⟦\d+",
    Topic.KRONECKER: r"kronecker(?!\W+product)",
    Topic.DIRAC_DELTA: r"dirac\W*s? (delta|function|distribution|mass)|delta[ -]functions?|impulses?",
    Topic.EXPECTATION: r"expect\w+|mean values?",
    Topic.SAMPLE_MEANS: "(sample|empirical) (mean|average|expectation|measure)s?",
    Topic.ONES: r"ones|all[- ](one|⟦\d+⟧)\w*|(entries|elements|components)( are)? (all )?equal",
    Topic.OTHER_SPECTRUM: r"singular values?|spectral radius|(non-?zero|positive|generali[sz]ed) eigenvalues?"
    r"|eigenvalues?( \S+){0,3} (absolute value|modulus|magnitude|real part)",
    Topic.BRACES: "fractional parts?",
    Topic.PREPARED_DATA: "(is|are|was|were|been) (mean-)?(cent(e?r)ed|standardi[sz]ed|whitened|(re)?scaled to)",
    Topic.GENERIC_CONSTANTS: r"absorb\w*|of integration|(arbitrary|new) constants?|line to line|renam\w+",
    Topic.DETERMINANT_SIGN: r"\d+⟧ (for|denotes?|is|be|means) the determinant",
    Topic.ENTROPY: r"entrop\w+|mutual information",
    Topic.CONTINUITY: r"densit(y|ies)|differential|continuous|gaussian|normal|quantum",
    Topic.NORMAL_CDF: r"probit|(normal|gaussian)( \w+)? (cdf|c\.d\.f|cumulative|distribution function)"
    r"|(cdf|c\.d\.f\.?|cumulative|distribution function)( \S+){0,7} (normal|gaussian)",
    Topic.CONDITIONING: r"condition\w*|given|filtrations?|information|history|up to|measurable|adapted|past|at time",
}
_PATTERNS = {topic: re.compile(rf"\b(?:{words})\b") for topic, words in _WORDS.items()}


def topics(prose: str) -> frozenset[Topic]:
    lower = prose.lower()
    return frozenset(topic for topic, pattern in _PATTERNS.items() if pattern.search(lower))
