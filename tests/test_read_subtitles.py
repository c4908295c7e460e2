import pytest
from hypothesis import given
from hypothesis import strategies as st

from anygist import read

SRT = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<i>The harbour closed
in</i>

2
00:00:03,000 --> 00:00:04,500
1984

3
00:00:04,500 --> 00:00:06,000
[wind howls] after a storm.

4
01:00:09,250 --> 01:00:11,000
- Who paid?
- Fish &amp; Co.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n", " \n"])
def test_cues_become_running_text_with_times(newline):
    document = read(SRT.replace("\n", newline).encode())
    assert document.text == "The harbour closed in 1984 after a storm.\n\nWho paid?\n\nFish & Co."
    assert document.time_at(document.text.index("storm")) == 4.5
    assert document.time_at(document.text.index("Fish")) == 3609.25


def test_rolling_captions_are_read_once():
    cues = [" \nthe<00:00:00.500><c> harbour</c>", "the harbour\n ", "the harbour\nis"]
    cues += ["the harbour\nis open"]
    timed = (f"00:0{n}.000 --> 00:0{n + 1}.000 align:start\n{cue}" for n, cue in enumerate(cues))
    document = read("\n\n".join(["WEBVTT\nKind: captions", *timed]).encode())
    assert (document.text, document.times) == ("the harbour is open", ((0, 0), (12, 2), (15, 3)))


def test_names_notes_and_voices_stay_out():
    text = (
        "WEBVTT\n\nfirst\n00:01.000 --> 00:02.000\n<v Ana>港口在星期一\n\nNOTE check this\n\n"
        "00:02.000 --> 00:03.000\n重新\n\nthird\n00:03.000 --> 00:04.000\n开放。\n"
    )
    assert read(text.encode()).text == "港口在星期一重新开放。"


@given(st.lists(st.lists(st.sampled_from(["Yes.", "no", "12", "boat"]), min_size=1), min_size=1))
def test_separate_cues_lose_no_word(cues):
    text = "".join(
        f"{n + 1}\n00:{n:02}:00,000 --> 00:{n:02}:01,000\n{' '.join(words)}\n\n"
        for n, words in enumerate(cues)
    )
    document = read(text.encode())
    assert document.text.split() == [word for words in cues for word in words]
    assert [second for _, second in document.times] == [60 * n for n in range(len(cues))]
