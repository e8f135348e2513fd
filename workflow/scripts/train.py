from hexapla.jobs.context import job, machine
from hexapla.jobs.training import train
from hexapla.layout import Training

with job(snakemake) as (project, layout), machine(snakemake, project) as given:
    train(project, layout, Training.parse(snakemake.wildcards.training), given)
