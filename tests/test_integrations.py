"""The adapters, each against its real framework."""

import asyncio
import copy
import inspect
import pickle
import socket
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import InputError, Summarizer, summarize
from anygist.integrations.options import Options
from anygist.methods import Lead

PASSAGES = [
    "Bees live in hives. A hive has one queen. Workers gather nectar all summer.",
    "The town lies on a river.\n\nIts bridge opened in 1932. The county paid for the bridge.",
    "",
    "大桥于去年重建。市议会支付了费用。春天河水上涨。",
    "Tolls on the bridge ended in 1960. Ferries had stopped long before.",
]
QUESTION = "Who paid for the bridge?"
ANSWER = "The county paid for the bridge."
TEXT = "\n\n".join(PASSAGES)


@pytest.fixture(autouse=True, scope="module")
def offline():
    def refuse(*arguments, **options):
        pytest.fail("an adapter's test tried to use the network")

    def connect(own, address, connect=socket.socket.connect):
        # From Python 3.14, multiprocessing starts its workers through a local socket.
        return connect(own, address) if own.family == socket.AF_UNIX else refuse()

    with pytest.MonkeyPatch.context() as patch:
        for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING"):
            patch.setenv(f"{name}_V2", "false")
            patch.delenv(name, raising=False)
        patch.delenv("TIKTOKEN_CACHE_DIR", raising=False)  # so that LlamaIndex uses its own copy
        patch.setattr(socket.socket, "connect", connect)
        patch.setattr(socket, "getaddrinfo", refuse)
        yield


def adapter(extra, library, name):
    pytest.importorskip(library)
    return getattr(__import__(f"anygist.integrations.{extra}", fromlist=[name]), name)


def test_the_adapters_take_the_summarizers_options():
    defaults = {name: p.default for name, p in inspect.signature(Summarizer).parameters.items()}
    del defaults["fit"]
    assert {field.name: field.default for field in fields(Options)} == defaults


@pytest.mark.parametrize(
    ("extra", "library"),
    [
        ("langchain", "langchain_core"),
        ("llamaindex", "llama_index"),
        ("spacy", "spacy"),
        ("sklearn", "sklearn"),
    ],
)
def test_a_missing_framework_names_its_extra(extra, library):
    code = f"import sys; sys.modules[{library!r}] = None; import anygist.integrations.{extra}"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"[{extra}]" in result.stderr.splitlines()[-1]


class LangChain:
    def __init__(self):
        self.make = adapter("langchain", "langchain_core", "AnygistCompressor")

    def wrap(self, texts):
        from langchain_core.documents import Document

        return [Document(t, id=str(n), metadata={"page": n}) for n, t in enumerate(texts)]

    def run(self, compressor, documents, query):
        kept = compressor.compress_documents(documents, query)
        return [(int(d.id), d.page_content, d.metadata) for d in kept]


class LlamaIndex:
    def __init__(self):
        self.make = adapter("llamaindex", "llama_index.core", "AnygistPostprocessor")

    def wrap(self, texts):
        from llama_index.core.schema import NodeWithScore, TextNode

        nodes = [TextNode(text=t, id_=str(n), metadata={"page": n}) for n, t in enumerate(texts)]
        return [NodeWithScore(node=node, score=1 / (n + 1)) for n, node in enumerate(nodes)]

    def run(self, postprocessor, nodes, query):
        kept = postprocessor.postprocess_nodes(nodes, query_str=query)
        return [(int(hit.node_id), hit.text, hit.metadata) for hit in kept]


@pytest.fixture(scope="module")
def langchain():
    return LangChain()


@pytest.fixture(scope="module")
def llamaindex():
    return LlamaIndex()


@pytest.fixture(scope="module", params=["langchain", "llamaindex"])
def framework(request):
    return request.getfixturevalue(request.param)


