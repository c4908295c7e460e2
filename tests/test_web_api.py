import json
import re
import sys
import tempfile
from dataclasses import fields

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from made_files import column, pdf
from serving import ARTICLE, book

from anygist import Document, Summarizer, read, summarize
from anygist.methods import METHODS, LexRank, Preprocessing
from anygist.web.app import create_app
from anygist.web.bodies import Body, parse_form
from anygist.web.jobs import Jobs
from anygist.web.runner import Limits
from anygist.web.schemas import DocumentData, Options

MARKDOWN = f"# Die Talsperre 😀\n\n{ARTICLE}\n\n- A **bold** point is made here.\n".encode()
FORM_TYPE = "multipart/form-data; boundary=cut"
PART = b'--cut\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'

_UNCLOSED = "nested" if sys.version_info < (3, 14) else "the body is"  # 3.14 may read to the end


@pytest.fixture(scope="module")
def client():
    app = create_app(Jobs(), Limits(), ["gist.example"])
    with TestClient(app, base_url="http://127.0.0.1:8000") as client:
        yield client


def post(client, route="summarize", **body):
    return client.post(f"/api/{route}", content=json.dumps(body))


def refusal(response):
    assert 400 <= response.status_code < 500, response.text
    return response.json()["detail"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"words": 20},
        {"chars": 40},
        {"ratio": 1},
        {"words": 20, "fit": "reach", "search": "exact"},
        {"sentences": 1, "query": "who paid?"},
        *({"method": name, "sentences": 2} for name in METHODS),
    ],
)
def test_answers_as_the_library_does(client, options):
    assert post(client, text=ARTICLE, **options).json() == summarize(ARTICLE, **options).to_dict()


@pytest.mark.parametrize("words", [20.0, "20"])
def test_a_whole_number_in_another_form(client, words):
    assert post(client, text=ARTICLE, words=words).json() == summarize(ARTICLE, words=20).to_dict()


def test_several_texts_and_a_book(client):
    texts = [ARTICLE, book(6000)]
    assert post(client, texts=texts).json() == Summarizer().together(texts).to_dict()


def test_counts_words_on_request(client):
    answer = post(
        client, text="One two three. Four five.", method="lead", words=3, count_words=True
    ).json()
    assert (answer["words"], answer["source_words"]) == (3, 5)


def test_method_parameters(client):
    parameters = {"threshold": 0.05, "stop_words": ["the", "dam"], "merge": None}
    method = LexRank(threshold=0.05, preprocessing=Preprocessing(stop_words=("the", "dam")))
    answer = post(client, text=ARTICLE, method="lexrank", parameters=parameters).json()
    assert answer == summarize(ARTICLE, method=method).to_dict()
    assert answer != post(client, text=ARTICLE, method="lexrank").json()


def test_listed_defaults_can_be_sent_back(client):
    for method in client.get("/api/methods").json()["methods"]:
        body = {"text": ARTICLE, "method": method["name"]}
        answer = post(client, **body, parameters=method["parameters"])
        assert answer.json() == post(client, **body).json(), method


def test_tokens_use_the_servers_tokenizer():
    with TestClient(create_app(Jobs(len), Limits()), base_url="http://localhost") as client:
        answer = post(client, text=ARTICLE, tokens=70).json()
    assert answer == summarize(ARTICLE, tokens=70, tokenizer=len).to_dict()


def test_an_upload_names_its_scanned_pages(client):
    files = {"files": ("a.pdf", pdf(column("The harbour closed for a week."), None))}
    (document,) = client.post("/api/upload", files=files).json()["documents"]
    assert "a.pdf: skipped page 2" in document["skipped"]
    assert post(client, documents=[document]).json()["text"] == "The harbour closed for a week."


def test_upload_and_read_keep_a_files_layout(client):
    files = [
        ("files", ("größe <b>.md", MARKDOWN)),
        ("files", ("b.txt", "Déjà vu.".encode("utf-16"))),
    ]
    documents = [read(content, name=name) for _, (name, content) in files]
    expected = Summarizer(words=30).together(documents).to_dict()
    uploaded = client.post("/api/upload", files=files, data={"words": "30", "ratio": ""}).json()
    listed = client.post("/api/read", files=files).json()
    assert uploaded == expected | listed
    assert [DocumentData(**one).document() for one in listed["documents"]] == documents
    assert post(client, **listed, words=30).json() == expected


def test_requests_keep_up_with_the_library():
    assert DocumentData.model_fields.keys() - {"skipped"} == {one.name for one in fields(Document)}
    options = {field.name for field in fields(Summarizer) if field.init}
    assert options - Options.model_fields.keys() == {"tokenizer", "model"}


def test_explain(client):
    sentences = post(client, "explain", text=ARTICLE, sentences=1, query="county").json()[
        "sentences"
    ]
    assert [one["rank"] for one in sentences] == [None, None, None, 0, None, None]
    assert sentences[3]["terms"][0][0] == "county"


