"""Hunt for text that crashes a reader or is slow. This is not part of the tests.

    python -m benchmarks.fuzz_text [examples]

Hypothesis steers towards the most CPU time. Add what it finds to speed_text.py, and a crash to
tests/solver/test_any_text.py.
"""

import sys
from functools import partial

from hypothesis import HealthCheck, given, settings, target
from hypothesis import strategies as st

from benchmarks.speed_text import READERS, SLOW_PIECES, seconds
from solver.limits import MAX_ANSWER_LENGTH

PIECES = [
    *"0112499+-*/^!√².,;=()[]{} \n:xK½⁹`。、|_~&<>\\\u0305\0\ud800半は",
    *["**", "sqrt", "pow(", r"\frac", r"\overline{", ".(4)", "...", "!!", "1/2", "1,000", "9^99"],
    *["add", "times", "is", "step", "target", "mal", "zwei", "<p>", " / ", ").("],
    *["and", "≈", "~~", "<answer>", "</answer>", "\\boxed{", "answer:"],
    *SLOW_PIECES,
]
runs = st.tuples(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), st.integers(1, 200))
texts = st.lists(runs, max_size=4).map(lambda each: "".join(unit * n for unit, n in each))


def main(examples: int) -> None:
    worst = dict.fromkeys(READERS, (0.0, ""))

    @settings(
        max_examples=examples, deadline=None, database=None, suppress_health_check=[*HealthCheck]
    )
    @given(texts | st.text())
    def read(text: str) -> None:
        text = text[:MAX_ANSWER_LENGTH]
        for name, readers in READERS.items():
            taken = max(seconds(partial(each, text), repeats=1) for each in readers)
            target(taken, label=name)
            worst[name] = max(worst[name], (taken, text))

    read()
    for name, (taken, text) in worst.items():
        print(f"{name}: {taken * 1000:.1f} ms for {text!r}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
