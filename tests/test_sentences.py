import json
import re
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anygist import split_sentences
from anygist.text.characters import code_points
from anygist.text.sentences import find_sentences

# ¦ stands where a sentence ends.
CASES = [
    "Mrs. Okafor met Prof. A. B. Lund at 9 a.m. in St. Paul.¦ Sales fell 1.5% in May.",
    "They moved to the U.S.¦ The U.S. Senate objected.¦ He said no.¦ Nobody asked.",
    "Pack ropes, maps, etc.¦ Rangers check each bag.¦ The trail runs for another 12 km.¦ Few go.",
    "Lund et al. (2003) agree, e.g. Fig. 1 and No. 4 on pp. 3-5.¦ Others do not.",
    "It was known.[3][4]¦ It was denied.12¦ It was proved.²¦ It was printed.",
    "It grew.¦ At 3p.m. EDT, the storm turned.¦ It fell apart at 9.30p.m.¦ The rain went on.",
    "See Docket No. FAA–2020–0686 for more.¦ Was it flu?¦ No.¦ COVID-19 was the cause.",
    "He said that “seeing is believing.”¦ The most ordinary man knows.",
    '"מה קרה?" שאל דן תוך שהוא מביט על הספסלים.¦ איש לא ענה.',
    "It was known.[citation needed]¦ Nobody checked.",
    "Er kam am 2. Juni zum 60. Geburtstag.¦ Er sagte: „Es reicht.“¦ Sie wurde 30.¦ Dann ging er.",
    "Die Stadt fiel um 500 v. Chr. an Rom.¦ Später wuchs sie.",
    "Llegó a EE. UU. con la Sra. Ruiz.¦ ¿Por qué?¦ ¡Nadie lo sabe!",
    "W 1410 r. Jagiełło wygrał bitwę.¦ Pokój podpisano dopiero w lutym 1411 r.¦ Zakon przetrwał.",
    "Он жил в г. Туле на ул. Мира.¦ «Где он?» — спросил А. С. Петров.",
    "Il dit : « C'est fini. »¦ Élodie partit.¦ Voilà la fin.¦Le début était mieux.",
    "Hij zweeg.¦ ,,Dat kan niet'', zei ze.",
    '"Why now?" she asked.¦ "Why not?" Tom replied.¦ "Go!"¦ He ran off.',
    "We waited... and waited . . . in vain...¦ Nobody came (really!) that day.",
    "Open www.Example.Org/a?B=1 or java.util.List in ASP.NET today.¦ Mail jo.Lee@x.org now.",
    "i got home late.¦ the dog was asleep.¦ dr. lee had called.",
    "THE PIER IS SHUT.¦ ASK MR. LEE.",
    "Kmdt. Aalto spoke first.¦ Oblt. Virta and Oblt. Niemi agreed.",
    "Πού είσαι;¦ Είμαι εδώ, κ. Νίκο.¦ Έλα.",
    "Նա եկավ:¦ Նա ասաց. Արամը տանն է։¦ Մենք գնացինք։",
    "ის მოვიდა.¦ ჩვენ წავედით.",
    "ዝናብ ዘነበ።¦ መንገዱ ተዘጋ፡፡¦ ሰዎች ቆዩ::¦ ሄዱ።",
    "ཆར་པ་བབས།¦ ལམ་བཀག་སོང་།",
    "မိုးရွာသည်၊ လမ်းပိတ်သည်။¦ လူများစောင့်သည်။",
    "ភ្លៀងធ្លាក់។¦ ផ្លូវបិទ។",
    "डॉ. राव और ए. के. सिंह आए।¦ बैठक हुई |¦ सब खुश थे.¦ फिर वे गए।",
    "قال د. سمير إن الجسر مغلق، ثم غادر.¦ متى يفتح؟¦ لا نعلم۔¦انتهى",
    "他说：“桥断了。”¦“真的吗？”他问。¦GDP增长3.5%！¦大家都走了",
    "「もう帰る。」と彼は言った。¦雨が降った。",
    "비가 왔다.¦ 길이 막혔다.",
    "เมื่อวานนี้ฝนตกหนักตลอดทั้งคืนจนน้ำท่วมถนนหลายสายในเมือง และรถติดมาก¦ "
    "เจ้าหน้าที่ประกาศปิดโรงเรียนทุกแห่งเป็นเวลาสามวันตั้งแต่ พ.ศ. 2567",
    "Town news¦\nThe pool is shut.¦\nIt opens in May.",
    "Council votes to close the old swimming pool¦\nThe vote was close.",
    "The council met on Monday to hear from Mayor\nOkafor about the pool.",
    "To do:¦\n1. Drain the tank and wait until the last of the\n   water has gone¦\n2. Refill it",
    "- ropes and a spare set of pegs for the\n  larger tent¦\n- maps¦\n• water",
    "Ferry company announces a new winter timetable¦\nPassengers will wait longer.",
    "Jo Lee¦\n12 High St.¦\nLeeds LS1 4AB¦\nUnited Kingdom",
    "Steps: 1. Drain it.¦ 2. Seal it.¦\n\na. First item¦\nb. Second item",
    "Hun gikk av.¦ Ingen vet hvilket hus hun bor i.¦ Flere venter.",
    "Tam je gen. Novak.¦ Přišel i gen. a jeho syn.",
    "apples¦\npears¦\nplums",
    "Dear Ann,¦\nThanks for the long letter that you sent in March.¦\nBest wishes¦\nTom",
    "\ufeffNo stop here¦\n \nnor here",
]
PARAGRAPHS = [
    "The ferry to North Haven left an hour late on Monday because Dr. Lima of the Harbour Office "
    "had closed the channel. Passengers waited in the terminal until noon. Some went home.",
    "A second boat, the Mary Rose, was sent from Port Ellen with 40 seats and a crew of three. It "
    "arrived at dusk, when the fog had lifted at last and the wind had turned to the west. Few "
    "people were left on the pier by then, and the café had sold all of its food.",
]
ARABIC = [
    "وصل القطار إلى المحطة متأخرا ساعة كاملة بسبب الضباب الكثيف الذي غطى المدينة منذ الصباح. " * 4
]
CHINESE = ["由于大雾一直没有散去，渡轮今天上午推迟了一个小时才离开港口。" * 12]


