# Hungarian to English, from a Bible of 1908 with a verse numbering of its own:
#   snakemake --cores 2 --configfile examples/hungarian.yaml
name: hungarian

sources:
  karoli:
    kind: bible
    language: hun
    path: resources/bibles/hun-karoli
    git: https://github.com/midvash/bible-data
    commit: 1b9b248ba61b0344748ce288fe5c62ef96d32c1c
    within: versions/hu/kar/books
    licence: Public domain
    credit: Gáspár Károli, revised in 1908; Midvash
  bsb:
    kind: bible
    language: eng
    path: resources/bibles/eng-bsb-aquifer
    git: https://github.com/BibleAquifer/BereanStandardBible
    commit: dcb6765cb3bb4362857b465353c83c38484ae9e0
    within: eng/usfm
    licence: CC0
    credit: Berean Standard Bible; Bible Aquifer

experiments:
  - directions: [hun-eng]
