# Snakemake applies this profile to every run, beside any other.

# Hexapla takes a lock that the system releases, so a killed run needs no clean-up.
nolock: true
rerun-incomplete: true
# One failed condition does not stop the others.
keep-going: true
# The default scheduler starts a solver for every decision.
scheduler: greedy
# Without `input`: a job's settings list the files that it reads, but not those that it waits for.
rerun-triggers: [mtime, params, code, software-env]
