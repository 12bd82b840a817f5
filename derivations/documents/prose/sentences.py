"""Prose as sentences with their formulas, and the words that say how a formula is meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from ..formulas.lexemes import normal_tag
from ..sources import math
from ..sources.blocks import Formula, Placing, Prose, Reference
from ..sources.stream import spelled

SLOT = re.compile(r"⟦(\d+)⟧")
_END = re.compile(
    r"(?<![A-Za-z]\.[a-z])(?<!\b[Ee]q)(?<!\b[Ee]qs)(?<!\bcf)(?<!\bresp)(?<!\bvs)(?:[.!]|(?<=\?))\s+(?=[^a-z])"
)
_TITLE_WORDS = 6
_ITEM_LABEL = re.compile(r"(\(?([a-z]|[ivx]+)\)|\d+[.)]) ")
_ATOM = r"(?:[A-Za-zΑ-ω][₀-₉²]?|[-−]?\d+(?:\.\d+)?)"
_TYPED = re.compile(
    rf"(?<![\w'’-]){_ATOM}(?:\s*(?:<=|>=|[<>≤≥≠])\s*{_ATOM})+(?![\w'’/^*+(-]| [-+*/])"
    r"|(?<![\w'’(.-])(?:[B-HJ-Zb-zΑ-ω]|[Aa](?= (?:is|be|and|are)\b|,))(?![\w'’)-]|\.\w)"
)


class Cue(Enum):
    NEUTRAL = auto()
    DEFINE = auto()  # a name gets a meaning
    ASSUME = auto()  # a condition is imposed from here on
    CASE = auto()  # a condition holds for one formula only
    FOLLOWS = auto()  # a consequence is drawn
    DOUBT = auto()  # a statement is mentioned without being asserted


def _any_of(*groups: str) -> str:
    return "|".join(phrase.replace("_", " ") for group in groups for phrase in group.split())


_CUE_WORDS = {
    Cue.DOUBT: _any_of(
        "only_if whether would cannot (?<!or_)not(?!_necessarily) never fails? false wrong unless claim conjecture",
        r"show prove check verify some exists? either neither or(?=_⟦) for_example for_instance e\.g",
        r"from(?=_⟦\d+⟧_to\b) (?:poles?|singular\w*|discontinu\w+|jumps?|kinks?|undefined)_at",
    ),
    Cue.DEFINE: _any_of(
        r"let(?!_us|'s|’s) (?:re)?defin(?:e|es|ed|ing) denot(?:e|es|ed|ing) set setting put putting choose choosing",
        r"introduc(?:e|ing) abbreviat\w+ instead where here take (?:taking|write|writing|substituting)(?=_⟦)",
    ),
    Cue.ASSUME: _any_of(
        r"assum\w+ suppos\w+ satisf\w+ subject_to constrain\w+ requir\w+ impos\w+ fix solves? solving(?!_for) need",
        r"given(?!_by) provided for_which obeys? ^find matching equating factori[sz]es_as",
        r"hypothes\w+ normali[sz]ed (?:consider|from|of)_the_(?:\w+_)?equations?",
    ),
    Cue.CASE: _any_of(
        r"if when whenever case under_the (?:at|for|from|plugging_in)(?=_⟦) (?:null|alternative)_hypothes\w+"
    ),
    Cue.FOLLOWS: _any_of(
        "thus hence therefore then so(?!_that) consequently (?<!as_)follows(?!_an?_) gives? yields?",
        "obtains? get arrives?",
        r"have becomes? impl(?:y|ies) finally rewrit\w+ simplif\w+ reduces rearrang\w+ written equivalent\w*",
        r"develop\w* leads? shown emerges evaluat\w+ conclude expressed represented results?_in find ^otherwise",
    ),
}
_CUES = re.compile(r"\b(?:" + "|".join(f"(?P<{cue.name}>{words})" for cue, words in _CUE_WORDS.items()) + r")\b")
_FROM_A_REASON = re.compile(
    r"\W*(by (?!defin|conven|constr|assum)"
    r"|applying|substituting|combining|summing|expanding)"
)
_ERRONEOUS = re.compile(
    r"\b(tempting|wrong(ly)?|incorrect(ly)?|fallac\w+|flaw(ed)?|erroneous(ly)?|mistaken?(ly)?|is false)\b"
)
_CALLED_WRONG = re.compile(
    r"^\W*(but |however,? )?(this|that|which)( \w+)? is (\w+,? ){0,2}(?<!not )"
    r"(wrong|false|incorrect|a mistake|not (true|correct))\b"
    r"(?! (if|when|unless|for)\b)"
)
_EXPLANATION = re.compile(
    r"\b(steps?|equalit\w+|lines?|terms?)\b.*\b(uses?|used|follows?|holds?|vanish\w*|by|is zero)\b|we (have )?used"
)
_LEVELLING = re.compile(
    r"\b(stationar\w+|steady[ -]state|in equilibrium|cent(e?r)(ed|ing) (the|it|them)|standardi[sz]ing)"
)
_STILL_OPEN = re.compile(r"\b(and|that|as|by|be|with)[ :,]*$")
_VARIABLES = re.compile(
    r"(?:functions? of|depend\w* on|independent of|respect to|w\.r\.t\.|involv\w+|free of|constant in|terms in)"
    r" (⟦\d+⟧(?:(?:, | and | or )⟦\d+⟧)*)"
)
_APPROXIMATE = re.compile(
    r"\b(approximat\w+|asymptotic\w*|negl[ei]\w+|ignor\w+|drop(ping)?|discard\w*|lineari[sz]\w+|up to (?!one|unity|1|⟦)"
    r"|sufficiently|\w+ enough|eventually|\w+[ -]order|(for|limit of) (large|small))\b"
)
_INEXACT = re.compile(
    r"^\W*(approximately|roughly|asymptotically|to \w+ order|in (expectation|distribution|probability|the (\w+ )?limit)"
    r"|on average)\b|⟧ up to (?!⟦)"
)
_GOAL = re.compile(
    r"(?:(?:^(?:\w+,? )?|\b(?:is|going|want|wish|aim|like|remains|suffices|enough) )to "
    r"(?!be\b|have|use|define|set|let|write|assume)\w+|\b(?:will|shall) (?:see|show|establish|derive|follow from))"
    r"(?: that)?(?: ⟦(\d+)⟧|:?$)"
)
_PI_WORDS = (
    "policy|probability|proportion|weight|prior|permutation|distribution|prevalence|profit|inflation|rate|parameter"
)
_OWN_LETTER = re.compile(
    rf"(?:{_PI_WORDS})(?:(?: [\w-]+){{0,5}} is)? ⟦(\d+)⟧"
    r"|⟦(\d+)⟧ (?:(?:be|is|denotes?|stands? for|(?<=write ⟦\d⟧ )for) |(?<=denote by ⟦\d⟧ ))(?:the|an?|our) "
    r"(?![^⟦,;]*(?:circ|constant|number(?! of)|period|angle|area|limit|zero|root|gamma|euler|factorial|integral"
    r"|unit|base))"
)
_ANNOUNCES = re.compile(r"[\W\d]*(if|case|consider|set|take|put)\b")
_DISPOSES = re.compile(r"if (⟦\d+⟧,? (and )?)+\w[^⟦]* [^⟦]*$")  # "If x > 0 we are done."
_CHARACTERISES = re.compile(
    r"\bfor some (\w+ )?⟦(?P<some>\d+)⟧"
    r"|(?<! of )(?<!for )(?<! all )(?<! any )(?<! each )(?<! every )⟦(?P<picked>\d+)⟧[^⟦]*? "
    r"(such that|so that|(?<!, )with|(?<!, )where|(for|at) which|satisf\w+|solv\w+)( ⟦|\W*$)"
)
_EXISTS = re.compile(r"\b(?:there (?:is|are|exists?)|for some) (?:[\w-]+ ){0,4}⟦(\d+)⟧")
_STAYS = re.compile(r"(then|in this case|hence|so|thus|therefore)\b")
_TURNS_AWAY = re.compile(
    r"\b(otherwise|general\w*|for (any|all|every)|arbitrary|now|next|remain\w*|other|if|instead)\b"
)


class _Says:
    """A test of a sentence's words."""

    def __init__(self, pattern: str | re.Pattern[str]) -> None:
        self._pattern = re.compile(pattern)

    def __get__(self, sentence: Sentence, owner: type) -> bool:
        return bool(self._pattern.search(sentence.lower))


