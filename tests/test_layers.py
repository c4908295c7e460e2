"""Imports point one way, and the heavy libraries wait until they are used."""

import re
import subprocess
import sys
from pathlib import Path

import anygist

LAYERS = [
    *("errors", "arrays", "lazy", "parallel", "text", "readers", "selection", "methods", "query"),
    *("render", "summary", "explanation", "choice", "summarizer"),
    *("evaluation", "training", "batch", "integrations", "__init__", "web", "cli", "__main__"),
]


def test_imports_point_up():
    package = Path(anygist.__file__).parent
    wrong = []
    for path in package.rglob("*.py"):
        own = LAYERS.index(path.relative_to(package).parts[0].removesuffix(".py"))
        names = re.findall(r"^\s*(?:from|import) anygist\.?(\w*)", path.read_text("utf-8"), re.M)
        wrong += [(path.name, name) for name in names if LAYERS.index(name or "__init__") > own]
    assert wrong == []


def test_a_summary_loads_no_heavy_library():
    program = "import sys, anygist; anygist.summarize('A text.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"scipy", "chardet", "lxml", "pyarrow", "nltk", "loky", "tqdm"} & set(loaded)
