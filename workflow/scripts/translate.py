from hexapla.jobs.context import job, machine
from hexapla.jobs.translating import translate_sets
from hexapla.layout import Condition

with job(snakemake) as (project, layout), machine(snakemake, project) as given:
    translate_sets(project, layout, Condition.parse(snakemake.wildcards.condition), given)
