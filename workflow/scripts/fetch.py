from hexapla.jobs.context import job
from hexapla.sources.checksums import write_checksums
from hexapla.sources.fetch import fetch

with job(snakemake) as (project, layout):
    name = snakemake.wildcards.source
    fetch(project.sources[name])
    write_checksums(project.sources[name].path, layout.checksums(name))
