from hexapla.jobs.context import job
from hexapla.report.build import write_report

with job(snakemake) as (project, layout):
    write_report(project, layout)