class TestPassages:
    def test_only_the_answer_is_kept_with_its_place(self, framework):
        cutter = framework.make(sentences=1)
        ((number, text, metadata),) = framework.run(cutter, framework.wrap(PASSAGES), QUESTION)
        assert (number, text, metadata["page"]) == (1, ANSWER, 1)
        (sentence,) = metadata["anygist"]["sentences"]
        assert (sentence["start"], sentence["rank"]) == (PASSAGES[1].index(ANSWER), 0)
        assert metadata["anygist"]["query_matched"] is True

    @given(
        texts=st.lists(st.sampled_from(PASSAGES) | st.text("ab 河。.\n", max_size=40), max_size=6),
        query=st.sampled_from([QUESTION, "费用", "zzzz", ""]),
        most=st.integers(1, 200),
    )
    def test_passages_share_one_budget(self, framework, texts, query, most):
        given = framework.wrap(texts)
        before = copy.deepcopy(given)
        kept = framework.run(framework.make(chars=most), given, query)
        assert given == before
        joined = "\n".join(text for _, text, _ in kept)
        assert joined == Summarizer(chars=most).together(texts, query=query).text
        assert len(joined) <= most
        for number, text, metadata in kept:
            assert metadata["page"] == number
            for sentence in metadata["anygist"]["sentences"]:
                assert texts[number][sentence["start"] : sentence["end"]] == sentence["text"]
                assert sentence["text"] in text

    def test_an_unmatched_query_is_flagged(self, framework):
        kept = framework.run(framework.make(words=20), framework.wrap(PASSAGES), "zzzz")
        assert {metadata["anygist"]["query_matched"] for _, _, metadata in kept} == {False}

    def test_options_can_be_changed_copied_and_pickled(self, framework):
        cutter = framework.make(method=Lead(), tokens=30, tokenizer=str.split)
        cutter.tokens = 6
        for same in (cutter, pickle.loads(pickle.dumps(cutter))):
            assert [k[1] for k in framework.run(same, framework.wrap(PASSAGES), QUESTION)] == [
                ANSWER
            ]
        longer = cutter.model_copy(update={"tokens": 30})
        assert len(framework.run(longer, framework.wrap(PASSAGES), QUESTION)) > 1

    @pytest.mark.parametrize(
        ("options", "message"),
        [({"max_tokens": 9}, "max_tokens"), ({"words": 9, "chars": 9}, "give one budget")],
    )
    def test_bad_options_are_refused_at_once(self, framework, options, message):
        with pytest.raises(ValueError, match=message):
            framework.make(**options)


class TestLangChain:
    def test_in_an_async_chain(self, langchain):
        from langchain_core.documents import BaseDocumentCompressor
        from langchain_core.embeddings import DeterministicFakeEmbedding
        from langchain_core.runnables import RunnableLambda
        from langchain_core.tools import create_retriever_tool
        from langchain_core.vectorstores import InMemoryVectorStore

        documents = langchain.wrap(PASSAGES)
        store = InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=8))
        compressor = langchain.make(words=6)
        assert isinstance(compressor, BaseDocumentCompressor)

        async def retrieve(query):
            return await compressor.acompress_documents(store.similarity_search(query, 5), query)

        tool = create_retriever_tool(RunnableLambda(retrieve), "search", "Finds passages.")
        assert asyncio.run(tool.ainvoke({"query": QUESTION})) == ANSWER


