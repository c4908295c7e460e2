import io
import json
import os
import subprocess
import sys

import pytest
from made_files import column, pdf

from anygist import summarize
from anygist.cli import main

COMMAND = [sys.executable, "-m", "anygist"]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_a_file_gives_its_summary_a_sentence_a_line(run, examples):
    path = examples / "some-text.txt"
    expected = summarize(path.read_text("utf-8"), words=60).sentences
    assert run(path, "--words", 60) == (0, "".join(f"{one.text}\n" for one in expected), "")


def test_standard_input_and_a_pipe_in_any_locale(examples):
    text = (examples / "chinese.txt").read_text("utf-8")
    legacy = {**os.environ, "PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    done = subprocess.run(COMMAND, input=text.encode("utf-16"), capture_output=True, env=legacy)
    assert done.stdout.decode().split() == summarize(text).text.split()


def test_a_closed_pipe_is_no_error(examples):
    with subprocess.Popen(
        [*COMMAND, examples], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as job:
        job.stdout.close()
        assert job.stderr.read() == b""


def test_one_bad_file_does_not_stop_the_others(run, examples, tmp_path):
    (tmp_path / "empty.txt").touch()
    files = [tmp_path / "missing.txt", tmp_path / "empty.txt", examples / "hindi.txt"]
    status, out, err = run(*files, "--format", "json")
    assert status == 1
    assert json.loads(out)["sources"] == [str(files[2])]
    assert "missing.txt: no such file" in err
    assert "empty.txt: there are no words" in err


def test_a_folder_apart_and_together(run, examples):
    assert run(examples)[1].count("==> ") == len(list(examples.glob("*.txt")))
    out = run(examples, "--together", "--query", "timetables", "--sentences", 1)[1]
    assert out == f"Timetables are due in March. [{examples / 'some-text.txt'}]\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--words 0", "must be positive"),
        ("--words 5 --chars 5", "not allowed with"),
        ("--method best", "unknown method"),
        ("--method txlasm --set alpha=9", "alpha"),
        ("--tokens 50", "needs --tokenizer"),
        ("--model nowhere.json", "cannot read the model"),
        ("--highlight", "--format markdown or html"),
    ],
)
def test_wrong_options(run, examples, arguments, cause):
    status, out, err = run(examples / "hindi.txt", *arguments.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
def test_control_characters_do_not_reach_the_terminal(run, tmp_path, form):
    path = tmp_path / "log\x1b[2J.txt"
    path.write_text(
        "The server \x1b[31mfailed\x1b[0m at \x9b2J noon on \u202e Monday." + " Rest" * 300, "utf-8"
    )
    status, out, _ = run(path, "--format", form, "--ratio", 1)
    assert status == 0
    assert "failed" in out
    assert not set(out) & set("\x1b\x9b\u202e")


def test_explanations_and_key_phrases(run, examples):
    path = examples / "some-text.txt"
    record = json.loads(run(path, "--explain", "--keyphrases", "--format", "json")[1])
    assert len(record["explanations"]) > len(record["sentences"])
    assert "Karsund" in [phrase["text"] for phrase in record["keyphrases"]]
    assert run(path, "--explain")[1].count("\n* ") == len(record["sentences"])


def test_a_query_without_a_match_is_reported(run, examples):
    status, _, err = run(examples / "some-text.txt", "--query", "zebra")
    assert status == 0
    assert "nothing matches" in err


def test_skipped_scans_are_said_on_standard_error():
    data = pdf(column("The harbour closed for a week."), None)
    done = subprocess.run(COMMAND, input=data, capture_output=True)
    assert done.stdout.strip() == b"The harbour closed for a week."
    assert done.stderr.startswith(b"anygist: <stdin>: skipped page 2,")


@pytest.mark.parametrize(("fault", "status"), [(MemoryError, 1), (KeyboardInterrupt, 130)])
def test_no_memory_and_an_interruption_give_no_traceback(run, monkeypatch, fault, status):
    def fail(_):
        raise fault

    monkeypatch.setattr("anygist.cli.summarize.read", fail)
    assert run("a.txt")[0] == status


def test_a_missing_extra_names_its_libraries(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "tiktoken", None)
    status, _, err = run("a.txt", "--tokens", 5, "--tokenizer", "gpt2")
    assert status == 1
    assert sys.executable in err
    assert '"tiktoken' in err


def test_json_stays_json_on_an_older_console(monkeypatch, tmp_path):
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(console, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stdout", console)
    (tmp_path / "a.txt").write_text("Olá 😀 mundo.", "utf-8")
    assert main([str(tmp_path / "a.txt"), "--format", "json"]) == 0
    assert json.loads(console.buffer.getvalue())["text"] == "Olá 😀 mundo."
