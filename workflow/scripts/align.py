from hexapla.config.bibles import BibleSource
from hexapla.corpus.bible_alignment import align_bibles
from hexapla.jobs.context import job

with job(snakemake) as (project, layout):
    bibles = {name: layout.extracted(name) for name in project.sources_of(BibleSource)}
    align_bibles(bibles, layout.aligned_bibles)
