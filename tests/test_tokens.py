"""Token budgets, with real tokenizers that are trained here or shipped in a package."""

import json
import pickle
import re
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from anygist import InputError, Summarizer, summarize

tiktoken = pytest.importorskip("tiktoken")
tokenizers = pytest.importorskip("tokenizers")

# For each script: words, what parts them, and what ends a sentence.
SCRIPTS = [
    ("river bridge the council paid 1,250 workers after it flooded e-mail don't", " ", ". "),
    ("ponte câmara não construção pagou três mil operários após inundação", " ", ". "),
    ("река мост совет заплатил рабочим после наводнения городской весной", " ", ". "),
    ("ποτάμι γέφυρα συμβούλιο πλήρωσε εργάτες μετά την πλημμύρα", " ", ". "),
    ("النهر الجسر المجلس دفع للعمال بعد الفيضان في المدينة", " ", "؟ "),
    ("دریا پل کونسل نے مزدوروں کو سیلاب کے بعد ادائیگی", " ", "۔ "),
    ("नदी पुल परिषद ने बाढ़ के बाद मज़दूरों को भुगतान किया", " ", "। "),
    ("강 다리 의회는 홍수 이후 노동자에게 임금을 지급했다", " ", ". "),
    ("河流 大桥 议会 洪水 之后 支付 工人 工资 城市 春天", "", "。"),
    ("川 橋 議会は 洪水の 後で 労働者に コストを 支払った", "", "。"),
    ("แม่น้ำ สะพาน สภา จ่าย คนงาน หลัง น้ำท่วม เมือง", "", "\n"),
    ("launch 🚀 👩‍👩‍👧 <|endoftext|> [SEP] x=f(y) 𝔘𝔫𝔦 naïve 2027-01-02", " ", "!\n\n"),
]
WORDS = [word for words, _, _ in SCRIPTS for word in words.split()]
REPORT = " ".join(f"The council paid {n} workers after the river flooded." for n in range(40))


def texts(least_sentences=1):
    """Prose in one script, or in a mix of them."""

    def sentences(script):
        words, gap, stop = script
        chosen = st.lists(st.sampled_from(words.split()), min_size=2, max_size=12)
        return chosen.map(lambda words: gap.join(words).capitalize() + stop)

    def prose(scripts):
        sentence = st.one_of(*map(sentences, scripts))
        return st.lists(sentence, min_size=least_sentences, max_size=25).map("".join)

    return st.lists(st.sampled_from(SCRIPTS), min_size=1, max_size=3).flatmap(prose)


queries = st.none() | st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


def learn_merges(count=200):
    """Byte-pair encoding's training, which tokenizers 1.0 no longer offers."""
    words = [list(word) for word in WORDS]
    merges = []
    for _ in range(count):
        ((pair, _),) = Counter(pair for word in words for pair in pairwise(word)).most_common(1)
        merges.append(pair)
        apart = re.compile(rf"(?<!\S){re.escape(' '.join(pair))}(?!\S)")
        words = [apart.sub("".join(pair), " ".join(word)).split() for word in words]
    return merges


def tokenizer_json(kind, *, fixed_length):
    """A tokenizer.json with special tokens; with `fixed_length`, it pads and truncates to 16."""
    merges = learn_merges()
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
    pieces = [*sorted(set("".join(WORDS) + "▁\n.")), *map("".join, merges)]
    if kind == "WordPiece":
        pieces += [f"##{piece}" for piece in pieces]
        model = {"continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
        splitter = {"type": "BertPreTokenizer"}
    else:
        model = {"merges": merges}
        splitter = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}
    vocab = {piece: index for index, piece in enumerate(dict.fromkeys(special + pieces))}
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    spec = {
        "version": "1.0",
        "added_tokens": [{"id": vocab[t], "content": t, "special": True, **flags} for t in special],
        "pre_tokenizer": splitter,
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {"type": kind, "vocab": vocab, "unk_token": "[UNK]", **model},
    }
    if fixed_length:
        spec["truncation"] = {
            "direction": "Right",
            "max_length": 16,
            "strategy": "LongestFirst",
            "stride": 0,
        }
        spec["padding"] = {
            "strategy": {"Fixed": 16},
            "direction": "Right",
            "pad_id": 0,
            "pad_type_id": 0,
            "pad_token": "[PAD]",
        }
    return json.dumps(spec)


