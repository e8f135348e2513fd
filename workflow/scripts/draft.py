from hexapla.jobs.context import job, machine
from hexapla.jobs.drafting import write_drafts

with job(snakemake) as (project, layout), machine(snakemake, project) as given:
    write_drafts(project, layout, snakemake.wildcards.draft, given)
