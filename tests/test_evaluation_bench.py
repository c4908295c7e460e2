import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anygist import InputError, Summarizer
from anygist.cli import main
from anygist.evaluation import Corpus, Length, Record, evaluate
from anygist.evaluation.statistics import concordance, intervals, paired_p
from anygist.evaluation.systems import crossed
from anygist.methods import Coverage, LexRank, Method, Preprocessing, Scores
from anygist.methods.coverage.model import shipped

FILLER = "It was a quiet morning there. Nothing much went on for hours. People sat and had tea."


def story(number):
    news = f"Storm {number} flooded the port city overnight."
    return Record(str(number), "en", (f"{FILLER} {news} Some dogs slept.",), (news,))


CORPUS = Corpus.of("storms", map(story, range(12)))


class Digits(Method):
    def score(self, text, shares):
        sentences = map(text.sentence, range(len(text)))
        return Scores(np.array([any(map(str.isdigit, one)) for one in sentences], float))


@pytest.fixture
def corpus_file(tmp_path):
    rows = ({"id": r.id, "text": r.texts[0], "references": r.references} for r in CORPUS.records)
    (tmp_path / "storms.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return str(tmp_path / "storms.jsonl")


def test_a_method_is_compared_with_lead_random_and_an_oracle():
    (comparison,) = evaluate(CORPUS, Digits()).comparisons
    assert comparison.systems == ("Digits", "lead", "random", "oracle")
    ours, lead = (comparison.results[name] for name in ("Digits", "lead"))
    assert (ours.metrics["rouge-2"].f1, ours.metrics["rouge-2"].verdict) == (1, 1)
    assert comparison.results["oracle"].metrics["rouge-l"].f1 == 1
    assert (lead.words, lead.scored_words, lead.metrics["rouge-1"].p) == (12, 7, None)


def test_the_cut_falls_on_the_last_sentence_chosen():
    (comparison,) = evaluate(CORPUS, Digits(), lengths=Length(words=9)).comparisons
    assert comparison.samples[0] == "It was\nStorm 0 flooded the port city overnight."


def test_a_long_output_gains_nothing_by_its_length():
    outputs = {"everything": [record.texts[0] for record in CORPUS.records]}
    lengths = [Length(), Length(fit="within")]
    cut, whole = evaluate(CORPUS, [], outputs=outputs, lengths=lengths).comparisons
    assert cut.results["everything"].words == 27
    assert cut.scores("everything", "rouge-1", "recall").max() == 0
    assert whole.scores("everything", "rouge-1", "recall").min() == 1


@settings(max_examples=20)
@given(
    st.sampled_from(
        [
            FILLER,
            "今天下雨了。我们在家里喝茶。明天会晴。",
            "وہ کل گھر گیا۔ ہم نے اس کو خط لکھا۔ بارش ہوئی۔",
        ]
    ),
    st.integers(1, 11),
)
def test_every_system_is_scored_on_the_same_number_of_words(text, words):
    corpus = Corpus.of("c", [Record("1", "", (text,), (text,))])
    (comparison,) = evaluate(corpus, "lexrank", lengths=Length(words=words)).comparisons
    assert {result.scored_words for result in comparison.results.values()} == {words}


def test_settings_reach_the_methods_that_have_them():
    methods = ["textrank", LexRank(damping=0.5), Summarizer(Digits(), search="exact")]
    evaluation = evaluate(CORPUS, methods, settings=[{}, {"prefix": 3}])
    assert evaluation.comparisons[0].systems[:5] == (
        "textrank",
        "textrank prefix=3",
        "lexrank damping=0.5",
        "lexrank damping=0.5 prefix=3",
        "Digits",
    )


def test_workers_change_nothing():
    assert evaluate(CORPUS, workers=2).to_dict() == evaluate(CORPUS).to_dict()


def test_outputs_in_order_pass_over_records_that_were_left_out():
    corpus = Corpus.of("c", [Record("x", "", ("No reference.",), ()), story(1)])
    evaluation = evaluate(corpus, [], outputs={"ours": ["Wrong.", story(1).references[0]]})
    assert evaluation.comparisons[0].scores("ours", "rouge-1").tolist() == [1]
    assert "Left out for lack of a text or a reference: 1" in str(evaluation)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": [{"prefx": 3}]}, "parameter 'prefx'"),
        ({"outputs": {"ours": ["One."]}}, "1 summaries without ids"),
        ({"outputs": {"ours": {"0": "One."}}}, "no summary of 11 records"),
        ({"outputs": {"lead": []}}, "two systems are called 'lead'"),
        ({"baseline": "nobody"}, "baseline must be"),
        ({"lengths": [100]}, "Length objects"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(InputError, match=message):
        evaluate(CORPUS, **options)


def test_statistics_on_known_cases():
    ranked = np.arange(3.0)[:, None] + np.linspace(0, 1, 10)
    assert concordance(ranked) == pytest.approx((20, np.exp(-10), 1))
    assert concordance(np.ones((3, 5))) is None
    assert paired_p(ranked[:2], ranked[0]).tolist() == [1, 2 * 2 / 2**10]
    draws = np.random.default_rng(0).normal(size=(1, 400))
    assert intervals(draws)[0] == pytest.approx(draws.mean() + np.array([-0.098, 0.098]), abs=0.01)


def test_names_and_text_stay_text():
    attack = "=1+<script>alert(1)</script>"
    corpus = Corpus.of(attack, [Record(attack, "", (attack,), (attack,))])
    lengths = [Length(words=2), Length(words=4)]
    evaluation = evaluate([corpus, CORPUS], {attack: "lead"}, lengths=lengths, baseline=attack)
    page = evaluation.to_html()
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "src=", "href=", "url("))
    assert next(csv.DictReader(io.StringIO(evaluation.to_csv())))["corpus"] == f"'{attack}"