class TestLlamaIndex:
    def test_a_query_engine_shows_the_llm_no_offsets(self, llamaindex):
        from llama_index.core import Document, MockEmbedding, VectorStoreIndex
        from llama_index.core.llms import MockLLM

        document = Document(text=TEXT, id_="guide", metadata={"title": "Town guide"})
        index = VectorStoreIndex.from_documents([document], embed_model=MockEmbedding(8))
        engine = index.as_query_engine(MockLLM(), node_postprocessors=[llamaindex.make(tokens=8)])
        response = engine.query(QUESTION)
        prompt = str(response)  # which the mock repeats
        assert f"title: Town guide\n\n{ANSWER}\n---" in prompt
        assert "anygist" not in prompt
        (hit,) = response.source_nodes
        (sentence,) = hit.metadata["anygist"]["sentences"]
        assert TEXT[hit.node.start_char_idx :][sentence["start"] : sentence["end"]] == ANSWER
        assert hit.node.ref_doc_id == "guide"

    def test_scores_survive_and_embeddings_see_no_offsets(self, llamaindex):
        nodes = llamaindex.wrap(PASSAGES)
        postprocessor = llamaindex.make(sentences=1)
        (hit,) = asyncio.run(postprocessor.apostprocess_nodes(nodes, query_str=QUESTION))
        assert hit.score == 0.5
        assert hit.get_content("embed") == f"page: 1\n\n{ANSWER}"

    def test_documents_are_cut_and_pictures_pass(self, llamaindex):
        from llama_index.core.schema import Document, ImageNode, NodeWithScore

        picture = NodeWithScore(node=ImageNode(image="aGk=", text="A photograph."))
        document = NodeWithScore(node=Document(text=TEXT))
        kept = llamaindex.make(sentences=1, query=QUESTION).postprocess_nodes([picture, document])
        assert [hit.get_content() for hit in kept] == ["A photograph.", ANSWER]
        assert document.get_content() == TEXT

    def test_settings_survive_json(self, llamaindex):
        saved = llamaindex.make(method="lead", tokens=12).to_json()
        loaded = llamaindex.make.from_json(saved)
        assert (loaded.method, loaded.tokens) == ("lead", 12)


