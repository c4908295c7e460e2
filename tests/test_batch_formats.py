import csv
import datetime
import io
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from made_files import column, pdf

from anygist import InputError, Summarizer, read
from anygist.batch import summarize_file
from anygist.cli import main

TEXT = "The river flooded the town. The mayor paid for the repairs. Schools reopen on Monday."
FIRST = "The river flooded the town."
LEAD = Summarizer("lead", sentences=1)
ADDED = ["summary", "summary_offsets", "summary_error"]


@pytest.fixture
def run(tmp_path):
    """Summarize some bytes or an Arrow table, and give the output's path."""

    def run(content, name, out, summarizer=LEAD, **options):
        if isinstance(content, pa.Table):
            pq.write_table(content, tmp_path / name, row_group_size=options.pop("group", None))
        else:
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        summarize_file(tmp_path / name, tmp_path / out, summarizer, workers=1, **options)
        return tmp_path / out

    return run


def objects(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def cells(path, **dialect):
    return list(
        csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""), **dialect)
    )


def test_json_lines_are_copied_byte_for_byte(run):
    lines = [
        f'{{"id":123456789012345678901234567890,"price":1.10,"text":"{TEXT}"}}',
        f'{{"text": "{TEXT}", "id": "007", "deep": {{"a": [1e400, null, "\\u00e9"]}} }}',
        '{"text": "Half an emoji \\ud83d ends here."}',
    ]
    out = run("\ufeff" + "\r\n".join(lines) + "\r\n\r\n", "in.jsonl", "out.jsonl")
    for line, written in zip(lines, out.read_text().splitlines(), strict=True):
        assert written.startswith(line[:-1])
    first, _, last = objects(out)
    assert [first[name] for name in ADDED] == [FIRST, [[0, len(FIRST)]], None]
    assert last["summary"] == last["text"]


def test_bad_json_lines_get_errors_and_are_kept(run):
    bad = {
        b'{"text": null}': "no text",
        b"{}": "no text",
        b'{"text": 5}': "must be a string, not int",
        b'{"text": "cut of': '{"text": "cut of',
        b"[1, 2]": "not a JSON object: [1, 2]",
        b'{"text": "caf\xe9"}': 'not UTF-8: {"text": "caf\\xe9"}',
        b"[" * 100_000: "nested too deeply",
        b'{"text": "%s"}' % (b"long " * 50): "250 characters; the limit is 200",
    }
    good = json.dumps({"text": TEXT}).encode()
    content = b"".join(good + b"\n" + line + b"\n" for line in bad)
    rows = objects(run(content, "in.jsonl", "out.jsonl", max_input_chars=200))
    assert [row["summary"] for row in rows] == [FIRST, None] * len(bad)
    for row, cause in zip(rows[1::2], bad.values(), strict=True):
        assert cause in row["summary_error"]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-16", "\r\n"), ("utf-8", "\r")])
def test_json_lines_as_other_systems_save_them(run, encoding, newline):
    content = ('{"text": "Ação já. Depois."}' + newline) * 2
    rows = objects(run(content.encode(encoding), "in.jsonl", "out.jsonl"))
    assert [row["summary"] for row in rows] == ["Ação já."] * 2


def test_csv_cells_stay_as_typed(run):
    rows = [
        "id;text;price;day;sum",
        f'007;"{FIRST}\r\nMore; ""much"" more.";1.10;01/02/2024;=A1',
        '"008";Olá, até já.;1,10;;',
    ]
    out = run("\r\n".join(rows).encode("cp1252"), "in.csv", "out.csv")
    assert out.read_bytes().decode() == (
        f'\ufeff{rows[0]};"summary";"summary_offsets";"summary_error"\r\n'
        f'{rows[1]};"{FIRST}";"[[0, 27]]";\r\n'
        f'{rows[2]};"Olá, até já.";"[[0, 12]]";\r\n'
    )


def test_ragged_csv_rows_keep_their_cells_and_the_columns_line_up(run):
    content = f'id,text,note\n1,{TEXT}\n2,Yes, no,maybe\n3,"never shut,x\n4\n5,"{TEXT}",x,\n'
    _, *rows = cells(run(content, "in.csv", "out.csv"))
    assert [(row[0], row[3], len(row)) for row in rows] == [
        ("1", FIRST, 6), ("2", "", 6), ("3", "", 6), ("4", "", 6), ("5", FIRST, 6)
    ]  # fmt: skip
    assert rows[1][5].endswith("the rest are: maybe")
    assert rows[2][1] == '"never shut'


