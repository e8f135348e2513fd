# Training and translating go to Slurm. Short jobs stay on this host.
# The account, partition, GPU type and longest wall time are under `compute` in the project's config.
executor: slurm
jobs: 100
# For a job that is killed. Each retry asks for more time and memory.
retries: 3
# A node's files can take a while to show on a shared disk.
latency-wait: 60
