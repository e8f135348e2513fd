from hexapla.jobs.context import job
from hexapla.jobs.translating import translate_sets
from hexapla.layout import ENVIRONMENTS, Condition
from hexapla.train.job import Machine

with job(snakemake) as (project, layout):
    translate_sets(
        project,
        layout,
        Condition.parse(snakemake.wildcards.condition),
        Machine(ENVIRONMENTS, snakemake.threads),
    )
