from hexapla.augment.monolingual import write_sample
from hexapla.jobs.context import job
from hexapla.layout import Sample

with job(snakemake) as (project, layout):
    write_sample(project, layout, Sample.parse(snakemake.wildcards.sample))
