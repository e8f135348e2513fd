import pytest

from hexapla.errors import HexaplaError
from tests.support.sources import extract, save

WORDS = [("shona", "patch"), ("shona", "mend"), ("mti", "tree")]
EXAMPLES = [("Mti umeanguka, leo.", "The tree fell (today).")]


def form(tag, text, element="form"):
    return f'<{element} lang="{tag}"><text>{text}</text></{element}>'


def lift(head="qaa", gloss="en"):
    return f"""<lift version="0.13">
<entry><lexical-unit>{form(head, "shon")}</lexical-unit><citation>{form(head, "shona")}</citation>
  <sense><definition>{form(gloss, "to patch, mend (clothes)")}</definition></sense></entry>
<entry><lexical-unit>{form(head, "mti")}{form(f"{head}-fonipa", "m̩ti")}</lexical-unit>
  <sense>{form(gloss, "tree", "gloss")}{form("tpi", "diwai", "gloss")}
    <definition>{form(gloss, "tall plant")}</definition>
    <example>{form(head, "Mti <span>umeanguka</span>, leo.")}
      <translation type="Literal translation">{form(gloss, "Tree it-fell")}</translation>
      <translation>{form(gloss, "The tree fell (today).")}</translation></example></sense></entry>
<entry><lexical-unit>{form(head, "ni")}</lexical-unit><trait name="morph-type" value="suffix"/>
  <sense>{form(gloss, "in", "gloss")}</sense></entry>
<entry dateDeleted="2020-01-01T00:00:00Z"><lexical-unit>{form(head, "x")}</lexical-unit>
  <sense>{form(gloss, "gone", "gloss")}</sense></entry>
</lift>"""


TOOLBOX = r"""\_sh v3.0  400  MDF 4.0

\lx shona
\ps v
\de to patch, mend
(clothes)
\se mti
\ge tree
\de tall plant
\xv Mti |fv{umeanguka}, leo.
\xe The tree fell (today).

\lx ni
\ps suffix
\ge in
"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text xml:lang="en"><body>
<entry><form><orth>shona</orth><form type="infl"><orth>shonwa</orth></form></form>
  <sense><def>to patch, mend <note>clothes</note></def></sense></entry>
<entry><form><orth>mti</orth></form><sense><def>mmea mrefu</def>
  <cit type="trans"><quote>tree</quote></cit>
  <cit type="example"><quote>Mti umeanguka, leo.</quote>
    <cit type="trans"><quote>The tree fell (today).</quote></cit></cit></sense></entry>
<entry><form><orth>-ni</orth></form><sense><def>in</def></sense></entry>
</body></text></TEI>"""
TABLE = """English,Notes,Swahili,Example,Example translation
"to patch, mend (clothes)",old,shona,,
tree,,mti,"Mti umeanguka, leo.",The tree fell (today).
in,,-ni,,
"""
DIX = """<dictionary><pardefs><pardef n="x"><e><p><l>no</l><r>no</r></p></e></pardef></pardefs>
<section><e r="RL"><p><l>angalia<s n="v"/></l><r>look<g><b/>at</g><s n="v"/></r></p></e>
<e><i>Kenya<s n="np"/></i></e><e><re>[0-9]+</re><p><l/><r/></p></e></section></dictionary>"""


def read(path, content, **settings):
    return extract("dictionary", save(path, content), **settings)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xml", lift()), ("a.txt", TOOLBOX), ("swh-eng.xml", TEI), ("a.csv", TABLE)],
    ids=["lift", "toolbox", "tei", "table"],
)
class TestFormatsWithExamples:
    def test_words_and_examples_come_apart_and_affixes_are_dropped(self, tmp_path, name, content):
        found = read(tmp_path / name, content)
        assert (found.pairs("word"), found.pairs("example")) == (WORDS, EXAMPLES)
        assert found.reasons["affix"] == 1

    def test_the_file_is_turned_round(self, tmp_path, name, content):
        found = read(tmp_path / name, content, languages=["eng", "swh"])
        assert [pair[::-1] for pair in found.texts] == WORDS + EXAMPLES

    def test_it_reads_the_same_as_windows_saves_it(self, tmp_path, name, content):
        found = read(tmp_path / name.upper(), "\ufeff" + content.replace("\n", "\r\n"))
        assert found.texts == WORDS + EXAMPLES


