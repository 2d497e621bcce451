# /// script
# requires-python = ">=3.11"
# dependencies = ["scikit-learn"]
# ///
"""Rebuilds the intent model's weights.

    uv run scripts/train_intents.py REQUESTS.jsonl

Each line of that file is {"set": ..., "text": ..., "actions": [...]}; see docs/language.md. Only
the sets clinc and snips are learned from, with scripts/intent_examples.txt. Every fifth line is
left out, so that it can measure the result.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

sys.path.insert(0, str(Path(__file__).parents[1] / "src"))

from fairweather.agent.phrases.intents import INTENTS, SCALE, WEIGHTS, features_of
from fairweather.language.engine.words import split_words

EXAMPLES = Path(__file__).with_name("intent_examples.txt")
# The share of each source. Snips is large and alike, and our own examples are few and varied.
SOURCES = {"clinc": 1.0, "snips": 0.4, "own": 3.0}
SMALLEST_WEIGHT = 0.12

Example = tuple[str, str, str]  # source, intent, text


def corpus(path: Path) -> Iterator[Example]:
    for index, line in enumerate(path.read_text("utf-8").splitlines()):
        case = json.loads(line)
        if index % 5 != 4 and case["set"] in SOURCES:
            intent = (case["actions"] or ["other"])[-1]
            if intent == "travel.sights" and " in " not in case["text"]:
                continue  # the corpus has one label for where to go and for what to do there
            yield case["set"], intent if intent in INTENTS else "other", case["text"]


def own_examples() -> Iterator[Example]:
    intent = "other"
    for line in EXAMPLES.read_text("utf-8").splitlines():
        if line.startswith("= "):
            intent = line[2:]
        elif line and not line.startswith("#"):
            yield "own", intent, line


def main() -> None:
    examples = [*corpus(Path(sys.argv[1])), *own_examples()]
    features = [features_of(split_words(text).keys) for _, _, text in examples]
    seen = Counter(feature for each in features for feature in each)
    vectorizer = DictVectorizer()
    rows = [{name: 1 for name in sorted(each) if seen[name] > 1} for each in features]
    model = LogisticRegression(C=8, max_iter=500, fit_intercept=False).fit(
        vectorizer.fit_transform(rows),
        [INTENTS.index(intent) for _, intent, _ in examples],
        sample_weight=[SOURCES[source] for source, _, _ in examples],
    )
    lines = [
        "\t".join([name, *(str(round(weight * SCALE)) for weight in weights)])
        for name, weights in zip(vectorizer.feature_names_, model.coef_.T, strict=True)
        if max(map(abs, weights)) >= SMALLEST_WEIGHT
    ]
    header = "\t".join(["feature", *INTENTS])
    WEIGHTS.write_text("\n".join([header, *lines, ""]), "utf-8", newline="\n")
    print(f"{len(lines)} features from {len(examples)} sentences")


if __name__ == "__main__":
    main()
