from hexapla.corpus.build import hold_out
from hexapla.jobs.context import job

with job(snakemake) as (project, layout):
    hold_out(project, layout)
