import io
import logging

from bot.hosting.logs import CountingHandler


def test_repeated_trouble_is_written_three_times_and_then_counted():
    log, written = logging.Logger("bot"), io.StringIO()
    log.addHandler(handler := CountingHandler(written))

    def fail(numbers):
        for number in numbers:
            log.warning("Answer %d failed", number)

    fail(range(100))
    log.warning("Something else")
    handler.write_counts()
    fail([100])
    handler.close()
    assert written.getvalue().splitlines() == [
        "Answer 0 failed",
        "Answer 1 failed",
        "Answer 2 failed",
        "Something else",
        "97 more like this in the last minute: Answer 99 failed",
        "Answer 100 failed",
    ]
