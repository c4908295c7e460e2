"""BLMSumm by language, domain and compression: python benchmarks/experiment_blmsumm.py [DATA]"""

from dataclasses import replace

import numpy as np
from experiments import data_folder, marked, print_table

from anygist import Summarizer
from anygist.evaluation import Length, Rouge, evaluate, read_corpus
from anygist.evaluation.statistics import concordance
from anygist.methods import BLMSumm, GistSumm, Preprocessing

METRIC = "rouge-1"
COMPRESSIONS = (50, 70, 80, 90)
CORPORA = {
    "Portuguese": {"news": "temario-pt", "medicine": "scielo-health-pt"},
    "English": {"news": "cnndm-en", "medicine": "scielo-health-en"},
}
SCORINGS = {"1": BLMSumm(scoring="frequency"), "2": BLMSumm(scoring="first-sentence")}
SEARCHES = {
    "Guloso": ("greedy", False),
    "GulosoCorte": ("greedy", True),
    "SimAnn": ("annealing", False),
    "Exact": ("exact", False),
}
VARIANTS = {
    name + number: Summarizer(replace(scoring, cuts=cuts), search=search)
    for name, (search, cuts) in SEARCHES.items()
    for number, scoring in SCORINGS.items()
}
# As the paper describes them, with short words as the stop list and prefixes as the roots.
COMPARATORS = {
    "GistSumm, average": GistSumm(scoring="average-keywords"),
    "GistSumm, keywords": GistSumm(scoring="keywords"),
    "like SuPor": BLMSumm(preprocessing=Preprocessing(stop_short=1)),
    "like SweSum": BLMSumm(preprocessing=Preprocessing(stop_short=1, prefix=5)),
}


def print_language(language, corpora):
    comparisons = evaluate(
        corpora.values(),
        VARIANTS | COMPARATORS | {"coverage": "coverage"},
        lengths=[Length(ratio=(100 - rate) / 100, fit="within") for rate in COMPRESSIONS],
        scorer=Rouge(metrics=[METRIC]),
        baseline="random",
        workers=2,
    ).comparisons
    rows = [
        [system, *(marked(comparison, system, METRIC) for comparison in comparisons)]
        for system in comparisons[0].systems
    ]
    papers = [*(name for name in VARIANTS if "Exact" not in name), *COMPARATORS, "random"]
    tests = [
        concordance(np.array([comparison.scores(system, METRIC) for system in papers]))
        for comparison in comparisons
    ]
    rows += [
        ["*words, fewest–most*", *(spread(comparison, papers) for comparison in comparisons)],
        ["*Friedman's χ²*", *(f"{test.chi_square:.0f}" for test in tests)],
        ["*p*", *("<0.001" if test.p < 0.001 else f"{test.p:.3f}" for test in tests)],
        ["*Kendall's W*", *(f"{test.kendall_w:.2f}" for test in tests)],
    ]
    print_table(
        ["system", *(f"{domain} {rate}%" for domain in corpora for rate in COMPRESSIONS)],
        rows,
        f"{language}: ROUGE-1 F1 × 100. ▲ and ▼ differ significantly from random.",
    )


def spread(comparison, systems):
    words = [comparison.results[system].words for system in systems]
    return f"{min(words):.0f}–{max(words):.0f}"


def print_objective(corpus):
    """How near each search comes to the best total of sentence values."""
    texts = [record.texts[0] for record in corpus.records]

    def totals(name, rate):
        summaries = replace(VARIANTS[name], ratio=(100 - rate) / 100).each(texts)
        return np.array([sum(one.score for one in summary.sentences) for summary in summaries])

    best = {rate: totals("Exact1", rate) for rate in COMPRESSIONS}
    print_table(
        ["search", *(f"{rate}%" for rate in COMPRESSIONS)],
        [
            [name, *(f"{(totals(name, rate) / best[rate]).mean():.1%}" for rate in COMPRESSIONS)]
            for name in ("Guloso1", "SimAnn1")
        ],
        "The paper's objective on Portuguese news, as a share of the exact optimum.",
    )


def main():
    folder = data_folder(__doc__) / "test"
    for language, names in CORPORA.items():
        corpora = {domain: read_corpus(folder / f"{name}.jsonl") for domain, name in names.items()}
        print_language(language, corpora)
    print_objective(read_corpus(folder / "temario-pt.jsonl"))


if __name__ == "__main__":
    main()
