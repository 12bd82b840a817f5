import gzip
import io
import os
import tarfile
import zipfile
from pathlib import Path

import pytest
from source_views import displays, formulas, problems

from derivlint.derivations.documents.sources import limits, load, load_text

PAPER = {
    "p/ms.tex": r"\documentclass{article}\usepackage{own}\begin{document}\input{ch/one}\[b\]\end{document}",
    "p/own.sty": r"\def\a{1}",
    "p/ch/one.tex": "\n\\[\\a\\]",
    "p/letter.tex": r"\documentclass{letter}\begin{document}Dear editor\end{document}",
    "p/plot.pdf": "%PDF-",
}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def tarred(files, link=None):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
        if link:
            member = tarfile.TarInfo(link)
            member.type, member.linkname = tarfile.SYMTYPE, "../other.tex"
            archive.addfile(member)
    return buffer.getvalue()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.gz", tarred), ("2401.00001v2", tarred)])
def test_the_main_file_is_found_and_nothing_is_unpacked(name, pack):
    Path(name).write_bytes(pack(PAPER))
    document = load(name)
    assert (displays(document), problems(document), os.listdir()) == (["1", "b"], [], [name])
    first = formulas(document)[0]
    assert (Path(first.source.name), first.line) == (Path(name, "p/ch/one.tex"), "2")


def test_a_single_compressed_file():
    assert displays(load_text(gzip.compress(rb"\[a\]"), "a.gz")) == ["a"]


def test_a_second_document_is_not_passed_over_in_silence():
    (problem,) = load_text(zipped(PAPER | {"si.tex": r"\begin{document}\[s\]\end{document}"}), "a.zip").problems
    assert problem.skips and "si.tex is not read" in problem.message


def test_nothing_outside_the_archive_is_reached():
    Path("other.tex").write_text(r"\[s\]")
    files = {"a.tex": r"\begin{document}\input{../other}\input{link}\[a\]", "../up.tex": r"\[u\]", "/top.tex": r"\[t\]"}
    document = load_text(tarred(files, "link.tex"), "a.tgz")
    assert displays(document) == ["a"]
    assert sum("is refused" in problem.message for problem in document.problems) == 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(PAPER)[:-40], "damaged"),
        (tarred(PAPER)[:100], "damaged"),
        (zipped({"a.png": "x"}), "no LaTeX"),
        (zipped({f"{n}.tex": "x" for n in range(11)}), "limit of 10 members"),
        (zipped({"a.tex": "x" * 1_100_000}), "limit of 1 MB"),
        (gzip.compress(b"x" * 1_100_000), "limit of 1 MB"),
        (b"%PDF-1.5", "arxiv.org/src"),
    ],
    ids=range(7),
)
def test_refusals(monkeypatch, data, cause):
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 10)
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 1_000_000)
    (problem,) = load_text(data, "a.zip").problems
    assert problem.fatal and cause in problem.message
