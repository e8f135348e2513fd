# The Basque design of Liu, Ryan and Hulden on open data: 88 Swahili models.
#   snakemake --profile profiles/gpu --configfile examples/bibles-paper/swahili.yaml
name: swahili-paper

sources:
  okcv:
    kind: bible
    language: swh
    path: resources/bibles/swh-okcv
    git: https://github.com/BibleAquifer/OpenKiswahiliContemporaryVersion
    commit: 0f0121d0ab456cb658f8d19b47721e44ab44a91d
    within: swh/usfm
    licence: CC BY-SA 4.0
    credit: Open Kiswahili Contemporary Version, © 2015 Biblica, Inc.; Bible Aquifer
  bsb:
    kind: bible
    language: eng
    path: resources/bibles/eng-bsb-aquifer
    git: https://github.com/BibleAquifer/BereanStandardBible
    commit: dcb6765cb3bb4362857b465353c83c38484ae9e0
    within: eng/usfm
    licence: CC0
    credit: Berean Standard Bible; Bible Aquifer
  freedict:
    kind: dictionary
    languages: [swh, eng]
    path: resources/dictionaries/freedict-swh-eng/swh-eng.tei
    git: https://github.com/freedict/fd-dictionaries
    commit: c4ec720264bdcc2e34ce604d9308f5948ae7b7b7
    within: swh-eng/swh-eng.tei
    licence: GPL-2.0-or-later
    credit: FreeDict; Beata Wójtowicz, Piotr Bański, Horst Eyermann
  # A stand-in: FreeDict has no examples, so `dict` adds Tatoeba's pairs. Nothing is scored on them.
  stand-in-examples:
    kind: dictionary
    languages: [swh, eng]
    format: examples
    path: resources/parallel/tatoeba-eng-swa
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: "testsets/eng-swa/tatoeba-test-v2021-08-07.*"
    licence: CC BY 2.0 FR is Tatoeba's usual licence; not confirmed for this copy
    credit: Tatoeba contributors; J. Tiedemann, Tatoeba Translation Challenge (2020)
  speeches:
    kind: text
    language: eng
    path: resources/mono/eng-ungdc
    git: https://github.com/jradius/un-general-debates
    commit: d1f2d6f54e0e5b61a2b1639b6a664a4b07ca4382
    within: ["data/UNGDC_1946-2022/TXT/Session 6[89]*", "data/UNGDC_1946-2022/TXT/Session 7[0-7]*"]
    licence: Reported as CC0; not confirmed at the source
    credit: Jankin, Baturo and Dasandi, UN General Debate Corpus
  news:
    kind: text
    language: eng
    path: resources/mono/eng-wikinews
    git: https://github.com/vanatteveldt/wikinews
    commit: 347254178bf343f3801aac1d03c41cc09c35decb
    within: "data/*.csv"
    licence: CC BY 2.5
    credit: Wikinews contributors; Wouter van Atteveldt

# The paper splits only the morphologically rich language. English stays as words.
segmentations:
  bpe-8k: {base: tok, languages: {swh: bpe-8k}}
  bpe-16k: {base: tok, languages: {swh: bpe-16k}}

experiments:
  # Table 2.
  - directions: [swh-eng, eng-swh]
    segmentations: &segmentations [tok, syl, bpe-8k, bpe-16k]
    data: [base, dict, w2w, w2w-rnd]
    recipes: &recipes [liu] # [quick] takes minutes a model, not hours
  # Table 3.
  - directions: [swh-eng]
    segmentations: *segmentations
    data: [wbw-1x, wbw-2x, wbw-3x, wbw-4x, wbw-5x, wbw-6x, wbw-7x]
    recipes: *recipes
  # Table 4.
  - directions: [swh-eng]
    segmentations: *segmentations
    data: [bt-1x, bt-2x, bt-3x, bt-4x, bt-5x, bt-6x, bt-7x]
    recipes: *recipes
