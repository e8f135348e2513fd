"""The syllables of the built-in languages.

After a change here, rebuild their tables with `python -m hexapla.segment.syllable_tables`.
"""

from hexapla.config.syllables import Syllables

_DESCRIPTIONS = {
    "eus": {
        "vowels": "a e i o u",
        "diphthongs": "ai ei oi ui au eu ou",
        # ch, ph, qu and th are for names and older spelling.
        "consonants": "ts tx tz dd ll rr tt ch ph qu th",
        "onsets": "bl br cl cr dr fl fr gl gr kl kr pl pr tr",
    },
    "nav": {
        "rule": "before-cv",
        "vowels": "a e i o u",
        "consonants": "' ch ch' dl dz gh ghw hw k' kw kw' sh t' tł tł' ts ts' xw zh",
        "syllabic": "n",
    },
    "nya": {
        "vowels": "a e i o u",
        "consonants": "ch tch dz ts kh ph th sh ny ng' m' n'",
        "onsets": """
            bw chw dw dzw fw gw khw kw lw mw nyw ng'w phw pw rw sw thw tsw tw vw zw
            bv bz by dy fy my pf ps psy py sy thy ty vy
            mb mbw mbv mbz mf mph mphw mps mpsy mv
            nch ntch nd ndw ndy ndz ng ngw nj nk nkw nkh nkhw ns nsw nt nth nthw nthy nts nz nzw
            br dr fr gr khr kr pr st tr
        """,
        "syllabic": "m m' n'",
    },
    "swh": {
        "vowels": "a e i o u",
        "consonants": "ch dh gh kh ng' ny sh th",
        "onsets": """
            bw chw dw fw gw hw jw kw lw mw ng'w nyw pw rw shw sw thw tw vw zw
            fy py vy mb mbw mv nd ndw ng ngw nj njw nz nzw
            bl br dr fl fr gr kl kr pl pr sk sp st tr
        """,
        "syllabic": "m n",
    },
}

BUILT_IN_SYLLABLES = {code: Syllables.model_validate(own) for code, own in _DESCRIPTIONS.items()}
OTHER_CODES = {"eu": "eus", "nv": "nav", "nvj": "nav", "ny": "nya", "sw": "swh", "swa": "swh"}
