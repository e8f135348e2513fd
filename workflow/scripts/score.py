from hexapla.evaluate.scores import score_condition
from hexapla.jobs.context import job
from hexapla.layout import Condition

with job(snakemake) as (project, layout):
    score_condition(project, layout, Condition.parse(snakemake.wildcards.condition))
