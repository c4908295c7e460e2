"""An evaluation as one HTML page. Slow to import."""

from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, StrictUndefined

from anygist.evaluation import plots
from anygist.evaluation.results import MARKS, Evaluation, measure_name, notes, p_value
from anygist.evaluation.systems import BASELINES, ORACLE


def report(evaluation: Evaluation) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"points": lambda score: f"{100 * score:.1f}", "p_value": p_value}
    page = files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    comparisons = evaluation.comparisons
    return environment.from_string(page).render(
        evaluation=evaluation,
        corpora=[list(group) for _, group in groupby(comparisons, lambda one: one.corpus.name)],
        metric=comparisons[0].metrics[0],
        measure=comparisons[0].measure,
        measure_name=measure_name(comparisons[0].measure),
        yardsticks=(*BASELINES, ORACLE),
        styles=plots.line_styles(comparisons),
        marks=MARKS,
        notes=notes,
        plots=plots,
        zip=zip,
    )
