"""How prose and titles point at theorems and assumptions."""

import re
from collections.abc import Sequence

from .sentences import Sentence

_NUMBER = r"(?:[A-Z]\.?)?\d+(?:\.\d+)*"
_NUMBERED = re.compile(rf"\b([A-Z][a-z]+?)s?\.? \(?({_NUMBER}(?:\)?(?:, | and |, and )\(?{_NUMBER})*)")
_PROOF_TITLE = re.compile(r"\bproofs?\b", re.IGNORECASE)
_PROOF_OPENING = re.compile(r"\W*proof of\b|.*\b(now|ready to) prove \w* ?(\(ref\)|[\d.]+)\W*$", re.IGNORECASE)
_HYPOTHESIS = re.compile(
    r"\b(?:under|suppose|assume|let|consider|if|given|as in|in the setting)\b"
    r".*?(?=\bthen\b|;|, (?!and\b|\d|\(ref\)(?:,| and))|$)",
    re.IGNORECASE,
)
_SETS_ASIDE = re.compile(
    r"\b(not|no|only if|without|unlike|instead|except|drop\w*|replac\w+|relax\w*|fails?)\b", re.IGNORECASE
)
_CITED = rf"([A-Za-z]+\.? )?(\(ref\)|\(?{_NUMBER}\)?)"
_WITHDRAWAL = re.compile(
    rf"\b(without|unlike( in)?|drop\w*|relax\w*|remov\w+|not (assume|need|require)) {_CITED}"
    rf"|{_CITED} (does not (hold|apply)|fails|is violated|no longer)\b",
    re.IGNORECASE,
)
_RESTATEMENT = re.compile(
    r"\W*((restatement|formal (version|statement)) of )?\w*[\W\d]*(restated|repeated|formal)?\W*", re.IGNORECASE
)


def numbered(text: str) -> list[tuple[str, str]]:
    """Each word and number, as in "Theorem 2" and "Assumptions 1 and 3"."""
    return [(word.lower(), one) for word, numbers in _NUMBERED.findall(text) for one in re.findall(_NUMBER, numbers)]


def is_proof_title(title: str) -> bool:
    return bool(_PROOF_TITLE.search(title))


def opens_proof(sentence: str) -> bool:
    return bool(_PROOF_OPENING.match(sentence))


def supposed(sentence: Sentence) -> tuple[list[str], str]:
    """The references in the parts of a statement that suppose something, and the words of those parts."""
    return _references_in(sentence, [] if _SETS_ASIDE.search(sentence.text) else [*_HYPOTHESIS.finditer(sentence.text)])


def _references_in(sentence: Sentence, parts: Sequence[re.Match[str]]) -> tuple[list[str], str]:
    words = " ".join(part[0] for part in parts)
    places = [match.start() for match in re.finditer(r"\(ref\)", sentence.text)]
    linked = zip(sentence.references, places, strict=False)
    labels = [label for label, place in linked if any(part.start() <= place < part.end() for part in parts)]
    return labels + [number for number in sentence.references[len(places) :] if f"({number})" in words], words


def is_restatement(title: str) -> bool:
    """Whether a title does no more than name another theorem."""
    return bool(_RESTATEMENT.fullmatch(title))


def withdrawn(sentence: Sentence) -> tuple[list[str], str]:
    """The references that it does without, and the words that name them."""
    parts = list(_WITHDRAWAL.finditer(sentence.text))
    return _references_in(sentence, parts) if parts else ([], "")
