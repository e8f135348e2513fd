from hexapla.jobs.context import job
from hexapla.jobs.training import train
from hexapla.layout import ENVIRONMENTS, Training
from hexapla.train.job import Machine

with job(snakemake) as (project, layout):
    train(
        project,
        layout,
        Training.parse(snakemake.wildcards.training),
        Machine(ENVIRONMENTS, snakemake.threads),
    )
