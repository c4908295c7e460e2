"""The searches that any method's scores can be given to, by name."""

from anygist.selection.annealing import Annealing
from anygist.selection.extract import Search, greedy
from anygist.selection.knapsack import exact

SEARCHES: dict[str, Search] = {"greedy": greedy, "annealing": Annealing(), "exact": exact}