@dataclass(eq=False)
class Sentence:
    text: str
    """With ⟦0⟧, ⟦1⟧, … where the formulas stand."""
    formulas: list[Formula]
    references: list[str] = field(default_factory=list)
    declared: bool = False
    """It spells out a directive."""
    placing: Placing = Placing.RUNNING
    opens_paragraph: bool = False

    declares = _Says(r"^\W*(\w+,? )?for\b|\b(let|assume|suppose|define|where|fix)\b")
    concludes = _Says(r"\b(then|it holds|we have|it follows)\b")
    has_satisfies_as_main_verb = _Says(
        r"(^|\bthen\b)((?!\b(if|that|which|when\w*|where|provided|let|assum\w+|suppos\w+)\b).)*\bsatisf(y|ies)\W*$"
    )
    has_condition = _Says(r"\b(if|when|case|otherwise)\b")
    draws_on_last = _Says(r"^(hence|so|then|thus|therefore|consequently)\b")
    refers_back = _Says(r"^(hence|so|then|thus|therefore|consequently|this|there|it|its|they|their)\b|^\w+ing\W*$")
    is_one_phrase = _Says(r"^(\w+ ){1,4}⟦0⟧\W*$")
    supposes = _Says(r"^\W*(\w+,? )?(?<!we )(suppose|assume)\b|^first,? let\b")
    opens_two_cases = _Says(r"^\W*(first,? (suppose|assume)|(suppose|assume) first)( that)? ⟦0⟧\W*$")
    """Without "first", a later "otherwise" may deny a conclusion instead."""
    may_branch = _Says(r"\b(if|when\w*|unless|cases?|suppose|assume|either|or|must|cannot|need\w*|for)\b")
    takes_the_contrary = _Says(r"^(otherwise|in the (other|opposite) case),?( we (have|get|obtain))?\W*$")
    gives_a_solution = _Says(r"\b(solution( \w+)? is|has the( \w+)? solution|is solved by)\W*$")
    sets_to_zero = _Says(r"\b(to (zero|⟦)|stationar|first-order|optimality|(minim|maxim|optim)um\b.*vanish)")
    names_a_decomposition = _Says(r"decomposition|factori[sz]ation of|qr factori|\bsvd\b")
    is_unreal = _Says(r"\?\s*$|\b(would|should|might|must|as if|until)\b|\biff\W*$")
    """It is a question, or says what would be, or on what condition."""
    is_counterfactual = _Says(r"\bwould\b|(?<!we )\bclaim(s|ed) that\W*$")
    """It leads into what would hold, or what others say."""
    numbers_a_case = _Says(r"^\W*case \(?(\d+|[ivx]+|[a-e])\b(?!\.\w)")
    holds_on_an_event = _Says(r"\bwith (\w+ )?probability(?! (one|1)\b)|\bw\.h\.p|\bon (the|this|that) (\w+ )?event")
    modifies_a_formula = _Says(r"⟧ \w+ed (to|by|at|on) ⟦")
    """As "truncated to [0, 1]" does a law."""
    announces_alternatives = _Says(r"\b(one|either) of (the following|these)|\b(cases|possibilities|alternatives)\W*$")
    asks = _Says(r"\?\s*$")
    names_a_number_format = _Says(r"\bin (binary|octal|hex)|\b(single|double|finite)[ -]precision|floating|-digit")
    explains_last_display = _Says(_EXPLANATION)
    only_cites = _Says(
        r"^(?:(?!\bus|⟦|\bby|\bfrom)[^()])*\b(uses?|used|from|by) (\w+\.? )?\(ref\)((,| and) \(ref\))*\W*$"
    )
    """Its one reason is a numbered statement, as in "where we used (3)"."""
    speaks_of_an_error = _Says(rf"{_ERRONEOUS.pattern}|^(find|spot|locate) the \w+ in the\b|^\w+ the error in\b")
    reuses_a_letter = _Says(
        r"\babus\w+ (of |the )?notation|\b(same|re-?us\w* the) (letter|symbol|name)\b"
        r"|\bkeep\w* the (letter|symbol|name) ⟦\d+⟧ for\b|\b(overwrite|keep calling \w+( \w+)?) ⟦"
    )
    has_a_pronoun = _Says(r"\b(they|them|both|the two)\b|\bit\b(?! (\w+ ){1,3}(to|that)\b)")
    has_an_owner = _Says(r"\b(its|their)\b")
    calls_last_display_wrong = _Says(_CALLED_WRONG)
    denies_last_display = _Says(r"^((is|does|need|may|can) not|cannot|never|fails|is (wrong|false|violated))\b")
    leaves_last_display_open = _Says(r"^(\?|or else\b|, or\b|(in|under) the [\w -]+\.?$|has probability\b)")
    is_inexact = _Says(_INEXACT)
    approximates = _Says(_APPROXIMATE)
    levels_quantities = _Says(_LEVELLING)
    """As in "By stationarity": it makes different quantities equal, and so may explain any edit."""

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def characterised_slot(self) -> int | None:
        """The p of "let p be the point where …", which the formula after these words singles out."""
        match = _CHARACTERISES.search(self.lower)
        return int(match["picked"] or match["some"]) if match else None

    @cached_property
    def goals(self) -> list[int]:
        """The formulas that are yet to be shown, as in "to see that …"."""
        return [int(slot) for slot in _GOAL.findall(self.lower) if slot]

    @property
    def existential_slots(self) -> list[int]:
        return [int(slot) for slot in _EXISTS.findall(self.lower)]

    def puts_a_condition_on(self, slot: int) -> bool:
        """As "for x near 0" does, whatever follows the letter."""
        return bool(re.search(rf"(^|, )(for|if|when\w*) (\w+ )?⟦{slot}⟧ \w", self.lower))

    def follows_with_a_chance(self, formula: Formula) -> bool:
        """As in "X = 1 with probability p", which gives one of its values."""
        pattern = rf"⟦{self.formulas.index(formula)}⟧,? (with probability|w\.p\.?) ⟦(\d+)⟧"
        match = re.search(pattern, self.lower)
        return match is not None and [token.text for token in self.formulas[int(match[2])].tokens] != ["1"]

    def supposes_one_instance(self, in_an_induction: bool) -> bool:
        if re.search(r"\bfor (all|any|each|every)\b", self.lower):
            return False
        supposes = re.search(r"\b(suppose|assum\w+|hypothesis)\b", self.lower)
        return bool(supposes and (in_an_induction or re.search(r"\b(holds|true) for ⟦", self.lower)))

    @property
    def names_a_subject(self) -> bool:
        """Whether it ends as "its first factor is" does, and not as "which is" does."""
        match = re.search(r"(\S+) (is|are|was|were|be|equals?|becomes?)( \w+){0,3}\W*$", self.lower)
        return match is not None and match[1] not in ("which", "this", "that", "it")

    @property
    def says_almost_surely(self) -> bool:
        slots = re.findall(r"probability ⟦(\d+)⟧", self.lower)
        return any([token.text for token in self.formulas[int(slot)].tokens[:2]] == ["1"] for slot in slots)

    @property
    def opening(self) -> str:
        """Its words up to the first comma, with their formulas."""
        start = self.lower.partition(",")[0]
        return SLOT.sub(lambda slot: spelled(self.formulas[int(slot[1])].tokens), start)

    @property
    def title(self) -> str:
        """Its first words, as the source of an assumption."""
        return " ".join(SLOT.sub("…", self.text).split()[:_TITLE_WORDS]).rstrip(" .,…") + " …"

    @property
    def is_finished(self) -> bool:
        return self.text.rstrip().endswith(".")

    @property
    def own_letters(self) -> set[str]:
        """Of i, π and Γ, those to which it gives another meaning than the usual one."""
        named = (self.formulas[int("".join(slot))].tokens for slot in _OWN_LETTER.findall(self.lower))
        starts = {"".join(token.text for token in tokens[:2]) for tokens in named}
        return {start.removesuffix("(") for start in starts & {"i", "\\pi", "\\Gamma("}}

    def concludes_at(self, offset: int) -> bool:
        return "then" not in self.lower[offset:] and not self.qualifies_last_display

    def case_runs_through(self, later: Sequence[Sentence]) -> bool:
        is_open = _ANNOUNCES.match(self.lower) and not _DISPOSES.match(self.lower) and ";" not in self.lower
        announced = is_open or later[0].lower.startswith("in this case")
        stays = (_STAYS.match(s.lower) or (s is later[-1] and s.lower.startswith(("we ", "this "))) for s in later)
        return bool(announced) and all(stays) and not any(_TURNS_AWAY.search(s.lower) for s in later)

    @property
    def cue(self) -> Cue:
        """How the display that follows is meant."""
        if any(not match[1] for match in _GOAL.finditer(self.lower)):
            return Cue.DOUBT
        for match in reversed(list(_CUES.finditer(self.lower))):
            cue, rest = Cue[match.lastgroup or ""], self.lower[match.end() :]
            if cue is Cue.DEFINE and rest.rstrip().endswith("."):
                break  # the definition was the sentence's own
            if cue in (Cue.CASE, Cue.DOUBT):
                is_goal = rest.startswith(" that") and self.lower[: match.start()].endswith(" to ")
                if rest.strip(" :,") in ("", "that") or (is_goal and not self.is_finished):
                    return Cue.ASSUME if cue is Cue.CASE else cue
            elif (
                cue is Cue.FOLLOWS
                or match[0] in ("solve", "find", "matching", "equating")
                or (match[0] == "where" and not rest.endswith("⟧,"))
                or "⟧" not in rest
                or _STILL_OPEN.search(rest)
            ):
                return cue
            else:
                break  # an inline formula has used the cue up
        return Cue.FOLLOWS if _FROM_A_REASON.match(self.lower) and not self.is_finished else Cue.NEUTRAL

    @property
    def variables(self) -> list[int]:
        """Which formulas the sentence names as what a constant must not depend on."""
        return [int(slot) for group in _VARIABLES.findall(self.lower) for slot in SLOT.findall(group)]

    @property
    def quotes_an_error(self) -> bool:
        return bool(_ERRONEOUS.search(self.lower)) and not self.is_finished

    @property
    def justifies_last_display(self) -> bool:
        """It speaks of its steps, or is the end of its sentence."""
        goes_on = re.match(r"[,;]?\s*(by|using|as|due to|thanks to|which (uses|follows|holds))\b", self.text)
        return bool(goes_on) or self.explains_last_display

    @property
    def has_last_display_as_subject(self) -> bool:
        """As in "… determines r up to scale": the display is spoken of, and not derived."""
        verb = re.match(r"([a-z]{3,}s) (?=⟦|the |an? )", self.text)
        return bool(verb) and not _CUES.match(self.text) and not self.text.startswith(("holds", "whereas", "means"))

    @property
    def qualifies_last_display(self) -> bool:
        return bool(
            re.match(
                r"[,;]?\s*(where|with|Here|for|if|provided|since|because|whenever|in which(?! case)|as long as)\b",
                self.text,
            )
        )


