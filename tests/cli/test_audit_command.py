import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_by_default_it_summarises_and_names_both_reports(cli):
    status, out, err = cli("audit")
    assert (status, err) == (0, "")
    assert "Finding 1" in out
    for name in ("report.html", "report.tex"):
        report = Path("derivlint-report", name)
        assert str(report) in out
        assert "standard error" in report.read_text(encoding="utf-8")


def test_json_writes_nothing_and_strict_fails(cli, monkeypatch):
    monkeypatch.delattr("derivlint.derivations.bfarl.simulation.sections")
    status, out, err = cli("audit", "--format", "json", "--strict")
    assert (status, err) == (1, "")
    assert ["24.2", "24.3"] in [finding["steps"] for finding in json.loads(out)["findings"]]
    assert list(Path().iterdir()) == []


def test_one_step_writes_nothing(cli):
    status, out, _ = cli("audit", "--step", "24.2")
    assert status == 0
    assert "step 24.2: refuted" in out
    assert list(Path().iterdir()) == []


def test_without_tex_the_reports_are_written_and_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, out, err = cli("audit", "--pdf", "--format", "json", "--out", "out")
    assert status == 2
    assert json.loads(out)["schema"] == 1
    assert "install" in err.lower()
    assert "internal error" not in err
    assert Path("out/report.tex").exists()


def test_a_second_run_takes_the_same_result_from_the_cache(cli, monkeypatch):
    first = cli("audit", "--format", "json")
    monkeypatch.delattr("derivlint.runtime.pool.Process")
    assert cli("audit", "--format", "json") == first
    assert first.status == 0


def test_the_help_and_the_report_name_the_same_appendices(cli):
    assert "Appendices A-C" in " ".join(cli("--help").out.split())
    assert "Appendices A–C" in json.loads(cli("audit", "--format", "json").out)["title"]
