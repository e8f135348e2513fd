from pathlib import Path

from hexapla.jobs.context import job
from hexapla.layout import ENVIRONMENTS
from hexapla.train.sockeye_install import install_sockeye

with job(snakemake):
    install_sockeye(Path(snakemake.input[0]), ENVIRONMENTS)
