"""`--budget`, `--progress` and Ctrl-C. The pool is replaced by one that ends the run at a chosen step."""

import json
import signal
from pathlib import Path

import pytest
from cli_samples import RIGHT, SLIP

from derivlint.checking import Inputs
from derivlint.commands import check
from derivlint.derivations.documents import read, sources
from derivlint.runtime.deadline import Deadline
from derivlint.symbolic.checker.auditing import conclude, gather
from derivlint.symbolic.model.runner import UNREACHED, run_here

COSTLY = "Hence \\[ (q + 1)^2 = q^2 + 2q + 1 \\]\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DERIVLINT_CACHE_DIR", str(tmp_path / ".cache"))


@pytest.fixture
def pool(monkeypatch):
    """Steps about q are costly: in a hurry they are put off, and otherwise `end` is called at the first."""

    class Pool(check.Workers):
        done = []  # noqa: RUF012

        def end(self):
            self._deadline.missed = True

        def __call__(self, work, tasks, label, *, budgets=1, meanwhile=None):
            results = {}
            for position, task in enumerate(tasks := list(tasks)):
                if "q" in getattr(task, "question", task).claim.names:
                    if self._deadline.allowance:
                        results[position] = UNREACHED
                        continue
                    meanwhile(results)
                    self.end()
                if self._deadline.cuts_short():
                    break
                results[position] = work(task)
                self.done.append(task)
            return [results.get(position, UNREACHED) for position in range(len(tasks))]

    monkeypatch.setattr(check, "Workers", Pool)
    return Pool


def outcomes(outcome):
    return [step["reason"] or step["verdict"] for step in json.loads(outcome.out)["steps"]]


def test_cheap_steps_and_their_repairs_go_first(cli, pool):
    Path("a.tex").write_text(COSTLY + SLIP)
    outcome = cli("check", "a.tex", "--budget", "600", "--format", "json")
    assert (outcome.status, outcomes(outcome)) == (1, ["timeout", "refuted", "refuted"])
    result = json.loads(outcome.out)
    assert result["findings"][0]["repair"] and not result["complete"]
    assert result["problems"][0]["message"] == "the budget of 600 s ran out, with 1 step not reached in line 1"


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
def test_a_run_that_is_cut_short_does_not_pass(cli, pool, format):
    Path("a.tex").write_text(RIGHT + COSTLY)
    status, out, _ = cli("check", "a.tex", "--budget", "600", "--format", format)
    assert status == 3 and "1 step not reached in line 5" in out and "Raise --timeout" not in out


def test_no_proof_rests_on_a_step_that_was_not_reached():
    text = r"Hence \begin{equation} (x + y)^2 = x^2 + y^2 \label{e} \end{equation}"
    derivation = read([sources.load_text(text + r"By \eqref{e}, \[ (x + y)^2 - y^2 = x^2 \]", "a.tex")])
    first, second = (step.id for step in derivation.steps)
    evidence = gather(derivation.steps, run_here) | {first: UNREACHED}
    assert evidence[second].proof
    assert conclude(derivation, evidence, run_here).steps[1].verdict.status == "undecided"


def test_a_budget_that_suffices_changes_nothing(cli):
    Path("a.tex").write_text(COSTLY + SLIP)
    assert cli("check", "a.tex", "--budget", "600", "--no-cache") == cli("check", "a.tex", "--no-cache")


def test_reading_ends_with_the_budget_too(cli, monkeypatch):
    Path("a.tex").write_text(f"{RIGHT}\\section{{More}}\n{SLIP}")
    Path("b.tex").write_text(SLIP)
    answers = iter([False])

    def cuts_short(self):
        self.missed = next(answers, True)
        return self.missed

    monkeypatch.setattr(Deadline, "cuts_short", cuts_short)
    status, out, _ = cli("check", ".", "--budget", "600")
    assert status == 3
    assert "a.tex:6:14: problem: the run ended before the document was read from here on" in out
    assert "b.tex: problem: the run ended before this file was read" in out


def test_ctrl_c_prints_and_caches_what_was_finished(cli, pool, monkeypatch):
    Path("a.tex").write_text(SLIP + COSTLY)
    monkeypatch.setattr(pool, "end", lambda _: signal.raise_signal(signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        status, out, err = cli("check", "a.tex", "--progress", "--out", "out")
    finally:
        signal.signal(signal.SIGINT, before)
    assert status == 130 and not Path("out").exists()
    assert "a.tex:2:26: found: steps 1.1 and 1.2 are false" in err
    assert "a.tex:2:26: refuted" in out and "the run was interrupted, with 1 step not reached" in out
    monkeypatch.setattr(pool, "end", lambda _: None)
    pool.done.clear()
    assert (cli("check", "a.tex").status, len(pool.done)) == (1, 1)


def test_a_finding_is_shown_before_the_rest_is_read():
    Path("a.tex").write_text(f"{SLIP}\\section{{Two}}{RIGHT}\\section{{Three}}{RIGHT}")
    results, shown = {}, []

    def eager(work, tasks, label, *, budgets=1, meanwhile=None):
        if meanwhile is None:
            return run_here(work, tasks, label)
        for position, task in enumerate(tasks):
            results[position] = work(task)
            meanwhile(results)
        return list(results.values())

    audit = Inputs(["a.tex"], False, eager).check(early=lambda part: shown.append((len(results), part.findings)))
    assert shown == [(3, audit.findings)]


def test_progress_in_a_log_is_plain_lines_and_leaves_the_result_alone(cli):
    Path("a.tex").write_text(SLIP)
    status, out, err = cli("check", "a.tex", "--progress")
    assert (status, out, "") == cli("check", "a.tex") and err.count("found:") == 1
    assert "Checking steps: 2 of 2\n" in err and "\x1b" not in err and "\r" not in err
