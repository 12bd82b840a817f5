"""What must not change a verdict, and what must. Each test draws its variants from a seed."""

import random
import re

import pytest
from documents.checked_text import last, word

# The symbols are @ and #. Each row has a declaration, the words in it that give the fact, and a claim that needs it.
DECLARED = [
    ("Let $@$ be positive.", "positive", r"\sqrt{@^2} + # = @ + #"),
    ("Let $@ > 0$.", "$@ > 0$", r"|@| # + # = @ # + #"),
    ("Assume that $@ + # = 1$.", "$@ + # = 1$", "@^2 + @ # = @"),
    ("Here $@$ is non-negative.", "non-negative", "|@| + # = @ + #"),
]
DOCUMENTS = [
    *((declaration, claim, "proved") for declaration, _, claim in DECLARED),
    ("Let $@$ and $#$ be real.", "(@ + #)^2 = @^2 + 2 @ # + #^2", "proved"),
    ("Let $@$ and $#$ be real.", "(@ + #)^2 = @^2 + @ # + #^2", "refuted"),
    ("", "|@| + @ + # = 2 @ + #", "conditional"),
]
LETTERS = ["a", "b", "u", "v", "x", "y", r"\alpha ", r"\mu ", r"\kappa "]
UNRELATED = [
    "Let $r < 0$.",
    "Assume $r + s = 3$.",
    "Let $w = r s$.",
    "Let $M$ be a symmetric matrix.",
    "Let $m$ be odd.",
]
SENTENCES = ["The {} is {}.", "We {} the {}.", "{} {} are not known.", "This {} may {}.", "Its {} $r$ has a {}."]
# A bare word before a formula is its noun, as in "mass m > 0", so an adverb stands there.
WRAPPINGS = ["{word}ly {fact}", "{fact} {word}", "{fact}, {word}", "{fact} ({word})", "{fact} in the {word}"]
SEEDS = range(3)


def nonsense(draw):
    return "".join(draw.choice("bdfgklmnprtvz") + draw.choice("aeiou") for _ in range(3))


def verdict(prose, claim, letters=("a", "b")):
    text = rf"{prose} Then \[ {claim} \]"
    return word(last(re.sub("[@#]", lambda mark: letters["@#".index(mark[0])], text)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("prose", "claim", "expected"), DOCUMENTS)
def test_a_verdict_survives_other_letters_sentences_and_facts(prose, claim, expected, seed):
    draw = random.Random(f"{seed}{claim}")
    idle = [draw.choice(SENTENCES).format(nonsense(draw), nonsense(draw)).capitalize() for _ in range(2)]
    parts = [prose, *idle, *draw.sample(UNRELATED, 2)]
    draw.shuffle(parts)
    assert verdict(" ".join(parts), claim, draw.sample(LETTERS, 2)) == expected


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize(("declaration", "fact", "claim"), DECLARED)
def test_a_fact_among_unknown_words_proves_nothing(declaration, fact, claim, wrapping):
    draw = random.Random(wrapping + claim)
    wrapped = declaration.replace(fact, wrapping.format(word=nonsense(draw), fact=fact))
    assert verdict(wrapped, claim) != "proved"


@pytest.mark.parametrize("frame", ["We {} that {}", "{} doubt that {}", "They {}: {}", "It is {} whether {}"])
@pytest.mark.parametrize(("clause", "claim"), [("$@ > 0$.", DECLARED[1][2]), ("$@$ is positive.", DECLARED[0][2])])
def test_a_clause_inside_unknown_words_proves_nothing(clause, claim, frame):
    assert verdict(clause, claim) == "proved"
    assert verdict(frame.format(nonsense(random.Random(frame)), clause), claim) != "proved"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        ("Let $@$ and $#$ be {}s.", "(@ + #)^2 = @^2 + 2 @ # + #^2"),
        ("The {} $@ > 0$ {}s with the {}.", r"\frac{d}{dt}(@ t + #) = @"),
        ("Let $@^k$ denote the {}.", "@^{k+1} @^{k-1} + # = (@^k)^2 + #"),
    ],
)
def test_the_build_of_a_clause_puts_a_default_in_doubt_whatever_its_words(prose, claim, seed):
    draw = random.Random(f"{seed}{claim}")
    words = [nonsense(draw) + "n" for _ in range(3)]
    assert verdict(prose.format(*words), claim, draw.sample(LETTERS, 2)) == "conditional"
