from hexapla.jobs.context import job
from hexapla.jobs.training import give_model
from hexapla.layout import Condition

with job(snakemake) as (project, layout):
    give_model(project, layout, Condition.parse(snakemake.wildcards.condition))
