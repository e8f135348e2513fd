# The methods of Wdowiak, "Sicilian Translator: A Recipe for Low-Resource NMT", on open data and
# with no Bible. docs/multilingual.md has the results.
#   snakemake --cores 2 --configfile examples/sicilian.yaml
name: sicilian

# The corpus writes stiḍḍa and pillìcula where the word list has stidda and pillicula. These rules
# are model-written, and no speaker has checked them.
languages:
  scn:
    spelling:
      - ["[ḍḋ]", d]
      - ["[ḌḊ]", D]
      - [ddr, dd]
      - ["[‘’]", "'"]
      # A grave accent stays only at the end of a word.
      - ['à(?=\p{L})', a]
      - ['è(?=\p{L})', e]
      - ['ì(?=\p{L})', i]
      - ['ò(?=\p{L})', o]
      - ['ù(?=\p{L})', u]
      - ['(?<=[aeiou])zi(?=[ou]n)', zzi]
      - ['(?<=[aeiou])gi(?=[ou]n)', ggi]

sources:
  seed:
    kind: parallel
    languages: [scn, eng]
    path: resources/parallel/oldi-seed
    git: https://github.com/openlanguagedata/seed
    commit: 45849676b869d0d724e43d33aa01ec8899ff62f7
    within: [seed/eng_Latn, seed/scn_Latn]
    licence: CC BY-SA 4.0
    credit: NLLB Team; Maillard et al. (2023); Open Language Data Initiative
  tatoeba:
    kind: parallel
    languages: [ita, eng]
    train_only: true
    path: resources/parallel/tatoeba-eng-ita
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: "testsets/eng-ita/tatoeba-test-v2021-08-07.*"
    licence: CC BY 2.0 FR is Tatoeba's usual licence; not confirmed for this copy
    credit: Tatoeba contributors; J. Tiedemann, Tatoeba Translation Challenge (2020)
  # Only the Sicilian side, as plain text, so that Italian to Sicilian stays zero-shot.
  wikimatrix:
    kind: text
    language: scn
    layout: sentences
    path: resources/parallel/wikimatrix-ita-scn/WikiMatrix.it-scn.txt.scn
    git: https://github.com/dmeoli/SicilianNMT
    commit: 42b87fc30376f49b29bbe45ce5ebcd5805a8cd31
    within: extract-text/wikimatrix/WikiMatrix.it-scn.txt.scn
    licence: CC BY-SA
    credit: Schwenk et al. (2019); Wikipedia contributors
  inflections:
    kind: wordlist
    language: scn
    path: resources/wordlists/napizia-scn/dieli-cchiu-vocab.txt
    git: https://github.com/dmeoli/SicilianNMT
    commit: 41d0bfaa368f48d0b8f0a7ff44951eb83c9a3810
    within: vocab/dieli-cchiu-vocab.txt
    licence: Apache-2.0 in this copy; derived from the Dieli dictionary and Chiù dâ Palora (GPL)
    credit: Arthur Dieli; Eryk Wdowiak; Donato Meoli
  # A test set keeps its own spelling, so its scores compare with published ones.
  flores:
    kind: testset
    languages: [scn, eng, ita]
    path: resources/testsets/flores200-devtest
    git: https://github.com/Helsinki-NLP/OPUS-MT-testsets
    commit: ac0f19c0be3cb4e0d9450fcb2d7a9847c4bdd180
    within: datasets/facebook/flores/flores200_dataset/devtest
    licence: CC BY-SA 4.0
    credit: NLLB Team (2022)

# For the paper's sizes: {base: biased, languages: {scn: bpe-5k, eng: bpe-7500, ita: bpe-5k}}
segmentations:
  biased: {base: bpe-2k, bias: [inflections]}

data:
  trilingual: {directions: [scn-eng, eng-scn, ita-eng, eng-ita]}
  trilingual-bt: {base: trilingual, back_translation: 2, augment: [ita-scn]}
  eighth: {fraction: 0.125}
  quarter: {fraction: 0.25}
  half: {fraction: 0.5}

recipes:
  # The settings with which docs/multilingual.md was measured.
  quick: {base: quick, learning_rate: 0.008, sampled_softmax: 2048, real_last: 0}
  quick-1min: {base: quick, minutes: 1}
  wdowiak-1min: {base: wdowiak, minutes: 1}

experiments:
  # Plain against biased BPE.
  - {directions: [scn-eng], segmentations: [bpe-2k, biased]}
  # A bilingual against a trilingual model.
  - {directions: [scn-eng, eng-scn], segmentations: [biased], data: [base, trilingual]}
  # Zero-shot, before and after back-translation.
  - {directions: [ita-scn], segmentations: [biased], data: [trilingual, trilingual-bt]}
  # A learning curve.
  - {directions: [scn-eng], segmentations: [biased], data: [eighth, quarter, half, base]}
  # Our recipe against the paper's, in the same time.
  - {directions: [scn-eng], segmentations: [biased], recipes: [quick-1min, wdowiak-1min]}
