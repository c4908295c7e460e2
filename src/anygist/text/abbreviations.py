"""What a word's spelling says about a dot after it, or before it."""

import unicodedata
from enum import Enum, auto
from functools import lru_cache

import regex


class Word(Enum):
    PLAIN = auto()
    NAME = auto()  # short and capitalized, so perhaps a title that is not listed
    NUMBER = auto()  # small or Roman, so perhaps an ordinal or a list's number
    TITLE = auto()  # leads into the next word: Dr., cf.
    LABEL = auto()  # leads into a number, and may be a plain word elsewhere: No., fig.
    SHORTENED = auto()  # may stand anywhere in a sentence: Inc., U.S., an initial
    FINAL = auto()  # often stands last: etc.


def _words(text: str) -> frozenset[str]:
    return frozenset(unicodedata.normalize("NFC", text).split())


# A small entry also matches with a capital; an entry with a capital matches only so.
_TITLES = _words("""
    MR MRS DR PROF FOT RYS
    Mr Mrs Ms Mx Messrs dr Drs prof Rev Hon Gen Gov Sen Rep Pres Lt Col Maj Capt Cpl Sgt Adm Cmdr
    Det Insp Supt Brig Assoc Asst Fr Mt Ft Ste cf vs viz e.g i.e
    Mme Mlle MM Mgr Pr sra srta sres dra Dña Lic Ing Arq Av Avda Gral Profa Exmo Exma Sto Sta Eng
    Sig dott Avv Hr Dipl bzw vgl sog ggf inkl evtl z.B d.h dhr mevr mw drs mr bijv o.a d.w.z
    bl.a f.eks t.ex dvs jf esim ks Doç Sn Yrd Bpk Jl Dl Dna TS ThS PGS GS TP
    np tzw tj m.in ul św im inż mgr hab płk ppłk mjr kpt ks tzv např napr resp npr
    ул проф акад св тов ген напр т.е т.к т.н вул ім д-р κ κκ π.χ δηλ βλ Δρ Αγ
    डॉ डा प्रो श्री पं स्व ডা ড মো মোঃ திரு ડૉ డా ಡಾ ഡോ
""")
_LABELS = _words("""
    no nos nr nº núm n° fig figs tab eq eqs ref refs art arts sec sect ch chap cap vol vols pp pag
    pág págs para par ed op est ca approx aprox env max min tel ext al rs abs abb bd kap str godz
    poz ust ok jan feb mar apr jun jul aug sep sept oct nov dec okt dez janv févr avr juil déc
    av kl kr hlm стр рис табл гл ст ок см σελ αρ αριθ रु ரூ
""")
_SHORTENED = _words("""
    Inc Corp Co Bros Jr sr St Ave Dept Univ Calif Fla Ph.D Cia Cie Ud Uds Mio тыс млн млрд
    EE tys mln mld proc εκατ δισ εκ
""")
_FINALS = _words("""
    etc usw enz ecc itd itp atd osv jne stb др пр т.д т.п руб κλπ κ.ά
    Chr a.C d.C n.e p.n.e н.э π.Χ μ.Χ
""")
# Latin initials, as the scripts of India spell them.
_LETTER_NAMES = _words("""
    ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी क्यू आर एस टी यू वी व्ही डब्ल्यू एक्स वाई
    ऎफ् ऎच् ऎल् ऎम् ऎन् ऎऩ् आर् ऎस् ऎं
""")
# Words that take a capital only to open a sentence.
OPENERS = _words("""
    The A An It He She They We You This That These Those There His Her Their Its Our But And Yet
    In On At As If When While After However Then So For What Why How Some Many Most
    Der Die Das Ein Eine Er Sie Es Wir Ich Im Am Doch Aber Auch Dann Danach Diese Dieser Nach Bei
    Le La Les Un Une Il Elle Ils Ce Cette Mais Dans En El Los Las Una Pero Este Esta Por
    O Os Um Uma Ele Ela Mas Em No Na Het Een Hij Dat Dit Det Han Hun W To Nie Jest
    В На Он Она Они Это Но По Однако Ο Η Το Οι Τα
""")
# German alone puts a capital after an ordinal's dot.
BEFORE_ORDINALS = _words("""
    am im vom zum zur beim ins der die das dem den des ein eine einem einen einer
    sein seine seinem seinen seiner ihr ihre ihrem ihren ihrer jeden
""")
AFTER_ORDINALS = _words("""
    Januar Jänner Februar März April Mai Juni Juli August September Oktober November Dezember
    Jahrhundert Jahrhunderts Jahrtausend Jh
""")

_LISTED = {
    **dict.fromkeys(_LABELS, Word.LABEL),
    **dict.fromkeys(_SHORTENED, Word.SHORTENED),
    **dict.fromkeys(_FINALS, Word.FINAL),
    **dict.fromkeys(_TITLES, Word.TITLE),
}
_SHAPES = regex.compile(
    r"""
    (?P<NUMBER> \d{1,2} (?:\.\d{1,2})* | [IVX]{2,5} )
    | (?P<LABEL> [aeiouyàèéêåøöя] )  # a word in many languages
    | (?P<SHORTENED>
        (?:\p{L}\p{M}*){1,3} (?:\.(?:\p{L}\p{M}*){1,2})+  # U.S., m.a.w.
        | [\d.]+ [apAP]\.[mM]  # 3p.m.
        | [^\P{L}\p{Hangul}\p{Han}]  # an initial
        | [\u0b80-\u0d7f]\p{M}  # a syllable as an initial, in South India
        | [b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ] [b-df-hj-np-tv-xz]{1,3}  # no vowel
        | [бвгджзклмнпстфхцчшщБВГДЖЗКЛМНПСТФХЦЧШЩ] [бвгджзклмнпстфхцчшщ]{1,3}
    )
    | (?P<NAME> \p{Lu}\p{Ll}{1,3} )
    """,
    regex.VERBOSE,
)
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}°]|\.(?=\w)|(?<=\w)['’\"])*$")
_AS_DEVANAGARI = {code: 0x900 + code % 0x80 for code in range(0x980, 0xD80)}


@lru_cache(maxsize=4096)
def last_word(token: str) -> tuple[str, Word]:
    """The word that ends a run of non-spaces, and its kind."""
    word = unicodedata.normalize("NFC", token)
    if not word.isalnum():
        word = found[0] if (found := _LAST_WORD.search(word)) else ""
    if kind := _LISTED.get(word) or _LISTED.get(word[:1].lower() + word[1:]):
        return word, kind
    if not word.isascii() and word.rpartition(".")[2].translate(_AS_DEVANAGARI) in _LETTER_NAMES:
        return word, Word.SHORTENED
    shape = _SHAPES.fullmatch(word)
    return word, Word[shape.lastgroup] if shape and shape.lastgroup else Word.PLAIN
