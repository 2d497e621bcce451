"""The installed command, as scripts and terminals meet it."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairweather.core.replies import Span, line
from fairweather.interfaces.terminal.output import columns, render
from tests.support.needs import program
from tests.support.users import COMMAND


def test_statuses_and_streams(fw):
    failed = fw("--json", "complete", "t9")
    reply = json.loads(failed.stdout)
    assert (failed.returncode, reply["ok"], reply["action"]) == (1, False, "tasks.complete")
    assert reply["text"] == failed.stderr.strip() == "There is no task t9."
    lost = fw("--json", "how do I remove a wine stain")
    assert (lost.returncode, json.loads(lost.stdout)["action"]) == (2, None)


def test_a_pipe_gets_one_reply_a_line_and_no_greeting(fw):
    run = fw("--json", input="\ufeffadd a\r\n\nview\nquit\nadd never\n")
    assert [json.loads(text)["action"] for text in run.stdout.splitlines()] == [
        *("tasks.add", "tasks.list")
    ]


def test_the_next_command_answers_a_question(fw):
    fw(input="add call Mom\nadd call Sam\n")
    assert fw("complete", "call").returncode == 2
    assert fw.json("2")["data"]["tasks"][0]["title"] == "call Sam"


@pytest.mark.parametrize(
    "words", ["service the boiler", "run 5k tomorrow", "import more coffee tomorrow"]
)
def test_a_first_word_is_a_command_only_when_the_rest_fits(fw, words):
    assert "question" in fw.json(*words.split())


def test_a_mistyped_option_is_an_error_and_not_a_task(fw):
    for words in (["--jsn", "add", "x"], ["export", "--fromat", "csv"]):
        run = fw(*words)
        assert (run.returncode, "--help" in run.stderr) == (2, True)


def test_the_demo_touches_nothing_real(fw, standin, tmp_path):
    run = fw("--demo", input="add a\nweather in Oslo\n")
    assert "simulated" in run.stdout.lower()
    assert standin.log == []
    assert not (tmp_path / "fairweather").exists()


def test_control_characters_never_reach_the_output(fw, user):
    user.do("tasks.add", title="a\x1b[2Jb\x9b\u202e", notes="\x1b]0;x\x07", tags=["\x1bc"])
    run = fw(input="view\nshow 1\nsearch \x1b[31m\ncomplete \x1b[31m\n")
    assert "a[2Jb" in run.stdout
    assert not set("\x1b\x9b\x07\u202e") & set(run.stdout + run.stderr)


def test_bytes_that_are_not_text_get_a_message(fw):
    run = subprocess.run([COMMAND, "add", b"caf\xe9"], env=fw.environ, capture_output=True)
    assert (run.returncode, b"not text" in run.stderr) == (1, True)


def test_a_request_past_the_limit_is_refused(user):
    assert "the limit is 10,000" in user.ask("add " + "x" * 10_000).error


def test_a_task_request_loads_nothing_heavy(fw):
    script = (
        "import sys; from fairweather.interfaces.cli import main; main();"
        "print(*sys.modules, file=sys.stderr)"
    )
    requests = "add call Mom tomorrow at 5pm\nview\nsearch mom\ncomplete 1\n"
    run = subprocess.run(
        [sys.executable, "-c", script],
        env=fw.environ,
        input=requests,
        text=True,
        capture_output=True,
    )
    heavy = "httpx2 starlette pydantic prompt_toolkit holidays dateutil importlib.metadata asyncio"
    assert "completed" in run.stdout
    assert not set(heavy.split()) & set(run.stderr.split())


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="/"), max_size=120)))
def test_wrapping_fits_and_loses_nothing(texts):
    spans = line(*(Span(text, "strong") for text in texts))
    shown = render([spans])
    assert all(columns(row) <= 80 for row in shown.split("\n"))
    assert "".join(shown.split()) == "".join("".join(span.text for span in spans).split())


@pytest.mark.parametrize(
    ("typed", "word"),
    [("fw exp", "export"), ("fw export --format tas", "taskwarrior"), ("fw add x +ho", "+home")],
)
def test_bash_completion(fw, typed, word):
    fw("add", "paint", "+home")
    script = (
        'eval "$("$0" completion bash)"; COMP_LINE=$1; COMP_POINT=${#1};'
        ' _fairweather "$0"; echo "${COMPREPLY[@]}"'
    )
    run = subprocess.run(
        [program("bash"), "-c", script, COMMAND, typed],
        env=fw.environ,
        text=True,
        capture_output=True,
    )
    assert run.stdout.split() == [word]


@pytest.mark.parametrize("words", ["config units", "completion tcsh"])
def test_words_that_fit_neither_a_command_nor_a_sentence_get_the_command_s_usage(fw, words):
    run = fw(*words.split())
    assert (run.returncode, f"fairweather {words.split()[0]} --help" in run.stderr) == (2, True)


def redirected(fw, command):
    return subprocess.run(
        [program("bash"), "-c", f'"$0" {command}', COMMAND],
        env=fw.environ,
        capture_output=True,
        text=True,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_reply_that_cannot_be_written_says_whether_the_request_was_done(fw):
    run = redirected(fw, "--json add a >/dev/full")
    assert (run.returncode, run.stderr) == (
        1,
        "That was done, but its reply could not be written: No space left on device.\n",
    )
    assert redirected(fw, "--json complete t9 >/dev/full").stderr == "There is no task t9.\n"
    assert redirected(fw, "how do I remove a wine stain 2>/dev/full").returncode == 2


def test_joined_files_may_each_start_with_a_byte_order_mark(fw):
    assert fw(input="\ufeffadd a\n\ufeffadd b\n").stdout.splitlines()[1] == "Task 'b' added."


def test_titles_and_backups_are_completed(fw):
    fw(input="add pay the plumber\nadd other\n")
    assert fw("completion", "bash", "--line=fw complete plu").stdout.split() == ["plumber"]
    backups = fw.json("restore")["data"]["backups"]
    assert fw("completion", "bash", "--line=fw restore ").stdout.split() == ["latest", *backups]


def test_a_closed_stream_is_an_empty_one(fw):
    runs = [redirected(fw, command) for command in ("add a >&-", "<&-", "complete t9 2>&-")]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, ""), (0, ""), (1, "")]
    assert fw("view").stdout == "1. [ ] a\n"
