"""The words that the grammar knows: the closed classes of English, and those with a mathematical meaning.

Every other word is unknown. In an entry, `_` is a space, `(…)` is optional, and a meaning follows `=`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum, auto


class Tag(IntEnum):
    """A word class. Those that a rule of grammar.lark takes are its terminals."""

    # What opens a clause.
    PLAIN = auto()
    LET = auto()
    DEFINE = auto()
    WRITE = auto()
    SET = auto()
    FIX = auto()
    ASSUME = auto()
    THERE = auto()
    WHERE = auto()
    WITH = auto()
    SUCH = auto()
    FOR = auto()
    IF = auto()
    SINCE = auto()
    THEN = auto()
    GIVES = auto()
    # What joins clauses.
    AND = auto()
    COMMA = auto()
    STOP = auto()
    WHICH = auto()
    # Formulas.
    NAME = auto()  # x, y
    DECLARED = auto()  # x > 0, s = a + b: a relation that has a symbol as its subject
    RELATION = auto()
    VALUE = auto()
    SIZE = auto()
    REFERENCE = auto()
    # Verbs.
    BE = auto()
    MAY_BE = auto()
    HAS = auto()
    FOLLOW = auto()
    SATISFY = auto()
    VERB = auto()
    # Noun phrases.
    ARTICLE = auto()
    PRONOUN = auto()
    PROPERTY = auto()  # an adjective that gives a fact
    SORT = auto()  # an adjective that gives at most a sort
    NOUN = auto()
    STATEMENT = auto()  # a noun for a formula as a whole, as opposed to its symbol
    WORD = auto()
    PREPOSITION = auto()
    HAVING = auto()
    GIVEN = auto()
    AS = auto()
    PURPOSE = auto()
    # No rule takes these.
    HEDGE = auto()
    FILLER = auto()


IMPERATIVES = frozenset({Tag.LET, Tag.DEFINE, Tag.WRITE, Tag.SET, Tag.FIX, Tag.ASSUME})
OPENERS = frozenset(tag for tag in Tag if tag <= Tag.GIVES)
JOINTS = frozenset({Tag.AND, Tag.COMMA, Tag.STOP, Tag.WHICH})
SYMBOLS = frozenset({Tag.NAME, Tag.DECLARED})
RELATIONS = frozenset({Tag.DECLARED, Tag.RELATION})
IN_PHRASE = frozenset({Tag.ARTICLE, Tag.PROPERTY, Tag.SORT, Tag.NOUN, Tag.WORD, Tag.SIZE})

_WE = "(we_|we_can_|we_may_|let_us_|let's_)"
_IS = "(is|are|be)"
_ENTRIES = {
    Tag.LET: f"{_WE}let letting",
    Tag.DEFINE: f"{_WE}(re)define (by_)defining {_WE}denote(_by) denoting(_by) {_WE}introduce introducing we_defined",
    Tag.WRITE: f"{_WE}write writing {_WE}abbreviate",
    Tag.SET: f"{_WE}set {_WE}put {_WE}take {_WE}substitute (by_)setting putting (by_)taking (by_)substituting",
    Tag.FIX: f"{_WE}fix {_WE}choose {_WE}pick {_WE}consider choosing fixing let_there_be we_are_given",
    Tag.ASSUME: f"{_WE}assume(_that) {_WE}suppose(_that) assuming(_that) we_require(_that) subject_to",
    Tag.THERE: "there_is there_are there_exist(s)",
    Tag.WHERE: "where here in_which",
    Tag.WITH: "with",
    Tag.SUCH: "such_that so_that",
    Tag.FOR: "for",
    Tag.IF: "if when whenever provided(_that) given_that as_long_as plugging_in in_this_case in_that_case"
    " (in_|in_the_|for_the_|consider_the_)(special_)case(_where|_when|_that|_of) under_the_assumption(_that)",
    Tag.SINCE: "since because (using_|by_)the_fact_that noting_that observing_that",
    Tag.THEN: "then thus hence therefore so consequently it_follows(_that) it_holds_that"
    " it_is_(clear|obvious)_that i.e. that_is_,"
    " we_have(_that) we_get we_obtain we_find(_that) we_(can_)see(_that) we_conclude(_that)",
    Tag.PLAIN: "(we_)note_that (we_)recall_that (we_)observe_that notice_that we_know(_that)",
    Tag.GIVES: "gives yields implies(_that) means_that shows_that leads_to",
    Tag.AND: "and as_well_as while whereas",
    Tag.COMMA: ", but",
    Tag.STOP: "; :",
    Tag.WHICH: "which that whose (all|each)_of_whose=whose",
    Tag.BE: f"is are (to_|must_)be being {_IS}_assumed(_to_be) denote(s)=denote stand(s)_for=denote"
    " can_be_(written|expressed|represented)_as",
    Tag.MAY_BE: f"{_IS}_not(_necessarily) {_IS}_no_longer (need_not|may|can|might)_be not_necessarily possibly",
    Tag.HAS: "has have",
    Tag.FOLLOW: f"follow(s) ({_IS}_)following",
    Tag.SATISFY: "satisfy satisfies satisfying obey(s)",
    Tag.VERB: "commute(s)=commuting (sum|sums|add|adds)_(up_)to_(one|1|unity)=normalised"
    " (sum|sums|add|adds)_(up_)to_zero=balanced (has|have)_(zero_sample_mean|sample_mean_zero)=balanced"
    " (were|have_been)_(centred|centered|mean-centred|mean-centered)(_at_their_sample_mean|_at_their_mean)=balanced"
    " (are|were|have_been)_demeaned=balanced (has|have)_(unit_length|unit_norm|length_one|norm_one)=unit"
    " depend(s)_on_time=evolving depend(s)=depends (vary|varies)=depends",
    Tag.ARTICLE: "a=a an=a one=a some=a another=a the=the its=the their=the our=the any=any all=any every=any each=any"
    " two= three= four=",
    Tag.PRONOUN: "we us it they them this these those",
    Tag.PROPERTY: "(strictly_)positive=positive (strictly_)negative=negative non(-)negative=non-negative"
    " non(-)positive=non-positive non(-)zero=nonzero integer-valued=integer unit square symmetric diagonal orthogonal"
    " invertible non(-)singular=invertible idempotent commuting"
    " (hermitian|self-adjoint)=hermitian unitary"
    " (positive_definite|positive-definite|spd|pd)=positive-definite"
    " positive_semi(-)definite=positive-semidefinite (positive-semidefinite|psd)=positive-semidefinite"
    " (mutually_|jointly_|statistically_)independent=independent pairwise_independent=pairwise"
    " conditionally_independent=conditional (i.i.d.|i.i.d|iid|independent_and_identically_distributed)=iid"
    " (strictly_|strongly_)convex=convex (strictly_|strongly_)concave=concave"
    " (strictly_|monotone_|monotonically_)(increasing|nondecreasing|non-decreasing)=increasing"
    " (strictly_|monotone_|monotonically_)(decreasing|nonincreasing|non-increasing)=decreasing"
    " bounded_(from_)below=bounded-below bounded_(from_)above=bounded-above"
    " uncorrelated (mutually_exclusive|disjoint)=disjoint"
    " (zero_mean|zero-mean|mean_zero|mean-zero)=centred (unit_variance|unit-variance|variance_one)=unit-variance"
    " (standard_normal|standard_gaussian|standard_normally)=standard-normal (normal|normally|gaussian)=normal"
    " exponential(ly)=exponential uniform(ly)=uniform poisson bernoulli binomial gamma",
    Tag.SORT: "real(-valued)=real scalar(-valued)=scalar (constant|fixed|known|deterministic)=constant"
    " non(-)random=constant (random|distributed)=random (arbitrary|general|generic)=any"
    " correlated dependent=any (complex|complex-valued|non-real|nonreal)=complex boolean=non-real"
    " finite_(variance|variances|moments|second_moment|second_moments)=random unknown= finite= continuous= discrete"
    " smooth= differentiable= integrable= column=",
    Tag.NOUN: "number(s)=number reals=number scalars=number integer(s)=integer natural_number(s)=natural"
    " (constants|parameter|parameters)=parameter variable(s)=variable random_variable(s)=random-variable"
    " stopping_time(s)=random-variable"
    " (unique_)(global_)(minimiser|minimizer)=least-at (unique_)(global_)(maximiser|maximizer)=greatest-at"
    " orthonormal_(basis|vectors|eigenvectors|states)=orthonormal"
    " vector(s)=vector eigenvector(s)=eigenvector (matrix|matrices)=matrix"
    " (hessian|hessians|jacobian|jacobians)=matrix"
    " covariance_(matrix|matrices)=covariance precision_(matrix|matrices)=precision"
    " rotation_(matrix|matrices)=rotation"
    " (projection|projections|projector|projection_matrix|projection_matrices|hat_matrix)=projection"
    " (subspace|column_space|span)=subspace (function|functions|map|maps|mapping|polynomial|polynomials)=function"
    " (logistic_)sigmoid(_function)=logistic logistic_function=logistic softplus(_function)=softplus event(s)=event"
    " operator(s)=operator (quaternion|quaternions|group_element|group_elements|sets)=non-real"
    " (mean|expectation|average)=mean (means|averages)=means variance(s)=variance standard_deviation(s)=deviation"
    " (probability|probabilities|discount_factor)=probability distribution",
    Tag.STATEMENT: "cases condition(s) hypothesis hypotheses null alternative assumption(s) claim statement"
    " conjecture goal (inequality|inequalities) constraint(s) requirement restriction possibility region regime",
    Tag.PREPOSITION: "of in on at to from by into onto over under between among about across along around through"
    " per via within than after before near during against with_respect_to according_to",
    Tag.HAVING: "having",
    Tag.GIVEN: "given (conditional|conditioned)_on=given",
    Tag.AS: "as",
    Tag.HEDGE: "not no never none nor neither either or without cannot unless except only iff whether until"
    " although though despite unlike instead rather would could should might may must can need do does did were was"
    " if_and_only_if only_if only_when even_if even_when for_example for_instance e.g. ?",
    Tag.FILLER: "now next finally again always both clearly indeed however will shall respectively similarly"
    " itself themselves of_the_same_size of_each_other"
    " (from_now_on|from_here_on|henceforth|in_what_follows)=throughout"
    " in_particular in_fact as_follows as_usual as_before by_assumption"
    " for_(simplicity|convenience|brevity) without_loss_of_generality"
    " wlog w.l.o.g specifically in_other_words"
    " throughout (throughout|in)_(this|the)_(paper|note|notes|sequel)=throughout"
    " (throughout|in)_(this|the)_(section|chapter|proof) first"
    " (also|further|furthermore|moreover|additionally|in_addition)=also"
    " (otherwise|conversely)=turn (in|for)_the_(other|second|remaining|opposite)_case=turn"
    " (for_the_|in_the_)(inductive|induction)_step=turn in_general=general (in|for)_the_general_case=general",
}
_GROUP = re.compile(r"\(([^()]*)\)")


def _spellings(entry: str) -> Iterator[str]:
    """Brackets hold a choice. It may be left out if it is a single one, or if each part starts or ends with a space."""
    group = _GROUP.search(entry)
    if group is None:
        yield entry
        return
    choices = group[1].split("|")
    optional = len(choices) == 1 or all(choice.strip("_") != choice for choice in choices)
    for choice in [*choices, *[""] * optional]:
        yield from _spellings(entry[: group.start()] + choice + entry[group.end() :])


def _lexicon() -> Iterator[tuple[tuple[str, ...], tuple[Tag, str]]]:
    for tag, entries in _ENTRIES.items():
        for entry in entries.split():
            pattern, explained, meaning = entry.partition("=")
            for spelling in _spellings(pattern):
                yield tuple(spelling.split("_")), (tag, meaning if explained else spelling)


LEXICON = dict(_lexicon())
"""By its words, the class and the meaning of a phrase."""
