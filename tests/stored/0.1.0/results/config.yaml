name: stored
sources:
  swh:
    path: swh
    url: null
    pypi: null
    sha256: null
    git: null
    commit: null
    within: []
    licence: null
    credit: null
    publish: false
    remove: []
    replace: []
    kind: bible
    language: swh
    format: null
    versification: null
    column: null
  eng:
    path: eng
    url: null
    pypi: null
    sha256: null
    git: null
    commit: null
    within: []
    licence: null
    credit: null
    publish: false
    remove: []
    replace: []
    kind: bible
    language: eng
    format: null
    versification: null
    column: null
languages: {}
split:
  ratio:
  - 7.0
  - 1.0
  - 2.0
  dev: []
  test: []
  editions: []
segmentations: {}
data: {}
recipes:
  small:
    engine: fast
    encoder_layers: 1
    decoder_layers: 1
    width: 16
    heads: 2
    feed_forward: 32
    layer_norm: before
    tie_embeddings: true
    optimizer: muon
    learning_rate: 0.02
    betas:
    - 0.9
    - 0.98
    weight_decay: 0.0
    schedule: linear
    plateau_checks: 8
    plateau_factor: 0.9
    warmup: 0.1
    head_start: false
    guided_updates: 0
    batch_size: 512
    batch_unit: tokens
    epochs: null
    updates: 1500
    minutes: null
    effort: null
    checkpoint_updates: null
    checks: 4
    check_by: loss
    keep: best
    patience: null
    averaging: 0.0
    dropout: 0.0
    embedding_dropout: 0.0
    attention_dropout: 0.0
    activation_dropout: 0.0
    bpe_dropout: 0.0
    r_drop: 0.0
    sampled_softmax: null
    label_smoothing: 0.1
    clip_norm: 1.0
    max_tokens: null
    both_directions: true
    parent: null
    beam: 5
experiments:
- directions:
  - swh-eng
  segmentations:
  - bpe-40
  data:
  - base
  recipes:
  - small
  seeds:
  - 1
choose_by: dev
drafts: {}
compute:
  device: auto
  jobs_per_gpu: 1
  account: null
  partition: null
  gpu_type: null
  longest_minutes: 1440
