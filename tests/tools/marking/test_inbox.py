"""Zips and folders, sound and unsound, and whose each file is."""

import zipfile
from pathlib import PurePosixPath

import pytest

from livebook.model import Refusal
from tests.tools.marking.handing_in import folder_of, zipped
from tools.marking import inbox
from tools.marking.inbox import File, Inbox
from tools.marking.owners import Owner, owners

SOUND = zipped({"a.ipynb": "text " * 100})


def flagged(data):
    place = data.index(b"PK\1\2") + 8
    return data[:place] + b"\1" + data[place + 1 :]


def understated(data):
    place = data.index(b"PK\1\2") + 24
    return data[:place] + (5).to_bytes(4, "little") + data[place + 4 :]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        *[
            (zipped({name: "x"}), "climbs out")
            for name in ["../a", "a/../../b", "/a", "..\\a", "C:\\a"]
        ],
        (SOUND[:-30], "damaged, or not a zip"),
        (SOUND[:40] + b"spoilt" + SOUND[46:], "damaged"),
        (understated(SOUND), "damaged"),
        (b"<html>Log in</html>", "not a zip"),
        (flagged(SOUND), "needs a password"),
        (zipped({"a": "x", "./a": "y"}), "twice"),
        (zipped({"a": "x", "a/b": "y"}), "as a file and as a folder"),
        (zipped({"a": bytes(20_001)}), "'a' is larger than"),
        (zipped(dict.fromkeys("abc", bytes(20_000))), "come to more than"),
        (zipped(dict.fromkeys(map(str, range(10_001)), "")), "more than 10,000 files"),
        (zipped({".DS_Store": "x"}), "no files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsound_zip_is_refused_with_its_cause(data, message, tmp_path, monkeypatch):
    monkeypatch.setattr(inbox, "LARGEST_FILE", 20_000)
    monkeypatch.setattr(inbox, "MOST_BYTES", 50_000)
    folder_of(tmp_path, {"in/class.zip": data})
    with pytest.raises(Refusal, match=message):
        Inbox(tmp_path / "in/class.zip")
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "class.zip"]


def test_an_oversize_zip_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    folder_of(tmp_path, {"class.zip": SOUND})
    monkeypatch.setattr(inbox, "MOST_BYTES", 100)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(Refusal, match="come to more than"):
        Inbox(tmp_path / "class.zip")


def test_one_student_s_bad_file_stops_nobody_else(tmp_path):
    long = "é" * 200 + ".ipynb"
    inner = {"bad.zip": zipped({"../a": "x"}), "good.zip": SOUND, long: "x", "a\x1b[2J.py": "x"}
    folder_of(tmp_path, {"class.zip": zipped(inner), "late.ipynb": "x"})
    (tmp_path / "link.ipynb").symlink_to(tmp_path / "late.ipynb")
    faults = {file.name: file.fault for file in Inbox(tmp_path).files}
    assert "climbs out" in faults.pop("class.zip/bad.zip")
    assert "a link" in faults.pop("link.ipynb")
    assert list(faults.values()) == [""] * 4
    assert {"class.zip/good.zip", "class.zip/a\ufffd[2J.py"} < set(faults)
    assert max(len(name.encode()) for name in faults) < 200


def whose(files):
    made = {File(PurePosixPath(name), b"", ()): author for name, author in files.items()}
    return list(owners(made, {"homework"}).values())


@pytest.mark.parametrize(
    ("name", "owner"),
    {
        "Ann Lee_17_assignsubmission_file/sub/a.ipynb": Owner("Ann Lee", "Moodle", "17"),
        "week/Ann Lee_17_assignsubmission_file_/a.ipynb": Owner("Ann Lee", "Moodle", "17"),
        "Ann Lee_17_assignsubmission_file_my_3_4_a.ipynb": Owner("Ann Lee", "Moodle", "17"),
        "Ann Lee_17_assignsubmission_onlinetext/text.html": Owner("Ann Lee", "Moodle", "17"),
        "A_1_assignsubmission_file/B_2_assignsubmission_file/a.py": Owner("A", "Moodle", "1"),
        "leeann_17_900_week_1_2_a.ipynb": Owner("leeann", "Canvas", "17"),
        "de_leeann_LATE_17_900_a.ipynb": Owner("de_leeann", "Canvas", "17"),
        "leeann_17_900_B_2_assignsubmission_file.py": Owner("leeann", "Canvas", "17"),
        "leeann_17_text.html": Owner("leeann", "Canvas", "17"),
        "LATE_anon_aB3x9_900_a.ipynb": Owner("anon", "Canvas", "aB3x9"),
        "late/ann.lee (1).ipynb": Owner("late/ann.lee"),
    }.items(),
)
def test_a_file_s_name_gives_its_owner(name, owner):
    assert whose({name: ""}) == [owner]


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"ann/homework.ipynb": "", "ann/scan.pdf": ""}, ["ann"] * 2),
        ({"all/ann/homework.ipynb": "", "all/bo/homework.ipynb": ""}, ["all/ann", "all/bo"]),
        ({"all/ann/homework.ipynb": "", "all/bo/scan.pdf": ""}, ["all/ann", "all/bo/scan"]),
        ({"ann/draft.ipynb": "Ann Lee", "ann/final.ipynb": "Ann Lee"}, ["ann"] * 2),
        ({"late/ann.ipynb": "", "late/bo.pdf": ""}, ["late/ann", "late/bo"]),
        ({"late/ann.ipynb": "Ann", "late/bo.ipynb": "Ann"}, ["late/ann", "late/bo"]),
        ({"late/homework.ipynb": "Ann", "late/bo.ipynb": "Bo"}, ["late/homework", "late/bo"]),
        ({"homework.ipynb": "Ann", "homework (1).ipynb": "Bo"}, ["homework", "homework (1)"]),
        ({"homework.ipynb": "", "homework (1).ipynb": ""}, ["homework", "homework (1)"]),
        ({"ann.ipynb": "", "ann (1).ipynb": "", "ann.pdf": ""}, ["ann"] * 3),
        ({"w_1_27_ann.py": "", "w_1_27_bo.py": ""}, ["w_1_27_ann", "w_1_27_bo"]),
        ({"w_1_5_a.ipynb": "Ann", "w_1_6_b.ipynb": "Bo"}, ["w_1_5_a", "w_1_6_b"]),
        ({"lee_1_5_a.ipynb": "Ann", "lee_1_6_b.pdf": ""}, ["lee"] * 2),
        ({"ann.zip/mine.ipynb": "", "ann.zip/scan.pdf": ""}, ["ann"] * 2),
    ],
)
def test_plain_files_are_one_student_s_only_on_evidence(files, names):
    assert [owner.name for owner in whose(files)] == names
