import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times import when

TIMES = {
    "9": (9, 0),
    "9:30": (9, 30),
    "930": (9, 30),
    "9pm": (21, 0),
    "9.30 P.M.": (21, 30),
    "21:00": (21, 0),
    "21h": (21, 0),
    "２１：０５": (21, 5),
    "12am": (0, 0),
    "12pm": (12, 0),
    "noon": (12, 0),
    "24:00": (0, 0),
    "9時": (9, 0),
    "午前0時5分": (0, 5),
    "午後９時30分": (21, 30),
    "晚上9点半": (21, 30),
    "晚上9點": (21, 0),
}
DAYS = {
    "every day": "MTWTFSS",
    "Weekdays": "MTWTF--",
    "weekends": "-----SS",
    "mon wed fri": "M-W-F--",
    "Tuesdays and Thursdays": "-T-T---",
    "Fri-Mon": "M---FSS",
    "mon to wed, sun": "MTW---S",
    "月水金": "M-W-F--",
    "月曜日から水曜日まで": "MTW----",
    "土・日": "-----SS",
    "毎日": "MTWTFSS",
    "周一至周五": "MTWTF--",
    "禮拜一到禮拜五": "MTWTF--",
    "每周二、四和星期天": "-T-T--S",
}


@pytest.mark.parametrize("text", TIMES)
def test_times(text):
    assert divmod(when.minute_of_day(text), 60) == TIMES[text]


@pytest.mark.parametrize("text", DAYS)
def test_days(text):
    assert when.weekdays(text) == sum(1 << n for n, day in enumerate(DAYS[text]) if day != "-")


@pytest.mark.parametrize(
    ("read", "option", "texts"),
    [
        (when.minute_of_day, "time", ["", "25", "9:60", "13pm", "0am", "soon", "晚上12点"]),
        (when.weekdays, "days", ["", ",", "t", "mon-", "never"]),
    ],
)
def test_what_is_unclear_is_refused_by_the_options_name(read, option, texts):
    for text in texts:
        with pytest.raises(when.UnreadableError) as refusal:
            read(text)
        assert (refusal.value.option, refusal.value.text) == (option, text)


@given(st.text("0123456789:.hapm -,otnuesw", max_size=8) | st.text(max_size=8))
def test_any_text_is_refused_or_read_as_something_usable(text):
    for read, usable in (when.minute_of_day, range(24 * 60)), (when.weekdays, range(1, 128)):
        try:
            value = read(text)
        except when.UnreadableError:
            continue
        assert value in usable


@pytest.mark.parametrize(("read", "text"), [(when.minute_of_day, "9"), (when.weekdays, "mon")])
def test_a_text_over_the_limit_is_refused_unread(read, text):
    assert read(text.ljust(when.LONGEST)) == read(text)
    with pytest.raises(when.UnreadableError):
        read(text.ljust(when.LONGEST + 1))
