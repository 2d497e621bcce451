# /// script
# requires-python = ">=3.11"
# dependencies = ["spylls==0.1.7", "wordfreq==3.1.1"]
# ///
"""Rebuilds the list of everyday English words, which tells a typo or a name from a real word.

    uv run scripts/build_words.py

A word is kept if it is among the most used and the SCOWL dictionary has it in lower case.
"""

from pathlib import Path

from spylls.hunspell import Dictionary
from wordfreq import top_n_list

TARGET = Path(__file__).parents[1] / "src/fairweather/language/data/words.txt"
MOST_USED = 40_000


def main() -> None:
    dictionary = Dictionary.from_files("en_US")
    common = (word for word in top_n_list("en", MOST_USED) if word.isascii() and word.isalpha())
    words = sorted(word for word in common if len(word) > 2 and dictionary.lookup(word))
    TARGET.write_text("\n" + "\n".join(words) + "\n", "ascii", newline="\n")
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