def test_the_glosses_of_the_wanted_language_are_chosen(tmp_path):
    found = read(tmp_path / "a.lift", lift(), languages=["swh", "tpi"])
    assert found.rows == [("word", "mti", "diwai")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lift(gloss="fr"), r"its glosses are tagged fr \(5\), tpi \(1\)\. If one of these is eng"),
        (lift(head="lg"), r"its headwords are tagged lg \(4\)"),
        (lift().replace("qaa-fonipa", "qab"), r"its headwords are tagged qaa \(4\), qab \(1\)"),
    ],
    ids=["other glosses", "other headwords", "two private tags"],
)
def test_tags_that_do_not_settle_the_language_are_an_error(tmp_path, content, cause):
    with pytest.raises(HexaplaError, match=cause):
        read(tmp_path / "a.lift", content)


def test_tags_can_be_given(tmp_path):
    found = read(tmp_path / "a.lift", lift(head="lg"), tags={"swh": "lg"})
    assert found.pairs("word") == WORDS


def test_toolbox_takes_national_markers_or_the_users_own(tmp_path):
    national = TOOLBOX.replace("\\ge", "\\gn").replace("\\de", "\\dn").replace("\\xe", "\\xn")
    assert read(tmp_path / "a.db", national).texts == WORDS + EXAMPLES
    own = "\\w mti\n\\g tree\n\\ex Mti!\n\\tr A tree!\n"
    markers = {"headword": "w", "gloss": "\\g", "example": "ex", "translation": ["tr"]}
    found = read(tmp_path / "a.txt", own, markers=markers)
    assert found.texts == [("mti", "tree"), ("Mti!", "A tree!")]
    with pytest.raises(HexaplaError, match=r"no field has the marker \\gl\. It has: ex, g, tr, w"):
        read(tmp_path / "a.txt", own, markers=markers | {"gloss": "gl"})
    with pytest.raises(HexaplaError, match=r"no entry begins with \\lx"):
        read(tmp_path / "a.sfm", own)


def test_apertium_gives_lemmas_without_tags(tmp_path):
    found = read(tmp_path / "apertium-en-sw.en-sw.dix", DIX, languages=["eng", "swh"])
    assert found.texts == [("angalia", "look at"), ("Kenya", "Kenya")]
    assert found.reasons == {"pattern, not a word": 1}
    turned = read(tmp_path / "apertium-en-sw.en-sw.dix", DIX)
    assert turned.texts[0] == ("look at", "angalia")


def test_a_folder_of_wiktionary_tables_gives_the_one_for_the_language(tmp_path):
    glosses = "<i>noun</i><br><ol><li>(botany) tree</li><li>R&amp;D</li></ol><br>"
    suffix = "<i>suffix</i><br><ol><li>in</li></ol>"
    save(
        tmp_path / "Swahili-English Wiktionary dictionary.tsv", f"mti|miti\t{glosses}{suffix}\tseen"
    )
    save(tmp_path / "Basque-English Wiktionary dictionary.tsv", f"zuhaitz\t{glosses}")
    found = extract("dictionary", tmp_path)
    assert found.texts == [("mti", "tree"), ("mti", "R&D")]
    assert found.reasons == {"file not read": 1, "affix": 1}


def test_a_paratext_project_gives_its_approved_renderings(tmp_path):
    term = '<TermRendering Id="{}" Guess="{}"><Renderings>{}</Renderings></TermRendering>'.format
    terms = [
        term("Ἀβραάμ", "false", "Abrahamu*||*Ibrahimu (old)||A*mu"),
        term("ours", "false", "hema"),
        term("Ἀδάμ", "true", "Adamu"),
    ]
    own = '<BiblicalTermsList><Term Id="ours"><Gloss>tent</Gloss></Term></BiblicalTermsList>'
    save(tmp_path / "ProjectBiblicalTerms.xml", own)
    save(tmp_path / "41MAT.SFM", "\\id MAT")
    save(
        tmp_path / "TermRenderings.xml",
        f"<TermRenderingsList>{''.join(terms)}</TermRenderingsList>",
    )
    found = extract("dictionary", tmp_path)
    assert found.texts == [("Abrahamu", "Abraham"), ("Ibrahimu", "Abraham"), ("hema", "tent")]
    assert found.reasons["rendering guessed by Paratext"] == 1


