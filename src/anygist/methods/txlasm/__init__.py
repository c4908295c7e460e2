"""TxLASM: sentences and phrases scored by how rare their shapes and words are.

Saleh and Weigang, "TxLASM: A novel language agnostic summarization model for text documents"
(2024). Section, table and equation numbers in this folder are that paper's.
"""

from anygist.methods.txlasm.phrases import Keyphrase, keyphrases
from anygist.methods.txlasm.scoring import TxLASM

__all__ = ["Keyphrase", "TxLASM", "keyphrases"]
