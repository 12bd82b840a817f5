"""Beamer's overlays. A formula is read as it stands on the last of its slides."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .blocks import Token
from .stream import Stream, TeXError, spelled
from .vocabulary import commands

_SHOWING = commands("uncover visible invisible onslide alert structure action")
OVERLAYS = _SHOWING | commands("pause only alt temporal")
_NEED_NO_SLIDES = commands("pause onslide alert")
TAKE_SLIDES = OVERLAYS | commands("color textcolor textbf textit emph label item note frametitle footnote")
SLIDES = re.compile(
    r"<(?=[^<>\n]*?[0-9+.])(?:[-+.,|@:()0-9 ]|alert|handout|beamer|presentation|trans|only|uncover){1,60}>"
)


def last_slide(tokens: Sequence[Token]) -> list[Token]:
    last = max((int(n) for slides in SLIDES.findall(spelled(tokens)) for n in re.findall("[0-9]+", slides)), default=1)
    stream, shown = Stream(), list[Token]()
    stream.push(tokens)
    while token := stream.next():
        slides = _slides(stream) if token.text in TAKE_SLIDES else ""
        # Without slides, a command such as `\action` is more likely a macro whose definition we lack.
        if token.text not in OVERLAYS or not (slides or token.text in _NEED_NO_SLIDES):
            shown.append(token)
        elif token.text == "\\pause":
            stream.optional()
        elif token.text in _SHOWING:  # each keeps room for its content, so nothing else stands in its place
            stream.take("*")
            stream.push(stream.until(("}",)) if stream.take("{") else [])
        else:
            choices = [stream.argument() for _ in range({"\\only": 1, "\\alt": 2}.get(token.text, 3))]
            stream.push(_chosen(token, choices, slides, last))
    return shown


def _slides(stream: Stream) -> str:
    ahead = SLIDES.match(spelled(stream.pending[:-64:-1])) if stream.pending else None
    return spelled(stream.optional("<", ">")) if ahead else ""


def _chosen(command: Token, choices: list[list[Token]], slides: str, last: int) -> list[Token]:
    spans = [span.strip() for span in slides.partition("|")[0].split(",")]
    if any(span.endswith("-") for span in spans):
        showing = True
    elif all(re.fullmatch("[-0-9]+", span) for span in spans):
        showing = any(span.rpartition("-")[2] == str(last) for span in spans)
    else:
        raise TeXError(f"it is not known whether the last slide is one of `<{slides}>`", command)
    if command.text == "\\temporal":
        return choices[1 if showing else 2]
    return choices[0] if showing else choices[1] if len(choices) > 1 else []
