# The Basque New Testament grid, for docs/results.md:
#   snakemake --cores 2 --configfile examples/results/basque.yaml
name: results-basque

sources:
  leizarraga:
    kind: bible
    language: eus
    path: resources/bibles/eus-leizarraga-nt/Basque-NT.xml
    git: https://github.com/christos-c/bible-corpus
    commit: 44e5fca1bfb369a5da2ee23ebc6f421c88489c5c
    within: bibles/Basque-NT.xml
    licence: Public domain; the corpus is CC0
    credit: Joanes Leizarraga; Christodouloupoulos and Steedman (2015)
  bsb:
    kind: bible
    language: eng
    path: resources/bibles/eng-bsb-aquifer
    git: https://github.com/BibleAquifer/BereanStandardBible
    commit: dcb6765cb3bb4362857b465353c83c38484ae9e0
    within: eng/usfm
    licence: CC0
    credit: Berean Standard Bible; Bible Aquifer
  apertium:
    kind: dictionary
    languages: [eus, eng]
    path: resources/dictionaries/apertium-eu-en/apertium-eu-en.eu-en.dix
    git: https://github.com/apertium/apertium-eu-en
    commit: a5d8b291ed68ccea821a7f1f16809e80bfef07ca
    within: apertium-eu-en.eu-en.dix
    licence: GPL-2.0
    credit: Apertium; Jimmy O'Regan, IXA, Prompsit and others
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
    languages: [eus, eng]
    path: resources/testsets/flores200-devtest
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: datasets/facebook/flores/flores200_dataset/devtest
    licence: CC BY-SA 4.0
    credit: NLLB Team (2022)
  ntrex:
    kind: testset
    role: dev
    languages: [eus, eng]
    path: resources/testsets/ntrex128
    git: https://github.com/MicrosoftTranslator/NTREX
    commit: 8561f6a622db9edad1217683e5c83daefd8bb2bf
    within: NTREX-128
    licence: CC BY-SA 4.0
    credit: Federmann, Kocmi and Xin (2022)

split: {ratio: [7, 1, 2], dev: [JAS, PHP], test: [1PE, GAL, 1TI]}

# Every condition gets the same number of updates, and so about the same time.
recipes:
  fixed: {base: quick, updates: 800, beam: 2}

experiments:
  - directions: [eus-eng]
    segmentations: [bpe-8k]
    data: [base, auto, w2w, w2w-rnd, wbw-1x, wbw-3x, wbw-7x, bt-1x, bt-3x, bt-7x]
    recipes: [fixed]
  - directions: [eus-eng]
    segmentations: [syl, tok]
    recipes: [fixed]
