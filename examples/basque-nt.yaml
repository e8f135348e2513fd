# Basque to English from a New Testament of 1571 and a modern dictionary. The old spelling
# (c, qu, ç, v for u) fits neither the dictionary nor the syllable rules well.
#   snakemake --cores 2 --configfile examples/basque-nt.yaml
name: basque-nt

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

experiments:
  - directions: [eus-eng]
    segmentations: [bpe-8k, syl]
  - directions: [eus-eng]
    segmentations: [bpe-8k]
    data: [auto, w2w]