class TestSpacy:
    @pytest.fixture(scope="class")
    @classmethod
    def spacy(cls):
        return pytest.importorskip("spacy")

    @pytest.fixture
    def nlp(self, spacy):
        nlp = spacy.blank("xx")
        nlp.add_pipe("anygist", config={"words": 15, "query": QUESTION})
        return nlp

    @pytest.fixture
    def expected(self):
        return summarize(TEXT, words=15, query=QUESTION)

    def test_a_doc_has_the_summary_and_its_spans(self, nlp, expected):
        doc = nlp(TEXT)
        assert doc._.anygist == expected
        assert [span.text for span in doc.spans["anygist"]] == [s.text for s in expected.sentences]
        assert nlp("")._.anygist.text == ""
        assert nlp.make_doc(TEXT)._.anygist is None

    def test_offsets_stay_exact_inside_a_token(self, nlp):
        doc = nlp(PASSAGES[3], component_cfg={"anygist": {"query": "费用"}})
        assert doc[0].text.startswith("大桥于去年重建。市议会")
        assert doc._.anygist == summarize(PASSAGES[3], words=15, query="费用")

    @pytest.mark.parametrize("processes", [1, 2])
    def test_pipe(self, nlp, processes):
        docs = nlp.pipe(PASSAGES, n_process=processes, batch_size=2)
        assert [doc._.anygist for doc in docs] == [nlp(text)._.anygist for text in PASSAGES]

    def test_a_saved_pipeline_loads_with_no_import(self, nlp, expected, tmp_path):
        nlp.to_disk(tmp_path)
        code = (
            "import spacy, sys; print(ascii(spacy.load(sys.argv[1])(sys.argv[2])._.anygist.text))"
        )
        printed = subprocess.check_output([sys.executable, "-c", code, tmp_path, TEXT], text=True)
        assert printed.strip() == ascii(expected.text)

    def test_a_saved_doc_keeps_its_summary(self, nlp, expected):
        from spacy.tokens import Doc, DocBin

        doc = nlp(TEXT)
        (binned,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
        pickled = pickle.loads(pickle.dumps(doc))
        for loaded in (Doc(nlp.vocab).from_bytes(doc.to_bytes()), binned, pickled):
            assert loaded._.anygist == expected
            assert len(loaded.spans["anygist"]) == len(expected.sentences)

    def test_a_later_format_is_refused(self, nlp):
        doc = nlp(TEXT)
        doc.spans["anygist"].attrs["format"] = 2
        with pytest.raises(InputError, match="version"):
            doc._.get("anygist")

    def test_a_second_component_counts_spacys_tokens(self, nlp, expected):
        nlp.add_pipe("anygist", name="teaser", config={"tokens": 7, "query": QUESTION})
        doc = pickle.loads(pickle.dumps(nlp))(TEXT)
        assert (doc._.teaser.text, doc._.anygist) == (ANSWER, expected)

    @pytest.mark.parametrize("config", [{"words": -1}, {"wrods": 5}])
    def test_bad_options_are_refused_at_once(self, spacy, config):
        with pytest.raises((ValueError, TypeError), match=next(iter(config))):
            spacy.blank("xx").add_pipe("anygist", config=config)


class TestSklearn:
    @pytest.fixture
    def make(self):
        return adapter("sklearn", "sklearn", "AnygistTransformer")

    @pytest.fixture
    def pandas(self):
        return pytest.importorskip("pandas")

    @pytest.fixture
    def expected(self):
        return [summarize(text, words=8).text for text in PASSAGES]

    @pytest.mark.parametrize("container", [list, tuple, np.array])
    def test_a_column_gives_a_column(self, make, expected, container):
        assert make(words=8).transform(container(PASSAGES)).tolist() == expected

    def test_summaries_have_offsets_with_any_number_of_jobs(self, make):
        summaries = make(words=8, n_jobs=2).summaries(PASSAGES)
        assert list(summaries) == [summarize(text, words=8) for text in PASSAGES]

    def test_clone_parameters_and_pickle(self, make, expected):
        from sklearn.base import clone

        transformer = clone(make(words=3)).fit(PASSAGES).set_params(words=8)
        assert transformer.get_params()["words"] == 8
        assert repr(transformer) == "AnygistTransformer(words=8)"
        assert pickle.loads(pickle.dumps(transformer)).transform(PASSAGES).tolist() == expected

    def test_a_grid_search_finds_the_length_that_holds_the_label(self, make, pandas):
        from sklearn import config_context
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import GridSearchCV
        from sklearn.pipeline import make_pipeline

        labels = ["superb", "awful"] * 4
        reviews = pandas.Series([f"We saw the film. It was {label}." for label in labels])
        pipeline = make_pipeline(make(method=Lead()), TfidfVectorizer(), LogisticRegression())
        search = GridSearchCV(pipeline, {"anygisttransformer__sentences": [1, 2]}, cv=2)
        with config_context(transform_output="pandas"):
            search.fit(reviews, labels)
        assert (search.best_params_, search.best_score_) == (
            {"anygisttransformer__sentences": 2},
            1,
        )
        assert "superb" in search.best_estimator_[:-1].get_feature_names_out()

    @pytest.mark.parametrize("dtype", [object, "string", "category"])
    def test_a_series_keeps_its_index_and_missing_texts_are_empty(
        self, make, pandas, expected, dtype
    ):
        series = pandas.Series([*PASSAGES, None], index=[9, 7, 7, 5, 3, 1], dtype=dtype)
        before = series.copy()
        result = make(words=8).fit_transform(series)
        assert result.tolist() == [*expected, ""]
        assert result.index.equals(series.index)
        assert series.equals(before)

    def test_a_table_gives_a_table(self, make, pandas, expected):
        from sklearn.compose import make_column_transformer

        table = pandas.DataFrame({"body": PASSAGES, "reply": PASSAGES[::-1], "stars": range(5)})
        columns = make_column_transformer((make(words=8), ["body", "reply"]))
        assert columns.fit_transform(table).T.tolist() == [expected, expected[::-1]]
        assert columns.get_feature_names_out()[1] == "anygisttransformer__reply"
        assert make(words=8).transform(table[["body"]])["body"].tolist() == expected

    @pytest.mark.parametrize(
        ("options", "texts", "message"),
        [({}, TEXT, "column or table"), ({}, [1.5], "not float"), ({"words": 0}, [], "positive")],
    )
    def test_bad_input_is_refused_by_name(self, make, options, texts, message):
        with pytest.raises(InputError, match=message):
            make(**options).fit_transform(texts)
