from hexapla.jobs.context import job, machine
from hexapla.jobs.translating import back_translate
from hexapla.layout import BackTranslation

with job(snakemake) as (project, layout), machine(snakemake, project) as given:
    back_translate(layout, BackTranslation.parse(snakemake.wildcards.back_translation), given)