def sentences(text):
    return [span.text for span in split_sentences(text)]


def squeezed(text):
    return ["".join(unicodedata.normalize("NFC", each).split()) for each in sentences(text)]


def openers(text):
    return find_sentences(text, code_points(text))[2]


@pytest.mark.parametrize("case", CASES)
def test_boundaries(case):
    assert sentences(case.replace("¦", "")) == [part.strip(" \n\ufeff") for part in case.split("¦")]


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_encoding_habits_change_nothing(respell):
    wrapped = [textwrap.fill(" ".join(PARAGRAPHS), width) for width in (20, 45, 72)]
    for text in [case.replace("¦", "") for case in CASES] + wrapped:
        assert squeezed(respell(text)) == squeezed(text)
        assert openers(respell(text)) == openers(text)


@pytest.mark.parametrize("width", [20, 30, 40, 60, 72, 80, 100, 140])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("paragraphs", [PARAGRAPHS, ARABIC, CHINESE], ids=["en", "ar", "zh"])
def test_wrapping_changes_no_sentence(paragraphs, gap, width):
    wrapped = gap.join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert squeezed(wrapped) == squeezed(gap.join(paragraphs))


def test_paragraphs():
    assert openers("\n".join(PARAGRAPHS)) == [0, 3]
    assert openers("\n".join(textwrap.fill(paragraph, 72) for paragraph in PARAGRAPHS)) == [0, 3]
    assert openers("\n\nTitle\n\nOne. Two.\n") == [0, 1]


@pytest.mark.parametrize("width", [10_000, 32])
@pytest.mark.parametrize(
    "speech",
    [
        "so we went down to the shore and ",
        "ثم ذهبنا إلى الشاطئ في الصباح ",
        "然后我们就去了海边",
        "แล้วเราก็ไปทะเล",
    ],
)
def test_transcripts_give_units_of_sentence_size(speech, width):
    units = sentences(textwrap.fill(speech * 100, width))
    assert all(15 <= len(unit) <= 220 for unit in units)


def test_a_long_punctuated_sentence_stays_whole():
    clause = "the tenant shall keep the premises and all of their fittings in good repair, "
    assert len(sentences(f"Under this lease {clause * 12}and shall pay the rent.")) == 1


def test_hard_text(shared):
    for case in json.loads((shared / "data/hard_text.json").read_text(encoding="utf-8")):
        assert sentences(case["text"]) == case["sentences"]


PIECES = [*'.!?。…,:;"“”»()[]-*1²/|፡ \n\r\ufeff\u0301\u200f中กัαա', ". ", "Dr", "word ", "中" * 50]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.integers(1, 9))
def test_spans_part_any_text_cleanly(text, times):
    text *= times
    starts, ends, opening = find_sentences(text, code_points(text))
    blank = re.compile(r"[\s\ufeff]*").fullmatch
    for end, start in zip([0, *ends], [*starts, len(text)], strict=True):
        assert end <= start
        assert blank(text[end:start])
        if 0 < end == start < len(text):
            assert not unicodedata.category(text[start]).startswith("M")
            assert not re.fullmatch(r"[A-Za-z\dαա²]{2}", text[start - 1 : start + 1])
    for start, end in zip(starts, ends, strict=True):
        assert start < end
        assert not blank(text[start])
        assert not blank(text[end - 1])
        assert not re.search(r"\n\s*\n", text[start:end])
    assert opening == sorted(set(opening))
    assert opening[:1] == [0][: len(starts)]
