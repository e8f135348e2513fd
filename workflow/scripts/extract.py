from hexapla.jobs.context import job
from hexapla.sources.extract import extract_source

with job(snakemake) as (project, layout):
    name = snakemake.wildcards.source
    extract_source(
        project.sources[name], project.spelling, layout.extracted(name), layout.source_notes(name)
    )
