"""The methods, each a small frozen object that carries its parameters."""

from anygist.errors import InputError, InputTypeError
from anygist.methods.base import Method, Scores, WeightedTerms
from anygist.methods.baselines import Lead, Random
from anygist.methods.blmsumm import BLMSumm
from anygist.methods.coverage import Coverage
from anygist.methods.gistsumm import GistSumm
from anygist.methods.grasshopper import Grasshopper
from anygist.methods.kl import KL
from anygist.methods.lexrank import ContinuousLexRank, Degree, LexRank
from anygist.methods.lsa import LSA
from anygist.methods.luhn import Luhn
from anygist.methods.mmr import MMR
from anygist.methods.preprocessing import Preprocessing
from anygist.methods.sumbasic import SumBasic
from anygist.methods.support_sets import KPCentrality, SupportSets
from anygist.methods.term_method import TermMethod
from anygist.methods.terms import Terms
from anygist.methods.textrank import TextRank
from anygist.methods.txlasm import Keyphrase, TxLASM, keyphrases
from anygist.methods.word_lists import frequent_words

__all__ = [
    "KL",
    "LSA",
    "METHODS",
    "MMR",
    "BLMSumm",
    "ContinuousLexRank",
    "Coverage",
    "Degree",
    "GistSumm",
    "Grasshopper",
    "KPCentrality",
    "Keyphrase",
    "Lead",
    "LexRank",
    "Luhn",
    "Method",
    "Preprocessing",
    "Random",
    "Scores",
    "SumBasic",
    "SupportSets",
    "TermMethod",
    "Terms",
    "TextRank",
    "TxLASM",
    "WeightedTerms",
    "frequent_words",
    "keyphrases",
    "resolve",
]

METHODS: dict[str, type[Method]] = {
    "coverage": Coverage,
    "txlasm": TxLASM,
    "blmsumm": BLMSumm,
    "lexrank": LexRank,
    "continuous-lexrank": ContinuousLexRank,
    "degree": Degree,
    "textrank": TextRank,
    "lsa": LSA,
    "mmr": MMR,
    "grasshopper": Grasshopper,
    "support-sets": SupportSets,
    "kp-centrality": KPCentrality,
    "gistsumm": GistSumm,
    "luhn": Luhn,
    "sumbasic": SumBasic,
    "kl": KL,
    "lead": Lead,
    "random": Random,
}


def resolve(method: str | Method) -> Method:
    """The method with this name and its default parameters, or the method itself."""
    if isinstance(method, Method):
        return method
    if not isinstance(method, str):
        raise InputTypeError(f"method must be a name or a Method object, not {method!r}")
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    return METHODS[method]()
