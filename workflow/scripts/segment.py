from hexapla.jobs.context import job
from hexapla.jobs.segmenting import write_segmenter
from hexapla.layout import Segmenting

with job(snakemake) as (project, layout):
    write_segmenter(project, layout, Segmenting.parse(snakemake.wildcards.segmenting))
