"""Strategies for texts in many scripts, tidy and not."""

from hypothesis import strategies as st

SCRIPTS = [
    (["the", "river", "Rose", "bridge", "closed", "after", "Straße", "4.5", "don't"], " ", ". "),
    (["река", "Мост", "закрыли", "после", "дождя", "ещё"], " ", "! "),
    (["النهر", "جِسْر", "أغلق", "بعد", "المطر", "ﻻ"], " ", "؟ "),
    (["دریا", "پل", "بند", "ہوا", "بارش"], " ", "۔"),
    (["नदी", "पुल", "बंद", "बारिश", "में"], " ", "। "),
    (["河水", "上涨", "桥", "关闭", "WTO", "𠮷", "、"], "", "。"),
    (["แม่น้ำ", "สะพาน", "ปิด", "ฝนตก"], "", " "),
    (["강이", "다리를", "닫았다", "\u1112\u1161\u11ab", "🚀"], " ", ".\r\n"),
    (["ALL", "CAPITALS", "HERE", "NOW"], " ", ".\n\n"),
    (["so", "um", "we", "went", "on"], " ", " "),
]


@st.composite
def sentence(draw):
    words, gap, stop = draw(st.sampled_from(SCRIPTS))
    return gap.join(draw(st.lists(st.sampled_from(words), min_size=1, max_size=14))) + stop


prose = st.lists(sentence(), min_size=1, max_size=14).map("".join)
texts = prose | prose.map(lambda text: text * 3) | st.text(max_size=60)
budgets = st.one_of(
    st.just({}),
    st.fixed_dictionaries({"words": st.integers(1, 60)}),
    st.fixed_dictionaries({"chars": st.integers(1, 300)}),
    st.fixed_dictionaries({"sentences": st.integers(1, 6)}),
    st.fixed_dictionaries({"ratio": st.floats(0.01, 1)}),
)