def test_keyphrases_point_into_their_own_text(client):
    texts = [ARTICLE, "😀 We met Maria Okafor. Later Maria Okafor spoke of Lake Chad."]
    found = post(client, "keyphrases", texts=texts, count=20).json()["keyphrases"]
    assert {one["source"] for one in found} == {0, 1}
    assert all(texts[one["source"]][one["start"] : one["end"]] == one["text"] for one in found)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "not JSON"),
        ('{"text": "a"', "not JSON"),
        (b'{"text": "\xe9"}', "not JSON"),
        ("[]", "JSON object"),
        ("{}", "one of text"),
        ('{"text": "a", "texts": ["b"]}', "one of text"),
        ('{"text": 5}', "text: "),
        ('{"text": "a", "wrods": 5}', "wrods: there is no such option"),
        ('{"text": "a", "words": 0}', "positive"),
        ('{"text": "a", "words": true}', "words: "),
        ('{"text": "a", "words": 1' + "0" * 400 + "}", "words: "),
        ('{"text": "a", "ratio": NaN}', "ratio"),
        ('{"text": "a", "words": 5, "chars": 5}', "one budget"),
        ('{"text": "a", "tokens": 5}', "--tokenizer"),
        ('{"text": "a", "method": "\\ud800"}', "unknown method"),
        ('{"text": "a", "method": "lexrank", "parameters": {"threshold": [[1]]}}', "threshold"),
        ('{"documents": [{"text": "a", "bold": [[0, 2]]}]}', "within the text"),
        (json.dumps({"documents": [{"text": "a", "bold": [[0, 1]] * 99}]}), "overlap"),
        pytest.param('{"text": ' + "[" * 30_000, _UNCLOSED, id="nested"),
        pytest.param('{"text": ' + "[" * 300_000, "nested", id="nested and long"),
    ],
)
def test_bad_json_names_the_cause(client, body, cause):
    assert cause in refusal(client.post("/api/summarize", content=body))


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        (b"Some text.", "text/plain", "multipart/form-data"),
        (PART + b"Some text.\r\n--cut--\r\n", "multipart/form-data", "boundary"),
        (PART + b"Some te", FORM_TYPE, "ends before"),
        (b"--cut\r\nno header\r\n\r\n", FORM_TYPE, "cannot be read"),
        (b"--cut--\r\n", FORM_TYPE, "no file"),
        (PART + b"\x89PNG\r\n\x1a\n" + bytes(99) + b"\r\n--cut--\r\n", FORM_TYPE, "a.txt"),
    ],
)
def test_bad_uploads_name_the_cause(client, body, kind, cause):
    assert cause in refusal(
        client.post("/api/upload", content=body, headers={"Content-Type": kind})
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it(client, encoding):
    response = client.post("/api/summarize", content='{"text": "Déjà vu."}'.encode(encoding))
    assert response.json()["text"] == "Déjà vu."


@given(st.text(st.sampled_from("ab .\n\0😀\ud800אก中<"), max_size=60))
def test_any_text_comes_back_verbatim(client, text):
    assert post(client, text=text).json() == summarize(text).to_dict()


_WORDS = st.sampled_from(["", "a", "\udc00", "text", "bold", "prefix", "stop_words", "reach"])
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=2),
    max_leaves=4,
)


@given(
    st.sampled_from(["summarize", "explain", "keyphrases"]),
    st.sampled_from([*Options.model_fields, "text", "texts", "documents", "count", "\ud800"]),
    _JSON,
)
def test_no_value_is_a_server_error(client, route, key, value):
    body = {key: value} if key in ("text", "texts", "documents") else {"text": ARTICLE, key: value}
    assert post(client, route, **body).status_code in (200, 422)


def test_no_request_can_name_a_file(client, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("dam dam")
    for key in ("model", "tokenizer", "path", "url"):
        assert "no such option" in refusal(post(client, text=ARTICLE, **{key: str(path)}))
    for method in METHODS:
        for key in ("model", "stop_file", "lemma_file"):
            response = post(client, text=ARTICLE, method=method, parameters={key: str(path)})
            assert "cannot set" in refusal(response)
    assert post(client, text=str(path), ratio=1).json()["text"] == str(path)
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_a_large_upload_is_not_spooled(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    content = b"word " * 1_000_000
    form = parse_form(Body(PART + content + b"\r\n--cut--\r\n", FORM_TYPE))
    assert form.files == [("a.txt", content)]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "192.0.2.7:8000"}, 200),
        ({"Host": "Gist.example", "Origin": "https://gist.example"}, 200),
        ({"Host": "other.example:8000", "Origin": "http://other.example:8000"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_only_its_own_pages_and_plain_clients_get_in(client, headers, status):
    assert client.post("/api/summarize", json={"text": "A."}, headers=headers).status_code == status


def test_another_site_may_link_to_the_page_but_not_embed_it(client):
    foreign = {"Sec-Fetch-Site": "cross-site"}
    page = client.get("/", headers=foreign | {"Sec-Fetch-Dest": "document"})
    assert page.status_code == 200
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert client.get("/", headers=foreign | {"Sec-Fetch-Dest": "iframe"}).status_code == 403


def test_openapi_describes_what_is_sent_and_answered(client):
    described = client.get("/openapi.json")
    schemas = described.json()["components"]["schemas"]
    assert set(re.findall(r'schemas/([^"]+)', described.text)) <= schemas.keys()
    for route, key, name in [
        ("summarize", "sentences", "Sentence"),
        ("explain", "sentences", "Explanation"),
        ("keyphrases", "keyphrases", "Keyphrase"),
    ]:
        first = post(client, route, text=ARTICLE).json()[key][0]
        assert first.keys() == schemas[name]["properties"].keys()
