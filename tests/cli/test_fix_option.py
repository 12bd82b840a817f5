import gzip
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from cli_samples import BEYOND_REPAIR, RIGHT, SLIP

from derivlint.commands.fixing import account, mend
from derivlint.symbolic.model import verdict
from derivlint.symbolic.model.audit import Audit, CheckedStep, Finding, Repair
from derivlint.symbolic.model.derivation import Derivation, Line, Place, Replacement, Step
from derivlint.symbolic.model.evidence import Counterexample, Proof, Search
from derivlint.symbolic.terms.term import ONE

PAPER = Path("paper.tex")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("latin-1", "\r\n")])
def test_fix_mends_the_slip_and_nothing_else(cli, encoding, line_end):
    def saved(text):
        return f"Voilà.\n{text}".replace("\n", line_end).encode(encoding)

    PAPER.write_bytes(saved(SLIP))
    status, out, err = cli("check", PAPER, "--fix")
    assert (status, PAPER.read_bytes()) == (0, saved(RIGHT))
    assert "2 proved" in out
    assert "paper.tex:3:" in err
    written = PAPER.stat().st_mtime_ns
    assert cli("check", PAPER, "--fix").err == "Made no edits.\n"
    assert PAPER.stat().st_mtime_ns == written


def test_fix_reaches_included_files_and_reports_what_is_left(cli):
    PAPER.write_text("\\input{part}\n" + BEYOND_REPAIR)
    Path("part.tex").write_text(SLIP)
    status, _, err = cli("check", PAPER, "--fix")
    assert (status, Path("part.tex").read_text()) == (1, RIGHT)
    assert "no small repair" in err


def test_fix_follows_no_link_out_of_the_project(cli):
    PAPER.write_text(SLIP)
    Path("project").mkdir()
    Path("project/link.tex").symlink_to(PAPER.resolve())
    for named in ("project", "project/link.tex"):
        status, _, err = cli("check", named, "--fix")
        assert (status, PAPER.read_text()) == (2, SLIP) and "--allow-outside" in err
    assert (cli("check", "project", "--fix", "--allow-outside").status, PAPER.read_text()) == (0, RIGHT)


def test_fix_leaves_an_archive_alone_and_says_why(cli):
    Path("paper.gz").write_bytes(packed := gzip.compress(SLIP.encode()))
    status, _, err = cli("check", "paper.gz", "--fix")
    assert (status, Path("paper.gz").read_bytes()) == (1, packed) and "unpack" in err


def test_diff_writes_nothing_and_its_patch_applies(cli, program):
    PAPER.write_text(SLIP)
    status, patch, _ = cli("check", PAPER, "--diff")
    assert (status, PAPER.read_text()) == (1, SLIP)
    subprocess.run([program("git"), "apply"], input=patch.encode(), check=True)
    assert PAPER.read_text() == RIGHT
    assert cli("check", PAPER, "--diff")[:2] == (0, "")


# A toy checker, to which any outcome of an edit can be dictated. A file is one letter per step.
# Capitals are refuted, each repaired by its small letter; `?` is undecided; all else is proved.


def toy_audit(text, judged, **changes):
    outcomes = {
        "refuted": verdict.refuted(Counterexample((), "0", "1")),
        "undecided": verdict.undecided(verdict.Reason.UNREAD, ""),
        "proved": verdict.proved(Proof("toy"), Search(), []),
    }
    steps, findings = [], []
    for column, letter in enumerate(judged):
        outcome = "refuted" if letter.isupper() else "undecided" if letter == "?" else "proved"
        steps.append(CheckedStep(Step(str(column)), outcomes[outcome]))
        if letter.isupper():
            edit = Replacement(text[column], text[column].swapcase(), Place(str(PAPER), 1, column + 1))
            repair = Repair("toy", Line("", ONE), edit, ONE, ONE, ())
            findings.append(replace(Finding((str(column),), "", repair), **changes))
    return Audit(Derivation("", ()), tuple(steps), tuple(findings))


def toy_fix(text, judge=lambda text: text, **changes):
    def recheck(overlay):
        current = overlay.get(PAPER.resolve(), PAPER.read_bytes()).decode()
        return toy_audit(current, judge(current), **changes)

    PAPER.write_text(text)
    mending = mend(recheck({}), recheck)
    assert PAPER.read_text() == text
    mending.draft.write()
    return PAPER.read_text(), account(mending, written=True)


@pytest.mark.parametrize("harm", ["Z", "?", ""], ids=["refutes a step", "loses a proof", "loses a step"])
def test_a_harmful_repair_is_dropped_and_the_others_are_kept(harm):
    text, message = toy_fix("ABCDz", lambda text: text[:4] + (harm if "c" in text else "z"))
    assert text == "abCdz"
    assert "Left step 2 alone" in message


def test_a_repair_that_only_hides_its_step_is_dropped():
    assert toy_fix("AB", lambda text: text.replace("a", "?"))[0] == "Ab"


def test_a_slip_that_an_edit_exposes_further_down_is_mended_with_it():
    assert toy_fix("Ab", {"Ab": "Ab", "ab": "aB", "aB": "ab"}.get)[0] == "aB"


def test_a_repair_that_becomes_safe_later_is_made_in_the_same_run():
    outcomes = {"ABCz": "ABCz", "AbCz": "AbCz", "abCz": "abCz"}
    assert toy_fix("ABCz", lambda text: outcomes.get(text, "????"))[0] == "abCz"


def test_rivals_leave_the_line_alone():
    text, message = toy_fix("A", rivals=(None,))
    assert text == "A"
    assert "several repairs" in message