def test_the_command_crosses_methods_settings_and_lengths(corpus_file, tmp_path, capsys):
    report = tmp_path / "report.html"
    flags = "--methods lexrank --vary prefix+min_letters=3,4 --compression 50,90 --format json"
    assert main(["evaluate", corpus_file, *flags.split(), "--report", str(report)]) == 0
    half, tenth = json.loads(capsys.readouterr().out)["comparisons"]
    assert tenth["length"] == "cut to 10% of the words"
    assert {system["scored_words"] for system in half["systems"]} == {13}
    assert "lexrank prefix=4 min_letters=4" in [system["system"] for system in half["systems"]]
    assert "Gain over lead" in report.read_text(encoding="utf-8")


def test_the_command_takes_another_systems_lines(corpus_file, tmp_path, capsys):
    (tmp_path / "bart.txt").write_text("\n".join(r.references[0] for r in CORPUS.records))
    assert main(["evaluate", corpus_file, "--outputs", str(tmp_path / "bart.txt")]) == 0
    (row,) = (line for line in capsys.readouterr().out.splitlines() if "bart" in line)
    assert "100.0 (100.0–100.0) ▲" in row


def test_the_report_never_replaces_a_corpus(corpus_file, capsys):
    with pytest.raises(SystemExit):
        main(["evaluate", "--report", corpus_file, corpus_file])
    assert "will not overwrite" in capsys.readouterr().err


def test_importing_is_light():
    heavy = "{'scipy', 'nltk', 'jinja2', 'pyarrow', 'tqdm'}"
    code = f"import sys, anygist.evaluation; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_model_or_function_is_labelled_by_its_name():
    stemmed = LexRank(preprocessing=Preprocessing(stemmer=str.lower, prefix=5))
    names = list(crossed([Coverage(shipped()), stemmed], []))
    assert names[:2] == ["coverage model=Model", "lexrank stemmer=lower"]
