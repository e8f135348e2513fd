# Into Basque, from one English edition or two, for docs/results.md:
#   snakemake --cores 2 --configfile examples/results/into-basque.yaml
name: results-into-basque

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
  web:
    kind: bible
    language: eng
    path: resources/bibles/eng-web
    git: https://github.com/kahunapule/worldenglishbible
    commit: d8d56634755cec166a8380b4f46b7e39b406d311
    within: "*.usfm"
    licence: Public domain
    credit: World English Bible; Michael Paul Johnson, eBible.org
  flores:
    kind: testset
    languages: [eus, eng]
    path: resources/testsets/flores200-devtest
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: datasets/facebook/flores/flores200_dataset/devtest
    licence: CC BY-SA 4.0
    credit: NLLB Team (2022)

split: {ratio: [7, 1, 2], dev: [JAS, PHP], test: [1PE, GAL, 1TI], editions: [bsb]}

# Every condition gets the same number of updates, and so about the same time.
recipes:
  fixed: {base: quick, updates: 800, beam: 2}

data:
  one-edition: {sources: [leizarraga, bsb]}

experiments:
  - directions: [eng-eus]
    segmentations: [bpe-8k, syl, tok]
    data: [one-edition]
    recipes: [fixed]
  - directions: [eng-eus]
    segmentations: [bpe-8k]
    data: [base]
    recipes: [fixed]
