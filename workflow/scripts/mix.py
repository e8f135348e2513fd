from hexapla.augment.mixing import write_training_text
from hexapla.jobs.context import job
from hexapla.layout import Training

with job(snakemake) as (project, layout):
    write_training_text(project, layout, Training.parse(snakemake.wildcards.training))
