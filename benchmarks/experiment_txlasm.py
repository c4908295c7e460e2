"""TxLASM's Table 14 on TeMário: python benchmarks/experiment_txlasm.py [DATA]"""

from experiments import data_folder, marked, print_table

from anygist.evaluation import Length, Rouge, evaluate, read_corpus
from anygist.methods import MMR, KPCentrality, Method, Scores, SupportSets, TxLASM

METRICS = ("rouge-1", "rouge-2")


class Longest(Method):
    """Knows nothing but length, which is what recall rewards."""

    def score(self, text, shares):
        return Scores(text.word_counts.astype(float))


# Each with the figures of Table 14.
SYSTEMS = {
    "TxLASM": (TxLASM(), "57 / 22"),
    "TxLASM, equation 10 as printed": (TxLASM(ngram_shapes="printed"), ""),
    "LSA": ("lsa", "56 / 20"),
    "LexRank": ("lexrank", "55 / 20"),
    "KP-Centrality": (KPCentrality(key_phrases=10), "54 / 20"),
    "GRASSHOPPER": ("grasshopper", "54 / 19"),
    "Support Sets": (SupportSets(cardinality=2, distance="manhattan"), "52 / 19"),
    "MMR": (MMR(relevance=0.5), "43 / 15"),
    "the longest sentences": (Longest(), ""),
    "coverage": ("coverage", ""),
}


def run(corpus, lengths, tokenizer):
    return evaluate(
        corpus,
        {name: method for name, (method, _) in SYSTEMS.items()},
        lengths=lengths,
        scorer=Rouge(metrics=METRICS, tokenizer=tokenizer),
        measure="recall",
        baseline="TxLASM",
    ).comparisons


def main():
    corpus = read_corpus(data_folder(__doc__) / "test" / "temario-pt.jsonl")
    papers = Length(sentence_ratio=0.3)
    unequal, by_words, equal = run(corpus, [papers, Length(ratio=0.3), Length()], "unicode")
    (perl,) = run(corpus, papers, "perl")
    header = ["system", "paper", "30% of sentences", "its words", "with Perl's tokens"]
    rows = []
    for system in equal.systems:
        first, *others = (
            " / ".join(marked(comparison, system, metric) for metric in METRICS)
            for comparison in (unequal, perl, by_words, equal)
        )
        reported = SYSTEMS[system][1] if system in SYSTEMS else ""
        rows.append([system, reported, first, f"{unequal.results[system].words:.0f}", *others])
    print_table(
        [*header, "30% of words", "reference's length"],
        rows,
        "ROUGE-1 / ROUGE-2 recall × 100. ▲ and ▼ differ significantly from TxLASM.",
    )


if __name__ == "__main__":
    main()
