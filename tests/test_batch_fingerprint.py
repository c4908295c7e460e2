import os
import subprocess
import sys
from dataclasses import dataclass

import tiktoken

from anygist.batch.fingerprint import digest
from anygist.methods.preprocessing import Preprocessing


def encoding(**merges):
    ranks = {bytes([byte]): byte for byte in range(256)}
    ranks |= {piece.encode(): rank for piece, rank in merges.items()}
    return tiktoken.Encoding("own", pat_str=r"\S+|\s", mergeable_ranks=ranks, special_tokens={})


def test_is_the_same_in_every_process():
    script = """
from anygist import Summarizer
from anygist.batch.fingerprint import digest
count = lambda text: sum(word not in {"a", "the", "of", "and"} for word in text.split())
print(digest(Summarizer(tokens=50, tokenizer=count)))"""
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(digests) == 1


def test_covers_nested_parameters_and_the_content_of_files(tmp_path):
    @dataclass(frozen=True)
    class Settings:
        model: str
        preprocessing: Preprocessing

    model = tmp_path / "model"
    model.write_text("one")
    before = digest(Settings(str(model), Preprocessing(prefix=5)))
    assert before == digest(Settings(model, Preprocessing(prefix=5)))
    assert before != digest(Settings(str(model), Preprocessing(prefix=6)))
    model.write_text("two")
    assert before != digest(Settings(str(model), Preprocessing(prefix=5)))


def test_covers_tokenizers():
    from tokenizers import Tokenizer, models

    def words(*vocabulary):
        return Tokenizer(models.WordLevel({word: n for n, word in enumerate(vocabulary)}, "a"))

    assert digest(encoding(ab=256)) == digest(encoding(ab=256)) != digest(encoding(ac=256))
    assert digest(words(*"abcdef")) == digest(words(*"abcdef")) != digest(words(*"abcdeg"))
    assert digest(lambda text: len(text) // 4) != digest(lambda text: len(text) // 3)
