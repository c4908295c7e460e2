"""`anygist train CORPUS... --out MODEL`"""

from argparse import ArgumentParser
from pathlib import Path

from anygist.cli.console import printable
from anygist.errors import InputError
from anygist.evaluation import read_corpus
from anygist.training import train


def main(arguments: list[str]) -> int:
    parser = ArgumentParser(
        prog="anygist train",
        description="Fit the default method to your own texts and summaries, for use with --model.",
    )
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPUS", help="as 'anygist evaluate' takes them")
    add("--out", type=Path, required=True, metavar="MODEL", help="the file to write")
    add("--overwrite", action="store_true", help="replace MODEL if it exists")
    add("--texts", metavar="NAME", help="the column or subfolder that holds the texts")
    add("--references", metavar="NAME", help="the one that holds the summaries")
    options = parser.parse_intermixed_args(arguments)
    if options.out.exists() and not options.overwrite:
        raise InputError(f"{options.out} exists; add --overwrite to replace it")
    if options.out.is_dir() or not options.out.parent.is_dir():
        raise InputError(f"cannot write {options.out}: give a file in a folder that exists")
    where = {"texts": options.texts, "references": options.references}
    training = train(read_corpus(path, **where) for path in options.corpora)
    training.model.save(options.out)
    print(training.held_out)
    trained = training.held_out.comparisons[0].results["trained"].metrics
    gains = ", ".join(
        f"{name.upper()} {100 * one.difference:+.1f}" for name, one in trained.items()
    )
    print(f"\nHeld-out gain over the shipped weights: {gains}.")
    if training.improved:
        print(printable(f"Wrote {options.out}, fitted on {training.examples} texts."))
    else:
        print(printable(f"Training did not help, so {options.out} holds the shipped weights."))
    return 0
