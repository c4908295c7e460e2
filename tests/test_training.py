import json
import pickle
import random

import numpy as np
import pytest
from scipy.optimize import check_grad

from anygist import InputError, Summarizer, summarize
from anygist.cli import main
from anygist.evaluation import Corpus, Record
from anygist.methods.coverage.model import shipped
from anygist.training import train
from anygist.training.examples import examples_of
from anygist.training.fitting import _mixture


def minutes(seed):
    """A text whose last sentence is its summary, which the shipped weights do not expect."""
    lots = random.Random(seed)
    words = ["".join(lots.choices("bdfgklmnprstaeiou", k=6)) for _ in range(90)]
    lines = [" ".join(lots.choices(words, k=10)).capitalize() + "." for _ in range(12)]
    return Record(str(seed), "", (" ".join(lines),), (lines[-1],))


def test_training_learns_a_users_habit(tmp_path, capsys):
    corpus, model = tmp_path / "minutes.jsonl", tmp_path / "minutes.model"
    rows = ({"text": one.texts[0], "references": one.references} for one in map(minutes, range(40)))
    corpus.write_text("\n".join(map(json.dumps, rows)))
    assert main(["train", str(corpus), "--out", str(model)]) == 0
    assert "gain over the shipped weights: ROUGE-1 +" in capsys.readouterr().out
    unseen = minutes(99)
    summarizer = pickle.loads(pickle.dumps(Summarizer(model=model, sentences=1)))
    assert summarizer(unseen.texts[0]).text == unseen.references[0]
    assert summarize(unseen.texts[0], sentences=1).text != unseen.references[0]
    assert main(["train", str(corpus), "--out", str(model)]) == 1
    assert "--overwrite" in capsys.readouterr().err


def test_too_few_texts_are_refused():
    with pytest.raises(InputError, match="found 3"):
        train(Corpus.of("few", map(minutes, range(3))))


def test_the_likelihood_has_the_gradient_that_it_claims():
    likelihood = _mixture(examples_of(map(minutes, range(2))), np.array([0.3, 0.7]))
    logits = np.random.default_rng(0).normal(size=24)
    assert check_grad(lambda x: likelihood(x)[0], lambda x: likelihood(x)[1], logits) < 1e-5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer anygist"),
        ({"format": "other"}, "not a model"),
        ({"biases": [1]}, "damaged"),
        ({"slope": None}, "damaged"),
    ],
)
def test_a_bad_model_file_is_named(tmp_path, change, cause):
    path = tmp_path / "model.json"
    shipped().save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=cause):
        Summarizer(model=path)
