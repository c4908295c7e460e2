import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import InputError
from anygist.readers.csv_syntax import Syntax
from anygist.readers.spreadsheet import inert_cell, open_csv

TABLE = [
    ["id", "text", "price"],
    ["007", 'A população não viu a "eleição"; está lá,\r\nem São João.', "1,10"],
    ["008", "As informações são públicas e estão à disposição.", "2,50"],
]


def saved(rows, **dialect):
    file = io.StringIO(newline="")
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def opened(tmp_path, text, encoding="utf-8", **options):
    path = tmp_path / "table.csv"
    path.write_bytes(text.encode(encoding))
    table = open_csv(path, **options)
    return [table.header, *table.rows()]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_reads_what_spreadsheets_save(tmp_path, delimiter, encoding):
    assert opened(tmp_path, saved(TABLE, delimiter=delimiter), encoding) == TABLE


@pytest.mark.parametrize("top", ["sep=;\n", "Report, May;;\n", "\n\n", "By:;me;today\n;;\n"])
def test_finds_the_header_below_a_title(tmp_path, top):
    assert opened(tmp_path, top + saved(TABLE, delimiter=";"), naming=["Text"]) == TABLE


def test_a_value_is_not_taken_for_the_header(tmp_path):
    assert opened(tmp_path, "id,kind\n1,news\n", naming=["news"])[0] == ["id", "kind"]


def test_commas_are_text_in_a_single_column(tmp_path):
    assert opened(tmp_path, 'text\nYes, no.\n"A\nB"\n') == [["text"], ["Yes, no."], ["A\nB"]]


def test_a_stray_quote_swallows_no_row(tmp_path):
    rows = opened(tmp_path, 'id,text\n1,"open\n2,"shut"\n3,"Hi," he said\n4,"to the end\n5,last')
    assert [row[0] for row in rows] == ["id", "1", "2", "3", "4", "5"]


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="is empty"):
        opened(tmp_path, "\n")


@given(st.lists(st.lists(st.text('a ,;"\r\n'), min_size=2, max_size=4)))
def test_reads_back_what_the_csv_module_writes(rows):
    assert [record.cells for record in Syntax(",").records(saved(rows))] == rows


@given(st.text('a ,"\r\n', max_size=60), st.integers(1, 20))
def test_blocks_end_where_records_do(text, size):
    syntax, file = Syntax(","), io.StringIO(text, newline="")
    blocks = iter(lambda: syntax.block(file, size), "")
    assert [row for block in blocks for row in syntax.records(block)] == list(syntax.records(text))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "  =1", "＝1"])
def test_formulas_become_text(text):
    assert inert_cell(text) == "'" + text


def test_other_text_is_left_alone():
    assert inert_cell("1 + 1 = 2") == "1 + 1 = 2"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_lie_far_down(tmp_path, encoding):
    rows = [TABLE[0], *[["1", "plain " * 500, "2"]] * 800, *TABLE[1:]]
    assert opened(tmp_path, saved(rows), encoding) == rows


def test_a_damaged_row_does_not_garble_the_others(tmp_path):
    (tmp_path / "table.csv").write_bytes(saved(TABLE).encode() + b"009,caf\xe9,1")
    assert list(open_csv(tmp_path / "table.csv").rows()) == [*TABLE[1:], ["009", "caf\\xe9", "1"]]
