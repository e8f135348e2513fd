from hexapla.augment.supplies import Demands, check_supplies
from hexapla.jobs.context import job
from hexapla.layout import Training

with job(snakemake) as (project, layout):
    trainings = map(Training.parse, snakemake.params.trainings)
    check_supplies(project, layout, Demands.of(project, trainings))
