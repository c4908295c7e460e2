"""Function words that their length does not give away, in the widely written languages."""

from functools import cache

import numpy as np

from anygist.arrays import Bools
from anygist.methods import terms
from anygist.methods.txlasm.words import Words
from anygist.methods.word_lists import StopList

# Left out are those that are a plain word in another language, such as "pendant" and "sein".
_WORDS = """
    about above across after again against almost along already also although always among another
    anyone anything around because been before behind being below between beyond both cannot could
    despite does down during each either else even ever every everyone everything from further have
    having here herself himself however instead into itself just least less like many might more
    most much must neither never nothing often once only onto other others over perhaps quite rather
    really said same says several shall should since some someone something still such than that
    their them themselves then there therefore these they this those though through throughout thus
    toward towards under unless until upon very were what whatever when where whereas whether which
    while whom whose will with within without would your
    ainda agora algum alguma algumas alguns antes apenas aquela aquele assim através como contra
    depois desde dessa desse desta deste disse durante enquanto então entre essas esses estão estava
    foram havia mesma mesmo muitas muito muitos nossa nosso outra outras outro outros pelas pelos
    podem porém porque quais qualquer quando quanto segundo sempre sendo serão seria sobre também
    tinha todas todos
    además ahora algunas algunos aunque cuando cualquier después donde ellos estaba están estas
    estos fueron había hacia hasta mientras misma mismo mucho muchos nuestra nuestro otras otros
    puede pueden según siempre también tiene tienen
    ainsi alors après aussi autre autres avaient avait avant avec avoir beaucoup celle celui
    cependant certains cette chaque comme contre dans depuis elles encore étaient était être jamais
    leurs lorsque même notamment notre parce parmi peuvent plusieurs quand quelques selon toujours
    toutes votre
    allerdings andere anderen außerdem bereits dabei damit deshalb diese diesem diesen dieser dieses
    durch einem einen einer eines einige gegen haben hatte hatten ihrem ihren ihrer immer jedoch
    können konnte müssen nachdem nicht schon seine seinem seinen seiner sollen sollte sondern sowie
    unter während waren welche werden wieder worden wurde wurden zwischen
    anche ancora degli della delle essere hanno mentre nella nelle perché quella quello questa
    questo stata stato sulla
    alleen hebben kunnen moeten omdat onder tegen tijdens tussen volgens wordt zonder
    bardzo będzie dlatego jednak jeszcze która które którego której który których którym którzy
    między natomiast podczas ponieważ przed przez również także tylko według
    более будет всего другие когда которая которого которое которой котором которые который которых
    между может можно однако около очень перед поскольку после потому поэтому против своей своих
    также только через чтобы этого является
    التي الذي الذين اللذين والتي والذي ولكن لكنه كانت وكانت وكان يكون تكون يمكن خلال عندما بينما
    أيضا كذلك وكذلك وذلك عليها عليهم إليها فيها منها بعدما بالإضافة حوالي العديد وقال وقالت وأضاف
    انہوں انہیں لیکن کیونکہ تاہم ہوئے اپنے اپنی کرنے کرتے والے والی ساتھ برای همچنین اینکه
    उन्होंने उन्हें लेकिन क्योंकि इसलिए हालांकि अपने अपनी करने करते द्वारा बताया उनके उनकी इसके
    কিন্তু আমাদের তাদের থেকে হয়েছে করেন বলেন কাছে জন্য বিরুদ্ধে
    כאשר אולם למרות לאחר אחרי לפני בגלל יותר שלהם אותו אותם
    我们 你们 他们 她们 它们 自己 大家 这个 那个 这些 那些 这样 那样 这种 那么 什么 怎么 一个 一些
    一下 因为 所以 但是 可是 不过 虽然 如果 而且 并且 或者 以及 然后 其实 就是 还是 也是 都是 不是
    没有 可以 可能 应该 已经 非常 比较 对于 关于 由于 觉得 表示 时候 现在 里面 包括
    我們 他們 這個 這些 這樣 什麼 一個 因為 雖然 沒有 已經
"""


def function_words(words: Words) -> Bools:
    """The listed words, and in Chinese their letters. "after-school" is not "after"."""
    text = words.text
    listed = _listed().covers(terms.Words.of(text))
    return np.logical_and.reduceat(listed, text.token_starts.searchsorted(words.starts))


@cache
def _listed() -> StopList:
    return StopList([_WORDS], segmented=False)
