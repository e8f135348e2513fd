# Sockeye 2 on MXNet, for `engine: sockeye-mxnet`. The workflow builds it when a recipe needs it.
channels:
  - conda-forge
dependencies:
  - python=3.9.23
  - pip=25.2
  - pip:
      - sockeye==2.3.24
      - mxnet==1.8.0.post0
      - numpy==1.23.5 # MXNet uses aliases that NumPy 1.24 removed.
      - certifi==2025.10.5
      - charset-normalizer==3.4.4
      - graphviz==0.8.4
      - idna==3.11
      - portalocker==3.2.0
      - pyyaml==6.0.3
      - requests==2.32.5
      - sacrebleu==1.4.14
      - urllib3==2.6.3
