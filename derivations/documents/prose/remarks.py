"""The words inside a formula, such as "for all" or "otherwise": what they say of the clause after them."""

import re

from ..formulas.lexemes import Lead

_JOINING = (
    r"and|or|if|for|where|with|when|whenever|since|by|otherwise|i\.e\.|e\.g\.|s\.t\.|so|then|hence|thus|as|because"
    r"|using|given|iff|from|at|else|unless|while|but"
)
_PATTERNS = {
    Lead.WORDS: r".",
    Lead.JOINING: rf"^,*({_JOINING}),*( |$)",
    Lead.UNIVERSAL: r"^\W*for (all|any|each|every)\W*$",
    Lead.CONDITION: r"\b(for|if|when|whenever|provided|since|because|using|as|given)\b",
    Lead.DEFINITION: r"\b(where|with|s\.t|such that|subject to)\b",
    Lead.CONCLUSION: r"^(so|then|hence|thus|therefore|i\.e\.)( |$)",
    Lead.ALTERNATIVE: r"^or\b",
    Lead.CONJUNCTION: r"^and\b",
    Lead.CASE: r"^(if|when)( |$)",
    Lead.RANGE: r"^for( |$)",
    Lead.OTHERWISE: r"^[.,]*(otherwise|else|elsewhere|o\.w)[.,]*$",
}
_LIMITING = re.compile(
    r"\W*((on|at|near|along|up to|mod(ulo)?|unless|except|only)\b|in (distribution|law|expectation)"
    r"|(if|when) [a-z]+ [a-z ]+\W*$)"
)


def lead_of(words: str) -> Lead:
    return Lead(sum(lead.value for lead, pattern in _PATTERNS.items() if re.search(pattern, words.lower())))


def limits_a_relation(words: str) -> bool:
    """Whether words after it say where, when or in what sense it holds: "on Γ", "up to a constant"."""
    return bool(_LIMITING.match(words))
