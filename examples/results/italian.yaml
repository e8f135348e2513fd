# The check of `auto` on a language that it was not tuned on, for docs/results.md:
#   snakemake --cores 2 --configfile examples/results/italian.yaml
name: results-italian

sources:
  riveduta:
    kind: bible
    language: ita
    path: resources/bibles/ita-riveduta
    remove: ['\(H\d+-\d+\)']
    git: https://github.com/midvash/bible-data
    commit: 1b9b248ba61b0344748ce288fe5c62ef96d32c1c
    within: versions/it/riveduta/books
    licence: Public domain
    credit: Giovanni Luzzi, Riveduta (1927); Midvash
  bsb:
    kind: bible
    language: eng
    path: resources/bibles/eng-bsb-aquifer
    git: https://github.com/BibleAquifer/BereanStandardBible
    commit: dcb6765cb3bb4362857b465353c83c38484ae9e0
    within: eng/usfm
    licence: CC0
    credit: Berean Standard Bible; Bible Aquifer
  dieli:
    kind: dictionary
    languages: [ita, eng]
    columns: {ita: ITALIAN, eng: ENGLISH}
    path: resources/dictionaries/apertium-eng-ita-scn/eng_ita_scn.tsv
    git: https://github.com/apertium/apertium-scn-spa
    commit: 97e134df0311dda63c688f510111c14a8bc4c6cd
    within: dev/data/eng_ita_scn.tsv
    licence: GPL-3.0; the terms of the dictionary that it seems to come from are not confirmed
    credit: Apertium; Arthur Dieli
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
    languages: [ita, eng]
    path: resources/testsets/flores200-devtest
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: datasets/facebook/flores/flores200_dataset/devtest
    licence: CC BY-SA 4.0
    credit: NLLB Team (2022)
  ntrex:
    kind: testset
    role: dev
    languages: [ita, eng]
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

experiments:
  - directions: [ita-eng]
    segmentations: [bpe-8k]
    data: [base, auto]
    recipes: [fixed]
