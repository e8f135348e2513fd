from pathlib import Path

from hexapla.jobs.context import job
from hexapla.layout import ENVIRONMENTS
from hexapla.train.reference.mxnet_install import install_mxnet

with job(snakemake):
    install_mxnet(Path(snakemake.input[0]), ENVIRONMENTS)
