"""`anygist evaluate CORPUS...`"""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

from anygist.cli.console import printable
from anygist.errors import InputError
from anygist.evaluation import Length, Rouge, Score, evaluate, read_corpus
from anygist.evaluation.bench import METRICS
from anygist.methods import METHODS
from anygist.summarizer import Summarizer


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    try:
        plan = _plan(options)
        _check_report(options)
    except InputError as error:
        parser.error(printable(str(error)))
    where = {"texts": options.texts, "references": options.references}
    corpora = [read_corpus(path, **where) for path in options.corpora]
    evaluation = evaluate(corpora, **plan, progress=sys.stderr.isatty())
    if options.format == "json":
        print(json.dumps(evaluation.to_dict(), indent=2))
    else:
        text = evaluation.to_csv() if options.format == "csv" else str(evaluation)
        print(printable(text).rstrip("\n"))
    if options.report:
        options.report.write_text(evaluation.to_html(), encoding="utf-8", errors="replace")
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="anygist evaluate",
        description="Compare methods by ROUGE at equal length, beside lead, random and an oracle.",
    )
    add = parser.add_argument
    add(
        "corpora",
        nargs="+",
        metavar="CORPUS",
        help="a JSON Lines, CSV or Parquet file, or a folder",
    )
    add("--texts", metavar="NAME", help="the column or subfolder of the texts")
    add("--references", metavar="NAME", help="that of the references; for DUC, the task")
    add("--format", choices=["table", "json", "csv"], default="table")
    add("--report", type=Path, metavar="OUT.html", help="also write a page with plots")
    add("--workers", type=int, default=1, metavar="N", help="processes to use")

    add = parser.add_argument_group("systems", "Each option may be repeated.").add_argument
    _add_list(add, "--methods", str, f"among {', '.join(METHODS)}, or all; by default coverage")
    for flag, shape, meaning in (
        ("--set", "NAME=VALUE", "a parameter, for the methods that have it"),
        ("--vary", "NAME=A,B", "a run for each value; NAME+NAME=A,B gives two parameters the same"),
        ("--model", "FILE", "also run coverage with weights from 'anygist train'"),
        ("--outputs", "[NAME=]PATH", "another system's summaries: lines, a table or a folder"),
    ):
        add(flag, action="append", default=[], metavar=shape, help=meaning)

    add = parser.add_argument_group("lengths", "By default, that of the references.").add_argument
    _add_list(add, "--words", int, "numbers of words")
    _add_list(add, "--ratio", float, "shares of the words to keep, as 0.1,0.3")
    _add_list(add, "--compression", _kept, "percentages of the words to drop, as 70,90")
    _add_list(add, "--sentences", int, "numbers of sentences, so unequal lengths")
    _add_list(add, "--sentence-ratio", float, "shares of the sentences, so unequal lengths")
    add(
        "--fit",
        choices=["cut", "within", "reach"],
        default="cut",
        help="cut every summary to exactly that many words (default), or keep sentences whole",
    )

    add = parser.add_argument_group("scoring").add_argument
    _add_list(
        add, "--metrics", str, f"by default {','.join(METRICS)}; also rouge-3, rouge-su4, ..."
    )
    add("--measure", choices=Score._fields, default="f1", help="what is shown and tested")
    add("--baseline", default="lead", metavar="NAME", help="the system to test against")
    add("--stem", action="store_true", help="Porter's stemmer, for English")
    add("--combine", choices=["pool", "best"], default="pool", help="several references")
    add("--rouge-tokenizer", choices=["unicode", "perl"], default="unicode", help="perl is ASCII")
    return parser


def _add_list(add: Callable[..., Any], flag: str, kind: Callable[[str], Any], meaning: str) -> None:
    def values(text: str) -> list[Any]:
        try:
            return [kind(part.strip()) for part in text.split(",") if part.strip()]
        except ValueError:
            raise ArgumentTypeError(f"cannot read {text!r}; expected {meaning}") from None

    add(flag, type=values, action="extend", default=[], metavar="A,B", help=meaning)


def _kept(percentage: str) -> float:
    dropped = float(percentage.removesuffix("%"))
    if not 1 <= dropped < 100:
        raise ValueError(percentage)
    return (100 - dropped) / 100


def _plan(options: Namespace) -> dict[str, Any]:
    names = list(METHODS) if options.methods == ["all"] else options.methods or ["coverage"]
    methods = {name: Summarizer(name) for name in names}
    methods |= {f"coverage model={path}": Summarizer(model=path) for path in options.model}
    budgets = {
        "words": options.words,
        "ratio": options.ratio + options.compression,
        "sentences": options.sentences,
        "sentence_ratio": options.sentence_ratio,
    }
    fit = options.fit
    lengths = [Length(**{unit: n}, fit=fit) for unit, amounts in budgets.items() for n in amounts]
    scorer = Rouge(
        metrics=options.metrics or METRICS,
        combine=options.combine,
        stem=options.stem,
        tokenizer=options.rouge_tokenizer,
    )
    return {
        "methods": methods,
        "settings": _settings(options.set, options.vary),
        "lengths": lengths or [Length(fit=fit)],
        "outputs": _outputs(options.outputs),
        "scorer": scorer,
        "measure": options.measure,
        "baseline": options.baseline,
        "workers": options.workers,
    }


def _settings(fixed: list[str], varied: list[str]) -> list[dict[str, str]]:
    choices: dict[str, list[str]] = {}
    for pairs, listed in (fixed, False), (varied, True):
        for pair in pairs:
            names, equals, value = pair.partition("=")
            if not equals:
                raise InputError(f"expected NAME=VALUE, not {pair!r}")
            choices.setdefault(names, []).extend(value.split(",") if listed else [value])
    return [
        {
            name.strip(): value.strip()
            for names, value in zip(choices, values, strict=True)
            for name in names.split("+")
        }
        for values in product(*choices.values())
    ]


def _outputs(given: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for item in given:
        bare = "=" not in item or Path(item).exists()
        name, path = (Path(item).stem, item) if bare else item.split("=", 1)
        if named.setdefault(name, path) != path:
            raise InputError(f"two outputs are called {name!r}; give each as NAME=PATH")
    return named


def _check_report(options: Namespace) -> None:
    """Before the work, and so that a slip such as `--report a.jsonl b.jsonl` destroys nothing."""
    report = options.report
    if report and report.exists() and report.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--report will not overwrite {report}, which is not named .html")
    if report and not report.parent.is_dir():
        raise InputError(f"--report needs the folder {report.parent}, which does not exist")
