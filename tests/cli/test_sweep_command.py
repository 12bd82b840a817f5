"""`derivlint sweep`, on clusters that listen on loopback alone."""

import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from pathlib import Path

import distributed
import psutil
import pytest

from derivlint.runtime import cluster

TRUE, FALSE = "$$ (a + b)^2 = a^2 + 2ab + b^2 $$\n", "$$ (a + b)^2 = a^2 - 2ab + b^2 = b^2 + 2ab + a^2 $$\n"
EMPTY = {"version": "0", "steps": [], "findings": [], "suspects": [], "problems": [], "complete": True}
EMPTY["summary"] = {
    "verdicts": dict.fromkeys(("proved", "conditional", "refuted", "undecided", "given"), 0),
}


@pytest.fixture(autouse=True)
def papers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("papers/sound").mkdir(parents=True)
    Path("papers/sound/note.md").write_text(TRUE)
    with zipfile.ZipFile("papers/2101.00001", "w") as archive:
        archive.writestr("main.md", FALSE)


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the cluster, and lists the papers that were sent to it."""
    names = []

    class Client:
        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        def nthreads(self):
            return {"worker": 1}

    def check_papers(client, wanted, *_):
        for name in wanted:
            names.append(name)
            if name == "stop":
                raise KeyboardInterrupt
            yield (
                name,
                cluster.Checked("", "it crashed", -11)
                if name == "crash"
                else cluster.Checked(json.dumps(EMPTY), "", 0),
            )

    monkeypatch.setattr(cluster, "connected", lambda *_: Client())
    monkeypatch.setattr(cluster, "check_papers", check_papers)
    return names


def table():
    return {row["paper"]: row for row in csv.DictReader(Path("out/summary.csv").read_text().splitlines())}


def statuses():
    return {name: row["status"] for name, row in table().items()}


def test_each_paper_gets_a_file_and_a_row_whatever_happens_to_the_others(cli):
    Path("papers/broken.zip").write_bytes(b"PK\x03\x04 and no more")
    Path("papers/run.py").write_bytes(Path("papers/2101.00001").read_bytes())
    status, out, err = cli("sweep", "papers", "--out", "out", "--jobs", 2)
    assert status == 2
    assert "3 papers: 2 checked, 1 unreadable; 1 with a refuted step" in out
    assert "Not taken as papers: run.py" in err
    assert statuses() == {"2101.00001": "checked", "broken.zip": "unreadable", "sound": "checked"}
    assert (table()["sound"]["proved"], table()["2101.00001"]["findings"]) == ("1", "1")
    assert "damaged" in table()["broken.zip"]["error"]
    record = json.loads(Path("out/sound.json").read_text())
    assert (record["schema"], record["steps"][0]["file"]) == (1, "sound/note.md")


def test_the_local_cluster_listens_on_loopback_alone_and_needs_a_key():
    def listening():
        return {each.laddr for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN}

    before = listening()
    with cluster.connected(None, 1) as client:
        assert {address.ip for address in listening() - before} == {"127.0.0.1"}
        assert client.scheduler.address.startswith("tls://")


def test_a_worker_that_is_killed_midway_costs_no_paper(cli):
    workers, killed_with = [], []
    options = ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]

    def start_worker():
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address, *options]
        workers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True))

    def kill_during_the_second_paper():
        for _ in range(6000):
            if list(Path("out").glob("*.json")) and psutil.Process(workers[0].pid).children():
                break
            time.sleep(0.02)
        os.killpg(workers[0].pid, signal.SIGKILL)
        killed_with.append(len(list(Path("out").glob("*.json"))))
        start_worker()

    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
    ) as scheduler:
        start_worker()
        (killer := threading.Thread(target=kill_during_the_second_paper)).start()
        try:
            status, out, _ = cli("sweep", "papers", "--out", "out", "--scheduler", scheduler.scheduler_address)
        finally:
            killer.join()
            for worker in workers:
                os.killpg(worker.pid, signal.SIGKILL)
                worker.wait()
    assert killed_with == [1]
    assert status == 1 and "2 papers: 2 checked" in out


def test_it_resumes_with_what_is_missing_changed_damaged_or_failed(cli, asked):
    for name in ("crash", "stop", "torn", "zeta"):
        Path("papers", name).mkdir()
    assert cli("sweep", "papers", "--out", "out").status == 130
    assert list(statuses().values()) == ["checked", "failed", "checked", "pending", "pending", "pending"]
    Path("papers/stop").rmdir()
    assert cli("sweep", "papers", "--out", "out").status == 2
    assert asked[4:] == ["crash", "torn", "zeta"]
    Path("papers/crash").rmdir()
    Path("papers/sound/note.md").write_text(TRUE * 2)
    Path("out/torn.json").write_text(Path("out/torn.json").read_text()[:100])
    status, _, err = cli("sweep", "papers", "--out", "out")
    assert (status, asked[7:]) == (0, ["sound", "torn"]) and "2 of 4 papers need no second check" in err
    cli("sweep", "papers", "--out", "out", "--budget", 5)
    assert len(asked[9:]) == 4


@pytest.mark.parametrize("name", ["summary.csv", "sound.json"])
def test_a_file_that_it_did_not_make_is_never_replaced(cli, asked, name):
    Path("out").mkdir()
    Path("out", name).write_text('{"schema": 1}')
    status, _, err = cli("sweep", "papers", "--out", "out")
    assert (status, asked) == (2, []) and f"{name} exists and is not a derivlint report" in err
    assert [(file.name, file.read_text()) for file in Path("out").iterdir()] == [(name, '{"schema": 1}')]


def test_a_failed_download_does_not_count_as_checked(cli, asked):
    Path("papers/lost.tar.gz").write_text("<html>Not found</html>")
    assert cli("sweep", "papers", "--out", "out").status == 2
    assert statuses()["lost.tar.gz"] == "unreadable"


def test_its_own_folder_is_no_paper_and_names_stay_text(cli, asked):
    Path("papers/=1+1").mkdir()
    for _ in range(2):
        assert cli("sweep", "papers", "--out", "papers/out").status == 0
    assert asked == ["2101.00001", "=1+1", "sound"]
    assert "\n'=1+1,checked," in Path("papers/out/summary.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent", "--out", "out"], "absent: No such file"),
        (["papers/sound", "--out", "out"], "no archive and no subfolder"),
        (["papers", "--out", "papers/sound/out"], "a folder of their own"),
        (["papers", "--out", "out", "--scheduler", "tcp://127.0.0.1:1", "-j", 2], "--jobs cannot be used"),
    ],
)
def test_a_wrong_call_is_refused(cli, asked, arguments, message):
    status, _, err = cli("sweep", *arguments)
    assert (status, asked) == (2, []) and message in err


def test_without_dask_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = cli("sweep", "papers", "--out", "out")
    assert status == 2 and 'pip install ".[sweep]"' in err


def test_a_worker_that_cannot_see_the_folder_says_so():
    assert "the worker cannot use absent" in cluster.check_paper("sound", "absent", 1, 1).error