@pytest.mark.parametrize(
    "content",
    [
        "mti\ttree\nneno\tword\n",
        "mti @ tree\nneno @ word\n",
        "Headword,POS,Gloss\nmti,n,tree\nneno,n,word\nni,suffix,in\n",
        "Our list\n\nMeaning;Word\ntree;mti\nword;neno\n",
        "Word,Definition,Translation\nmti,mmea mkubwa,tree\nneno,tamko,word\n",
        "English,Kisanga\ntree,mti\nword,neno\n",
    ],
)
def test_a_tables_columns_are_recognised(tmp_path, content):
    assert read(tmp_path / "a.txt", content).texts == [("mti", "tree"), ("neno", "word")]


@pytest.mark.parametrize("first", ["neno\tword", "maana\tmeaning", "tafsiri\ttranslation"])
def test_an_entry_that_looks_like_a_heading_turns_nothing_round(tmp_path, first):
    found = read(tmp_path / "a.tsv", f"{first}\nmti\ttree\nKiswahili\tEnglish\nmaji\twater\n")
    assert found.texts[:2] == [tuple(first.split("\t")), ("mti", "tree")]


def test_columns_can_be_given(tmp_path):
    table = "a,b,c,d\ntree,mti,A tree!,Mti!\n"
    examples = {"swh": "d", "eng": "c"}
    found = read(
        tmp_path / "a.csv", table, columns={"swh": "b", "eng": 1}, example_columns=examples
    )
    assert found.rows == [("word", "mti", "tree"), ("example", "Mti!", "A tree!")]
    assert read(tmp_path / "a.csv", table, example_columns=examples).rows == found.rows[1:]


def test_stems_written_with_a_hyphen_can_be_kept(tmp_path):
    assert read(tmp_path / "a.tsv", "-soma\tto read\n", remove=["^-"]).texts == [("soma", "read")]


def test_other_xml_is_refused(tmp_path):
    with pytest.raises(HexaplaError, match="<html> is not the root of LIFT"):
        read(tmp_path / "a.xml", "<html/>")


@pytest.mark.parametrize(
    "headings",
    [
        "source,target,example_source,example_target",
        "Swahili,English,swh_example,eng_example",
        "Word,Definition,Example,Translation",
    ],
)
def test_a_tables_examples_are_told_from_its_words(tmp_path, headings):
    found = read(tmp_path / "a.csv", f"{headings}\nmti,tree,Mti huu.,This tree.\n")
    assert found.rows == [("word", "mti", "tree"), ("example", "Mti huu.", "This tree.")]


def test_examples_in_columns_that_are_not_understood_are_noted(tmp_path):
    found = read(tmp_path / "a.csv", "word,gloss,example 1,example 2\nmti,tree,Mti huu.,Miti.\n")
    assert found.reasons == {"column of examples not read": 2}


def test_a_lift_sense_can_mark_an_affix(tmp_path):
    trait = '<trait name="morph-type" value="suffix"/>\n  <sense>'
    marked = lift().replace(trait, '<sense><grammatical-info value="Noun suffix"/>')
    assert marked != lift()
    assert read(tmp_path / "a.lift", marked).pairs("word") == WORDS


TREE = '<cit type="trans"><quote>tree</quote></cit>'


@pytest.mark.parametrize(
    ("senses", "noted"),
    [
        (f"<sense>{TREE}</sense><sense><def>dawa</def></sense>", ["mti = dawa"]),
        (f'<sense><def xml:lang="sw">dawa</def></sense><sense>{TREE}</sense>', ["mti = dawa"]),
        (
            '<sense><def>tree</def></sense><sense><note type="def">pole</note></sense>',
            ["mti = pole"],
        ),
        (f"<sense>{TREE}<sense><def>mmea mrefu</def></sense></sense>", []),
        (f"<sense><def>mmea mrefu</def><sense>{TREE}</sense></sense>", []),
    ],
)
def test_a_tei_sense_that_is_only_defined_is_noted(tmp_path, senses, noted):
    found = read(tmp_path / "a.tei", f"<TEI><entry><orth>mti</orth>{senses}</entry></TEI>")
    assert found.texts == [("mti", "tree")]
    assert [note.text for note in found.notes if note.dropped] == noted


def test_sentences_read_as_examples_follow_the_columns_given(tmp_path):
    table = "A,B,C\nThis tree.,seen,Mti huu.\n"
    found = read(tmp_path / "a.csv", table, format="examples", columns={"swh": "C", "eng": "A"})
    assert found.rows == [("example", "Mti huu.", "This tree.")]
