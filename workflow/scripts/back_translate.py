from hexapla.jobs.context import job
from hexapla.jobs.translating import back_translate
from hexapla.layout import ENVIRONMENTS, BackTranslation
from hexapla.train.job import Machine

with job(snakemake) as (project, layout):
    back_translate(
        layout,
        BackTranslation.parse(snakemake.wildcards.back_translation),
        Machine(ENVIRONMENTS, snakemake.threads),
    )
