import json
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from source_views import displays, formulas

from derivlint.derivations.documents.sources import Draft, EditError, load

TEXT = "Für\r\n$$ é + a\r\n+ b $$\n\x0c\n$$ c $$"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def apply(replacements):
    return Draft().edited(replacements).write()


def diff(replacements):
    return Draft().edited(replacements).diff()


def saved(name, text=TEXT, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def edit(path, old, new, overlay=None):
    source = formulas(load(path, overlay=overlay))[0].source
    start = source.text.index(old)
    return source.replacement(start, start + len(old), new)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
def test_only_the_edited_text_changes(encoding):
    path = saved("a.tex", encoding=encoding)
    assert apply([edit(path, "c", "dd"), edit(path, "a\n+ b", "a\n- b"), edit(path, "Für", "Zu")]) == ("a.tex",)
    assert path.read_bytes() == "Zu\r\n$$ é + a\r\n- b $$\n\x0c\n$$ dd $$".encode(encoding)
    assert os.listdir() == ["a.tex"]


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be", "utf-32-le"])
def test_the_byte_order_and_its_mark_are_kept(encoding):
    path = saved("a.tex", "\ufeff$$ a $$", encoding)
    apply([edit(path, "a", "b")])
    assert path.read_bytes() == "\ufeff$$ b $$".encode(encoding)


def test_stray_bytes_permissions_and_links_are_kept():
    real = Path("real.tex")
    real.write_bytes(b"\xe9 " + "$$ θ ≤ a $$".encode())
    real.chmod(0o640)
    Path("link.tex").symlink_to(real)
    apply([edit("link.tex", "a", "b")])
    assert real.read_bytes() == b"\xe9 " + "$$ θ ≤ b $$".encode()
    assert Path("link.tex").is_symlink() and real.stat().st_mode & 0o777 == 0o640


def test_a_notebook_stays_valid():
    cell = {"cell_type": "markdown", "source": ["$$ θ + \\alpha\n", "+ 1 $$"]}
    path = saved("a.ipynb", json.dumps({"cells": [cell]}, indent=1))
    apply([edit(path, "\\alpha\n+", "\\beta\n-"), edit(path, "θ", '"')])
    assert "".join(json.loads(path.read_text())["cells"][0]["source"]) == '$$ " + \\beta\n- 1 $$'


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: [replace(good, old="z")], "b.tex:2:8: the text here is no longer `z`"),
        (lambda good: [replace(good, place=replace(good.place, line=99))], "no longer"),
        (lambda good: [good, replace(good, new="y")], "two edits overlap"),
        (lambda good: [replace(good, new="θ")], "encoding has no `θ`"),
        (lambda good: [replace(good, place=None)], "no place in a file"),
        (lambda good: Path("b.tex").chmod(0o444) or [good], "read-only"),
    ],
)
def test_one_bad_edit_stops_them_all(spoil, cause):
    first, second = saved("a.tex"), saved("b.tex", encoding="latin-1")
    with pytest.raises(EditError, match=cause):
        apply([edit(first, "a", "x"), *spoil(edit(second, "a", "x"))])
    assert (first.read_bytes(), second.read_bytes()) == (TEXT.encode(), TEXT.encode("latin-1"))
    assert sorted(os.listdir()) == ["a.tex", "b.tex"]


def test_a_draft_is_read_without_being_written():
    path = saved("a.tex", "$$ a $$")
    draft = Draft().edited([edit(path, "a", "b + c")])
    draft = draft.edited([edit(path, "c", "d", draft.overlay)])
    assert (displays(load(path, overlay=draft.overlay)), displays(load(path))) == (["b+d"], ["a"])
    path.write_text("$$ a $$ and more")
    with pytest.raises(EditError, match="has changed since it was checked"):
        draft.write()


@pytest.mark.parametrize("tool", [("git", "apply"), ("patch", "-p1", "--binary")])
@pytest.mark.parametrize(("name", "encoding"), [("a.tex", "utf-8-sig"), ("my ü.tex", "latin-1"), ('a"b.tex', "utf-8")])
def test_patch_tools_take_the_diff(program, tool, name, encoding):
    path = saved(name, encoding=encoding)
    patch = diff([edit(path.resolve(), "a", "x"), edit(path, "c", "y")]).encode("utf-8", "surrogateescape")
    subprocess.run([program(tool[0]), *tool[1:]], input=patch, check=True, capture_output=True)
    assert path.read_bytes() == TEXT.replace("a", "x").replace("c", "y").encode(encoding)
