from hexapla.direction import Direction
from hexapla.jobs.context import job, machine
from hexapla.jobs.final_model import train_final_model

with job(snakemake) as (project, layout), machine(snakemake, project) as given:
    direction = Direction.parse(snakemake.wildcards.direction)
    train_final_model(project, layout, direction, given)
