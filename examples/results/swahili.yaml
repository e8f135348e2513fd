# The Swahili grid, for docs/results.md:
#   snakemake --cores 2 --configfile examples/results/swahili.yaml
name: results-swahili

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
  flores:
    kind: testset
    languages: [swh, eng]
    path: resources/testsets/flores200-devtest
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: datasets/facebook/flores/flores200_dataset/devtest
    licence: CC BY-SA 4.0
    credit: NLLB Team (2022)
  ntrex:
    kind: testset
    role: dev
    languages: [swh, eng]
    path: resources/testsets/ntrex128
    git: https://github.com/MicrosoftTranslator/NTREX
    commit: 8561f6a622db9edad1217683e5c83daefd8bb2bf
    within: NTREX-128
    licence: CC BY-SA 4.0
    credit: Federmann, Kocmi and Xin (2022)

split: {ratio: [7, 1, 2], dev: [RUT, EST, JOL, JON], test: [JDG, ECC, AMO]}

# Every condition gets the same number of updates, and so about the same time.
recipes:
  fixed: {base: quick, updates: 1300, beam: 2}

data:
  nt: {books: [NT]}
  nt-auto: {base: auto, books: [NT]}

experiments:
  - directions: [swh-eng, eng-swh]
    segmentations: [bpe-8k]
    data: [base, auto, dict, w2w, w2w-rnd]
    recipes: [fixed]
  - directions: [swh-eng]
    segmentations: [bpe-8k]
    data: [nt, nt-auto, glossary, wbw-1x, wbw-3x, bt-1x, bt-3x]
    recipes: [fixed]
  - directions: [swh-eng, eng-swh]
    segmentations: [syl, tok]
    recipes: [fixed]