def sentences(prose: Prose, file: str) -> Iterator[Sentence]:
    formulas: list[Formula] = []
    labels: list[str] = []

    def slot(formula: Formula) -> str:
        formulas.append(formula)
        return f"⟦{len(formulas) - 1}⟧"

    pieces = []
    for part in prose.parts:
        if isinstance(part, Reference):
            labels.append(part.label)
            pieces.append(f"⟪{len(labels) - 1}⟫")
        elif isinstance(part, Formula):
            pieces.append(slot(part) + _punctuation_in(part))
        else:
            pieces.append(_TYPED.sub(lambda typed: slot(math(typed[0], file)), re.sub("[⟦⟧⟪⟫]", "", part)))
    is_labelled = prose.placing is Placing.RUNNING and pieces and _ITEM_LABEL.match(pieces[0])
    texts = (text for text in _END.split(" ".join("".join(pieces).split())) if text.strip(" .,;:"))
    for position, text in enumerate(texts):
        sentence = _renumbered(text, formulas, labels)
        sentence.placing, sentence.opens_paragraph = Placing.ITEM if is_labelled else prose.placing, not position
        yield sentence


def _punctuation_in(formula: Formula) -> str:
    """Some authors type the sentence's comma or full stop before the closing dollar sign."""
    texts = [token.text for token in formula.tokens[-4:] if token.text != " "]
    is_own = len(texts) < 2 or texts[-2] in (".", "\\right")
    return "" if is_own or texts[-1] not in (".", ",", ";") else texts[-1]


def _renumbered(text: str, formulas: list[Formula], labels: list[str]) -> Sentence:
    own: list[Formula] = []

    def keep(match: re.Match[str]) -> str:
        own.append(formulas[int(match[1])])
        return f"⟦{len(own) - 1}⟧"

    cited = [normal_tag(labels[int(number)]) for number in re.findall(r"⟪(\d+)⟫", text)]
    cited += re.findall(r"(?<![A-Z])\((\d+(?:\.\d+)*|\*+)\)", text)
    text = SLOT.sub(keep, re.sub(r"⟪\d+⟫", "(ref)", text))
    for formula in own:
        typed = normal_tag("".join(token.text for token in formula.tokens[:6]))
        cited += re.findall(r"^\((\d+|\*+|\\star)\)$", typed)
    return Sentence(text, own, cited)