def test_a_long_csv_is_cut_only_between_rows(run):
    table = [
        ["id", "text"],
        *([str(n), f'Row "{n}", é.\n\n1,"x"\n' + TEXT * 9] for n in range(900)),
    ]
    file = io.StringIO(newline="")
    csv.writer(file).writerows(table)
    out = run(file.getvalue().encode("utf-16"), "in.csv", "out.csv")
    assert [row[:2] for row in cells(out)] == table


def test_nothing_that_we_write_to_a_csv_is_a_formula(run):
    assert cells(run("text\n=cmd|x now.\n", "in.csv", "a.csv"))[1][:2] == [
        "=cmd|x now.",
        "'=cmd|x now.",
    ]
    header, row = cells(run('{"text": "@SUM it.", "=key": -1}', "in.jsonl", "b.csv"))
    assert (header[1], row[:3]) == ("'=key", ["'@SUM it.", "-1", "'@SUM it."])


def typed_table(rows):
    columns = {
        "id": pa.array(range(rows), pa.uint16()),
        "text": pa.array(
            [None, *(f"Row {n} is here. {TEXT}" for n in range(1, rows))], pa.large_string()
        ),
        "price": pa.array([Decimal("1.10")] * rows, pa.decimal128(5, 2)),
        "when": pa.array([1] * rows, pa.timestamp("ns", "Europe/Lisbon")),
        "day": [datetime.date(2024, 2, 1)] * rows,
        "kind": pa.array(["a", "b"] * (rows // 2)).dictionary_encode(),
        "deep": [{"list": [1.5, float("inf")], "raw": b"\xff"}] * rows,
    }
    table = pa.table(columns, metadata={"owner": "desk"})
    return table.cast(table.schema.set(0, table.field(0).with_metadata({"unit": "none"})))


@pytest.mark.parametrize("group", [None, 100])
def test_parquet_keeps_types_and_metadata(run, tmp_path, group):
    out = pq.read_table(run(typed_table(4000), "in.parquet", "out.parquet", group=group))
    given = pq.read_table(tmp_path / "in.parquet")
    assert out.drop_columns(ADDED).equals(given, check_metadata=True)
    assert out["summary"].to_pylist() == [None, *(f"Row {n} is here." for n in range(1, 4000))]
    assert out["summary_offsets"][:2].to_pylist() == [None, [[0, 14]]]


def test_a_long_dictionary_is_not_repeated_in_the_output(run, tmp_path):
    users = pa.array([f"user {n}" for n in range(6000)]).dictionary_encode()
    out = run(pa.table({"text": [TEXT] * 6000, "user": users}), "in.parquet", "out.parquet")
    assert pq.read_table(out)["user"].to_pylist() == users.to_pylist()
    assert pq.read_schema(out).field("user").type == users.type
    assert out.stat().st_size < 3 * (tmp_path / "in.parquet").stat().st_size


def test_parquet_to_json_lines(run):
    row = objects(run(typed_table(2), "in.parquet", "out.jsonl"))[1]
    assert (row["price"], row["day"]) == ("1.10", "2024-02-01")
    assert ".000000001" in row["when"]
    assert row["deep"] == {"list": [1.5, "inf"], "raw": "/w=="}


def test_ragged_json_lines_to_parquet(run):
    rows = [
        {"text": TEXT, "n": 1, "x": 1, "mixed": 1},
        {"n": 2**60, "x": 0.5, "mixed": "a", "late": [2**70]},
    ]
    out = pq.read_table(run("\n".join(map(json.dumps, rows)), "in.jsonl", "out.parquet"))
    assert out.drop_columns(["text", *ADDED]).to_pydict() == {
        "n": [1, 2**60], "x": [1.0, 0.5], "mixed": ["1", "a"], "late": [None, f"[{2**70}]"]
    }  # fmt: skip


def test_csv_with_a_repeated_name_to_parquet(run):
    out = pq.read_table(run(f"id,id,text\n007,1.10,{TEXT}", "in.csv", "out.parquet"))
    assert out.select([0, 1, 3]).to_pylist() == [{"id": "007", "id_2": "1.10", "summary": FIRST}]


def test_tables_without_rows(run):
    assert cells(run("id,text\n", "in.csv", "out.csv")) == [["id", "text", *ADDED]]
    assert (
        pq.read_table(run(typed_table(2)[:0], "in.parquet", "out.parquet")).schema.names[-3:]
        == ADDED
    )
    assert run("", "in.jsonl", "out.jsonl").read_bytes() == b""


def test_a_folder_of_documents(tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    (tmp_path / "in" / "broken.pdf").write_bytes(b"not a PDF")
    (tmp_path / "in" / "deep" / "note.md").write_text(f"# Flood\n\n**Note.** {TEXT}")
    tally = summarize_file(tmp_path / "in", tmp_path / "out.jsonl", workers=1)
    broken, note = objects(tmp_path / "out.jsonl")
    assert (tally.rows, tally.errors, note["file"]) == (2, 1, "deep/note.md")
    assert "cannot read broken.pdf" in broken["summary_error"]
    assert note["summary"] == Summarizer()(read(tmp_path / "in" / note["file"])).text


def test_a_file_with_scanned_pages_gets_a_summary_and_an_error(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.pdf").write_bytes(pdf(column("The harbour closed for a week."), None))
    assert summarize_file(tmp_path / "in", tmp_path / "out.jsonl", workers=1).errors == 1
    (row,) = objects(tmp_path / "out.jsonl")
    assert row["summary"] == "The harbour closed for a week."
    assert "skipped page 2" in row["summary_error"]


def test_a_column_of_queries(run):
    content = f"Text ,ask\n{TEXT},who paid?\n{TEXT},\n{TEXT},schools\n"
    rows = objects(run(content, "in.csv", "out.jsonl", query_column="ask"))
    assert [row["summary"].split()[1] for row in rows] == ["mayor", "river", "reopen"]


def test_added_names_avoid_the_input(run):
    (row,) = objects(run(json.dumps({"text": TEXT, "summary": "mine"}), "in.jsonl", "out.jsonl"))
    assert (row["summary"], row["summary_2"]) == ("mine", FIRST)


def test_a_key_that_collides_far_down_is_not_replaced(run):
    lines = [json.dumps({"text": TEXT * 9})] * 500 + [json.dumps({"text": TEXT, "summary": "mine"})]
    last = objects(run("\n".join(lines), "in.jsonl", "out.jsonl"))[-1]
    assert last["summary"] == "mine"
    assert "--into" in last["summary_error"]


@pytest.mark.parametrize(
    ("content", "name", "out", "options", "message"),
    [
        ("id,body\n1,x", "in.csv", "out.csv", {}, "no column 'text'; the columns are 'id', 'body'"),
        ('{"body": "x"}', "in.jsonl", "out.csv", {}, "the columns are 'body'"),
        ("text,text\nx,y", "in.csv", "out.csv", {}, "2 columns are called 'text'"),
        ("text,gist\nx,y", "in.csv", "out.csv", {"into": "gist"}, "already has a column 'gist'"),
        ('[\n{"text": "x"}\n]', "in.json", "out.jsonl", {}, "not JSON Lines"),
        ("text\nx", "in.parquet", "out.csv", {}, "as Parquet"),
        ("text\nx", "in.csv", "out.xlsx", {}, "must end in one of"),
        ("text\nx", "in.csv", "in.csv", {"overwrite": True}, "is the input"),
    ],
)
def test_refusals_name_the_cause_and_leave_nothing(
    run, tmp_path, content, name, out, options, message
):
    with pytest.raises(InputError, match=message):
        run(content, name, out, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


def test_the_command_counts_errors_and_overwrites_only_when_asked(tmp_path, capsys):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f"id,body\n1,{TEXT}\n2,\n")
    out.write_text("precious")
    command = ["batch", str(source), str(out), "--column", "body", "--sentences", "1"]
    assert main(command) == main([*command, "--resume"]) == 1
    assert out.read_text() == "precious"
    assert main([*command, "--overwrite"]) == 0
    assert "2 rows (1 error)" in capsys.readouterr().err.splitlines()[-1]
    assert len(cells(out)) == 3