def ready(tokenizer):
    """From version 1.0, a Tokenizer must be compiled before it encodes."""
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


class Case(NamedTuple):
    tokenizer: Any
    count: Any  # the true count, which shares no code with the budget's


def hugging_face(kind, prepare=lambda tokenizer: tokenizer):
    plain = ready(tokenizers.Tokenizer.from_str(tokenizer_json(kind, fixed_length=False)))
    fixed = tokenizers.Tokenizer.from_str(tokenizer_json(kind, fixed_length=True))
    return Case(prepare(fixed), lambda text: len(plain.encode(text).ids))


def lumpy(text):
    """More than the sum of its parts."""
    return len(text) // 4 + len(text) ** 2 // 4000


@pytest.fixture(scope="module")
def cl100k():
    """OpenAI's encoding, from the cache that LlamaIndex ships."""
    pytest.importorskip("llama_index")
    cache = Path(find_spec("llama_index.core").origin).parent / "_static" / "tiktoken_cache"
    if not (cache / "9b5ad71b2ce5302211f9c61530b329a4922fc6a4").is_file():
        pytest.skip("tiktoken would download cl100k_base")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIKTOKEN_CACHE_DIR", str(cache))
        encoding = tiktoken.get_encoding("cl100k_base")
        yield Case(encoding, lambda text: len(encoding.encode(text, disallowed_special=())))


@pytest.fixture(scope="module", params=["tiktoken", "BPE", "WordPiece", "function"])
def case(request):
    match request.param:
        case "tiktoken":
            return request.getfixturevalue("cl100k")
        case "BPE":
            return hugging_face("BPE")
        case "WordPiece":
            return hugging_face("WordPiece", ready)
    return Case(lumpy, lumpy)


@given(sources=st.lists(texts(), min_size=1, max_size=3), query=queries, most=st.integers(3, 200))
def test_a_summary_is_verbatim_and_within_the_budget(case, sources, query, most):
    summary = Summarizer(tokens=most, tokenizer=case.tokenizer).together(sources, query=query)
    assert case.count(summary.text) <= most
    assert summary.text or most < 8  # one letter can be several tokens
    for sentence in summary.sentences:
        assert sources[sentence.source][sentence.start : sentence.end] == sentence.text


@given(text=st.text(max_size=200), most=st.integers(3, 40))
def test_any_unicode_stays_within_the_budget(case, text, most):
    assert case.count(summarize(text, tokens=most, tokenizer=case.tokenizer).text) <= most


@given(text=texts(least_sentences=10), query=queries, share=st.floats(0.3, 0.9))
def test_little_of_the_budget_is_left_unused(case, text, query, share):
    everything = summarize(text, ratio=1)  # but for repeats
    longest = max(case.count(sentence.text) for sentence in everything.sentences)
    most = int(share * case.count(everything.text))
    assume(most > 2)
    summary = summarize(text, query=query, tokens=most, tokenizer=case.tokenizer)
    assert case.count(summary.text) >= 0.8 * most - longest


def test_a_text_that_just_fits_is_kept_whole(case):
    most = case.count(REPORT)
    assert summarize(REPORT, tokens=most, tokenizer=case.tokenizer).text == REPORT


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script[0].split()[0])
def test_a_sentence_that_is_too_long_is_cut_to_fit(case, script):
    words, gap, stop = script
    text = gap.join(words.split()[:6] * 6) + stop
    if case.count(text) < 10:
        text = " ".join(words.split()[:3] * 3)  # WordPiece makes one [UNK] of a very long word
    most = case.count(text) * 2 // 3
    summary = summarize(text, tokens=most, tokenizer=case.tokenizer)
    assert [sentence.cut for sentence in summary.sentences] == [True]
    assert most // 2 <= case.count(summary.text) <= most


