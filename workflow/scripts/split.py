from hexapla.corpus.build import build_corpus
from hexapla.direction import Direction
from hexapla.jobs.context import job

with job(snakemake) as (project, layout):
    build_corpus(project, layout, Direction.parse(snakemake.wildcards.pair))
