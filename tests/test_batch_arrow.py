import json
import os
import signal

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import InputError, Summarizer
from anygist.batch import summarize_batch, summarize_dask, summarize_file
from anygist.batch.cluster import Cluster

TEXT = "The river flooded the town. The mayor paid for the repairs."
FIRST = "The river flooded the town."
LEAD = Summarizer("lead", sentences=1)


@given(st.lists(st.none() | st.text("Ab é川。.\n😀", max_size=40), max_size=12))
def test_each_row_gets_the_summary_that_it_would_get_alone(texts):
    done = summarize_batch(pa.record_batch({"text": pa.array(texts, pa.string())}))
    done.validate(full=True)
    assert done["text"].to_pylist() == texts
    for row in done.to_pylist():
        if row["text"] is None or not row["text"].strip():
            assert (row["summary"], row["summary_error"]) == (None, "the row has no text")
            continue
        alone = Summarizer()(row["text"])
        assert (row["summary"], row["summary_error"]) == (alone.text, None)
        pieces = [row["text"][start:end] for start, end in row["summary_offsets"]]
        assert pieces == [sentence.text for sentence in alone.sentences]


@pytest.mark.parametrize("kind", [pa.binary(), pa.string()])
def test_only_the_row_with_bad_bytes_fails(kind):
    texts = pa.array([TEXT.encode(), b"caf\xe9"]).view(kind)
    done = summarize_batch(pa.table({"text": texts}), LEAD)
    assert done["summary"].to_pylist() == [FIRST, None]


def test_a_wrong_column_lists_the_right_ones():
    with pytest.raises(InputError, match="the columns are 'body'"):
        summarize_batch(pa.table({"body": [TEXT]}))


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    # Even without a dashboard the scheduler answers health checks, by default on a fixed port.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": quiet}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_dask_dataframe(client, tmp_path):
    import dask.dataframe as dd
    import pandas as pd

    frame = pd.DataFrame(
        {"text": [TEXT, None, TEXT], "ask": [None, None, "who paid?"]}, index=[7, 7, 9]
    )
    lazy = summarize_dask(dd.from_pandas(frame, npartitions=2), LEAD, query_column="ask")
    lazy.to_parquet(tmp_path / "out")
    for done in lazy.compute(), pd.read_parquet(tmp_path / "out"):
        assert done.index.tolist() == [7, 7, 9]
        assert done["summary"].fillna("").tolist() == [FIRST, "", "The mayor paid for the repairs."]
        assert json.loads(done["summary_offsets"].iloc[0]) == [[0, len(FIRST)]]


def test_workers_must_see_the_files(client, tmp_path):
    with (
        Cluster(client.scheduler.address) as cluster,
        pytest.raises(InputError, match="cannot see"),
    ):
        cluster.check_workers(tmp_path / "elsewhere")


def test_a_cluster_that_loses_a_worker_gives_the_local_output(client, tmp_path):
    source, killed = tmp_path / "in.jsonl", []
    source.write_text(
        "".join(json.dumps({"text": f"Row {n}. {TEXT * 20}"}) + "\n" for n in range(5000))
    )
    workers = list(client.run(os.getpid).values())

    def kill_a_worker(tally):
        if tally.rows and not killed:
            os.kill(workers[0], signal.SIGKILL)
            killed.append(tally.rows)

    address = client.scheduler.address
    summarize_file(source, tmp_path / "dask.jsonl", LEAD, scheduler=address, report=kill_a_worker)
    summarize_file(source, tmp_path / "local.jsonl", LEAD, workers=1)
    assert 0 < killed[0] < 5000
    assert (tmp_path / "dask.jsonl").read_bytes() == (tmp_path / "local.jsonl").read_bytes()
