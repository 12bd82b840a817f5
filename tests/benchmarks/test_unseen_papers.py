import json
import re
from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "benchmarks" / "unseen"
PARTS = {name: json.loads((FOLDER / name / "papers.json").read_bytes()) for name in ("open", "blind", "reserve")}
ALL = [paper for papers in PARTS.values() for paper in papers]


def hashes_blind(paper):
    return sha256(paper["repo"].lower().encode()).digest()[0] % 2 == 1


def test_the_hash_of_its_name_puts_a_paper_in_its_half():
    assert all(map(hashes_blind, PARTS["blind"]))
    assert all(paper.get("was_blind") for paper in PARTS["open"] if hashes_blind(paper))


def test_no_author_is_there_twice():
    owners = [paper["repo"].lower().split("/")[0] for paper in ALL]
    assert len(set(owners)) == len(owners) >= 60


def test_each_entry_is_a_pointer_to_a_fixed_version():
    for paper in ALL:
        assert re.fullmatch("[0-9a-f]{40}", paper["commit"])
        assert {paper["main"], *paper["chains"]} <= set(paper["files"])
    assert {file.name for file in FOLDER.rglob("*") if file.is_file()} <= {"papers.json", "README.md"}
