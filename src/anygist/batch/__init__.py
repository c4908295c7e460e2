"""A summary for every row of a table: in a file, an Arrow batch or a Dask DataFrame."""

from anygist.batch.arrow import summarize_batch
from anygist.batch.cluster import summarize_dask
from anygist.batch.progress import Tally
from anygist.batch.run import summarize_file

__all__ = ["Tally", "summarize_batch", "summarize_dask", "summarize_file"]
