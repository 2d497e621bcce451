import random

from rapidfuzz.distance import OSA

from fairweather.core.spelling import closest, near


def test_longer_words_may_have_more_slips():
    words = ["car", "milk", "dentist"]
    found = [closest(typed, words) for typed in ("cat", "mlik", "malt", "dnetsit")]
    assert found == [None, "milk", None, "dentist"]


def test_the_quick_check_loses_no_near_word():
    rng = random.Random(1)
    words = sorted({"".join(rng.choices("abcdef", k=rng.randint(2, 6))) for _ in range(300)})
    for typed in words[::10]:
        for slips in (1, 2):
            expected = {word for word in words if OSA.distance(typed, word) <= slips}
            assert {word for word, _ in near(typed, words, slips)} == expected
