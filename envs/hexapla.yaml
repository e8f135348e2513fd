# What pip cannot install on every platform. Make this environment, and install Hexapla into it.
# Jobs run in the environment that Hexapla is installed in, so --sdm conda is never needed.
name: hexapla
channels: [conda-forge]
dependencies:
  - python=3.11
  - pip
  - pynini=2.1.7