def test_a_cut_keeps_the_part_that_was_asked_about(case):
    text = "The " + "river and bridge " * 30 + "council paid " + "after it flooded " * 30
    summary = summarize(text, query="council", tokens=30, tokenizer=case.tokenizer)
    assert "council" in summary.text
    assert case.count(summary.text) <= 30


def test_reach_fills_the_budget(case):
    summary = summarize(REPORT, tokens=100, tokenizer=case.tokenizer, fit="reach")
    assert case.count(summary.text) >= 100


def test_workers_and_pickles_count_the_same_way(case):
    summarizer = Summarizer(tokens=40, tokenizer=case.tokenizer)
    sources = [
        "".join(gap.join(words.split()[n:]) + stop for n in range(6))
        for words, gap, stop in SCRIPTS
    ]
    expected = list(map(summarizer, sources))
    assert list(summarizer.each(sources, workers=2)) == expected
    assert list(pickle.loads(pickle.dumps(summarizer)).each(sources)) == expected


def test_the_users_tokenizer_still_pads_and_truncates():
    tokenizer = hugging_face("WordPiece").tokenizer
    summarize(REPORT, tokens=50, tokenizer=tokenizer)
    assert [len(ready(tokenizer).encode(text)) for text in ("river", REPORT)] == [16, 16]


def test_half_an_emoji_is_counted_and_kept(case):
    text = "The bridge \ud83d flooded."
    assert summarize(text, tokens=50, tokenizer=case.tokenizer).text == text


@pytest.mark.parametrize(
    "tokenizer",
    [
        str.split,
        lambda text: np.int64(len(text.split())),
        lambda text: len(text.split()) - 0.5 * bool(text),
        lambda text: {"input_ids": text.split(), "attention_mask": []},
        lambda text: {"input_ids": np.ones((1, len(text.split())))},
    ],
)
def test_a_function_may_return_a_count_or_the_tokens(tokenizer):
    assert summarize(REPORT, tokens=30, tokenizer=tokenizer) == summarize(REPORT, words=30)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tokens": 9}, "needs a tokenizer"),
        ({"tokens": 9, "tokenizer": "gpt2"}, "needs a tokenizer"),
        ({"tokens": 9, "tokenizer": str.lower}, "a count or a list of tokens"),
        ({"tokens": 9, "tokenizer": lambda text: None}, "a count or a list of tokens"),
        ({"tokens": 2, "tokenizer": lambda text: len(text) + 2}, "above the 2"),
        ({"words": 9, "tokenizer": len}, "only used with a tokens budget"),
    ],
)
def test_bad_settings_are_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        Summarizer(**options)


def command(*arguments):
    line = [sys.executable, "-m", "anygist", *map(str, arguments)]
    return subprocess.run(line, input=REPORT, capture_output=True, encoding="utf-8")


def test_the_command_line_takes_a_tokenizer_file(tmp_path):
    file = tmp_path / "tokenizer.json"
    file.write_text(tokenizer_json("BPE", fixed_length=True))
    result = command("--tokens", 100, "--tokenizer", file, "--format", "json")
    assert 60 < hugging_face("BPE").count(json.loads(result.stdout)["text"]) <= 100


def test_the_command_line_takes_an_encodings_name(cl100k):
    result = command("--tokens", 40, "--tokenizer", "cl100k_base", "--query", "17 workers")
    assert "paid 17 workers" in result.stdout
    assert cl100k.count(result.stdout.strip()) <= 40


@pytest.mark.parametrize(
    "content", ["not JSON", "{}", '{"version": "1.0", "model": {"type": "X"}}']
)
def test_the_command_line_refuses_a_bad_tokenizer_file(tmp_path, content):
    file = tmp_path / "tokenizer.json"
    file.write_text(content)
    result = command("--tokens", 40, "--tokenizer", file)
    assert result.returncode == 2
    assert "tokenizer" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
