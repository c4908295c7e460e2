import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from anygist import InputError, Summarizer
from anygist.batch import summarize_file
from anygist.batch.progress import Progress
from anygist.methods import Lead

LEAD = Summarizer("lead", sentences=1)
COMMAND = [sys.executable, "-m", "anygist", "batch", "--method", "lead", "--sentences", "1"]
ROWS = [
    {"id": n, "text": f"Row {n} is here. " + "It goes on and on. " * 50 if n % 100 else None}
    for n in range(2000)
]


def write(path, rows=ROWS):
    if path.suffix == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    elif path.suffix == ".csv":
        path.write_text("id,text\n" + "".join(f"{row['id']},{row['text'] or ''}\n" for row in rows))
    else:
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A source in JSON Lines, and the bytes that an unbroken run makes of it."""
    source = write(tmp_path_factory.mktemp("batch") / "in.jsonl")
    summarize_file(source, source.with_name("out.jsonl"), LEAD, workers=2)
    return source, source.with_name("out.jsonl").read_bytes()


def interrupt(source, out, summarizer=LEAD):
    def press_ctrl_c(tally):
        if tally.rows > 500:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        summarize_file(source, out, summarizer, workers=1, report=press_ctrl_c)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_resumes_after_kill_9_and_leaves_no_worker(unbroken, tmp_path):
    source, expected = unbroken
    out = tmp_path / "out.jsonl"
    run = psutil.Popen([*COMMAND, source, out, "--workers", "2"], stderr=subprocess.DEVNULL)
    try:
        wait_for((tmp_path / "out.jsonl.anygist-partial" / "progress.json").exists)
        run.suspend()
        workers = run.children()
        with pytest.raises(InputError, match="another run is writing"):
            summarize_file(source, out, LEAD, resume=True)
    finally:
        run.kill()
        run.wait()
    assert not out.exists()
    with pytest.raises(InputError, match="unfinished run"):
        summarize_file(source, out, LEAD)
    seen = []
    tally = summarize_file(source, out, LEAD, workers=1, resume=True, report=seen.append)
    assert 0 < seen[0].rows < tally.rows == 2000
    assert (tally.errors, tally.first_error_row) == (20, 1)
    assert out.read_bytes() == expected
    assert list(tmp_path.iterdir()) == [out]
    wait_for(lambda: not any(map(alive, workers)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_resuming_drops_a_half_written_part(tmp_path, suffix):
    source, whole, out = (
        write(tmp_path / f"in{suffix}"),
        tmp_path / f"a{suffix}",
        tmp_path / f"b{suffix}",
    )
    summarize_file(source, whole, LEAD, workers=1)
    interrupt(source, out)
    with Path(f"{out}.anygist-partial", "log").open("ab") as log:
        log.write(b"half a ro")
    summarize_file(source, out, LEAD, workers=1, resume=True)
    assert out.read_bytes() == whole.read_bytes()


def test_resumes_after_a_stop_just_as_the_output_appears(unbroken, tmp_path, monkeypatch):
    source, expected = unbroken
    with monkeypatch.context() as patch:
        patch.setattr(Progress, "discard", lambda self: None)
        summarize_file(source, tmp_path / "out.jsonl", LEAD, workers=1)
    assert summarize_file(source, tmp_path / "out.jsonl", LEAD, workers=1, resume=True).rows == 2000
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [expected]


def test_resumes_after_a_full_disk(unbroken, tmp_path):
    """On a small disk that only this test's own processes see."""
    source, expected = unbroken
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    (tmp_path / "disk").mkdir()
    mount = "mount -t tmpfs -o size=5m tmpfs disk"
    if subprocess.run(["env", *private, mount], cwd=tmp_path, capture_output=True).returncode:
        pytest.skip("needs Linux user namespaces")
    script = f"""{mount}
        head -c 3200000 /dev/zero > disk/filler
        "$@" || echo failed
        ls disk
        rm disk/filler
        "$@" --resume
        cp disk/out.jsonl ."""
    command = [*private, script, "sh", *COMMAND, source, "disk/out.jsonl", "--workers", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "No space left on device" in done.stderr
    assert "Traceback" not in done.stderr
    assert done.stdout.split() == ["failed", "filler", "out.jsonl.anygist-partial"]
    assert (tmp_path / "out.jsonl").read_bytes() == expected


def test_refuses_to_resume_what_has_changed(tmp_path, monkeypatch):
    source, out = write(tmp_path / "in.jsonl"), tmp_path / "out.jsonl"
    interrupt(source, out)

    def refused(message, summarizer=LEAD):
        with pytest.raises(InputError, match=message):
            summarize_file(source, out, summarizer, workers=1, resume=True)

    refused("--sentences changed", Summarizer("lead", sentences=2))
    with monkeypatch.context() as patch:
        patch.setattr("anygist.batch.run.SHIPPED", source)
        refused("anygist's weights changed")
    before = source.stat()
    source.write_text(source.read_text().replace("Row 7 ", "Raw 7 "))
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    refused("the input changed")
    record = tmp_path / "out.jsonl.anygist-partial" / "progress.json"
    record.write_text(record.read_text().replace('"format": 1', '"format": 2'))
    refused("has format 2")
    record.write_text("{")
    refused("is damaged")
    assert summarize_file(source, out, LEAD, workers=1, overwrite=True).rows == 2000


def test_refuses_to_finish_if_the_input_changes_meanwhile(tmp_path):
    source = write(tmp_path / "in.jsonl", ROWS[:5])
    with pytest.raises(InputError, match="changed during the run"):
        summarize_file(
            source, tmp_path / "out.jsonl", workers=1, report=lambda _: os.utime(source, (1, 1))
        )
    assert not (tmp_path / "out.jsonl").exists()


def test_a_worker_killed_from_outside_changes_nothing(unbroken, tmp_path):
    source, expected = unbroken
    others, killed = psutil.Process().children(), []

    def kill_a_worker(tally):
        if tally.rows and not killed:
            ours = [child for child in psutil.Process().children() if child not in others]
            killed.append(
                next(child for child in ours if "LokyProcess" in " ".join(child.cmdline()))
            )
            killed[0].kill()

    summarize_file(source, tmp_path / "out.jsonl", LEAD, workers=1, report=kill_a_worker)
    assert killed
    assert (tmp_path / "out.jsonl").read_bytes() == expected


def test_rows_that_fail_or_kill_do_not_sink_their_neighbours(tmp_path):
    @dataclass(frozen=True)
    class Fragile(Lead):
        def score(self, text, shares):
            if "Row 3 " in text.text:
                raise ZeroDivisionError("too fragile")
            if "Row 6 " in text.text:
                os.kill(os.getpid(), signal.SIGKILL)
            return super().score(text, shares)

    source, out = write(tmp_path / "in.parquet", ROWS[1:900]), tmp_path / "out.jsonl"
    summarize_file(source, out, Summarizer(Fragile(), sentences=1), workers=1)
    rows = list(map(json.loads, out.read_text().splitlines()))
    assert [row["id"] for row in rows] == list(range(1, 900))
    assert {
        row["id"]: row["summary_error"] for row in rows if row["text"] and not row["summary"]
    } == {
        3: "ZeroDivisionError: too fragile",
        6: "summarizing this row killed the worker",
    }
