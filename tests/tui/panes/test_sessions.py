import random

import pytest

from ctxbench.tui.panes.base import JumpTarget
from ctxbench.tui.panes.sessions.replay_model import ReplayLoader
from tests.claude.transcripts.samples import (
    MIGRATIONS_RULE,
    MODELS_MD,
    READ_MODEL,
    TRANSCRIPT_PATH,
    build_call,
    build_heredoc_step,
    build_prompt,
    build_result,
    create_shop_host,
    encode_records,
    write_records,
    write_session,
)
from tests.cli.test_replay import create_adversarial_host

pytestmark = pytest.mark.usefixtures("utc_time_zone")

SIZES = pytest.mark.parametrize("size", [(80, 24), (200, 50)], ids=["small", "wide"])
STEPS = [
    READ_MODEL | {"tokens": 20_000},
    {"agent": "Explore", "task": "Find the tax", "steps": [{"read": "lib/tax.rb"}]},
    {"edit": "app/models/order.rb", "answer": "approved"},
    build_heredoc_step("db/a.rb"),  # step 9
    {"prompt": "Now the pots"},
    {"bash": "bundle exec rspec", "timeout": 120, "tokens": 60_000},
    {"compact": "auto"},
    build_heredoc_step("app/models/pot.rb"),  # step 13
    {"say": "Done."},
]


@pytest.fixture
def host(create_host):
    host = create_shop_host(create_host)
    write_session(host, *STEPS, title="Add tea", started="2026-09-02T09:00:00Z")
    write_session(host, READ_MODEL, id="old", title="Look around", version="2.1.240", launch=[])
    return host


@pytest.fixture
def driver(open_workbench, host):
    return open_workbench(host, pane="sessions")


@pytest.fixture
def replay_driver(driver):
    return driver.press("enter")


def get_step_number(driver):
    return driver.pane.replay_view.row + 1


@SIZES
def test_session_list_shows_misses_of_selected_session(open_workbench, host, screen_snapshot, size):
    driver = open_workbench(host, pane="sessions", size=size)
    assert f"step 9 ⚠ {MIGRATIONS_RULE} never loaded." in driver.get_widget_text("#session-summary")
    assert driver.pane_text == screen_snapshot


@SIZES
def test_session_list_opens_replay_at_first_miss(open_workbench, host, screen_snapshot, size):
    driver = open_workbench(host, pane="sessions", size=size).press("n")
    assert (get_step_number(driver), "written with a shell heredoc" in driver.get_widget_text("#step")) == (9, True)
    assert driver.pane_text == screen_snapshot


def test_statistics_open_miss_and_escape_returns(open_workbench, host, screen_snapshot):
    driver = open_workbench(host, pane="sessions", size=(80, 24)).press("t", "j")
    assert driver.pane_text == screen_snapshot
    assert get_step_number(driver.press("enter")) == 13
    assert "Across 2 sessions" in driver.press("escape").text
    assert "2 sessions · 2 misses" in driver.press("escape").text


def test_statistics_expand_older_misses(open_workbench, host):
    for number in range(4):
        write_session(host, build_heredoc_step("db/a.rb"), id=f"more{number}")
    driver = open_workbench(host, pane="sessions").press("t").click("… and 2 more", times=2)
    assert driver.get_widget_text("#session-statistics").count("never loaded") == 5


def test_click_switches_between_list_and_statistics_on_wide_screen(open_workbench, host):
    driver = open_workbench(host, pane="sessions", size=(200, 50)).click("3f2a0000 step 13", times=2)
    assert get_step_number(driver) == 13
    assert driver.press("escape").pane.active_view is driver.pane.statistics_view
    assert driver.click("Look around").pane.active_view is driver.pane.list_view


def test_empty_session_list_shows_hint(open_workbench, screen_snapshot):
    driver = open_workbench({}, pane="sessions", size=(80, 24))
    assert driver.pane_text == screen_snapshot
    assert ("e edit" in driver.lines[-1], "y copy" in driver.lines[-1]) == (False, False)
    assert "With sessions" in driver.press("enter", "n", "t", "enter").text


def test_session_list_folds_empty_and_warm_up_sessions(open_workbench, host):
    write_records(host, build_prompt("Warmup"), path=TRANSCRIPT_PATH.replace("3f2a", "warm"))
    host.get_path(TRANSCRIPT_PATH).with_name("blank.jsonl").touch()
    driver = open_workbench(host, pane="sessions")
    assert "e edit" in driver.lines[-1]
    text = driver.get_widget_text("#session-list")
    assert ("2 empty or warm-up sessions" in text, "blank" in text, "Warmup" in text) == (True, False, False)
    text = driver.press("G", "enter").get_widget_text("#session-list")
    assert ("blank" in text, "Warmup" in text) == (True, True)


def test_replay_shows_matching_line_of_result(open_workbench, host):
    output = "ok\n" * 500 + "KeyError: teapot"
    write_records(host, build_call("a", tool_input={"command": "make"}), build_result("a", output))
    driver = open_workbench(host, pane="sessions").jump_to_pane("sessions", JumpTarget(name=TRANSCRIPT_PATH))
    assert "KeyError: teapot" in driver.press("slash").type("teapot").press("enter").get_widget_text("#step")


def test_session_list_search_filters_rows(driver):
    assert "Add tea" not in driver.press("slash").type("around").get_widget_text("#session-list")
    assert "1 of 2 sessions · 0 misses" in driver.text
    assert "Add tea" in driver.press("escape", "escape").get_widget_text("#session-list")


def test_replay_keys_jump_to_matches_and_wrap_around(replay_driver):
    assert [get_step_number(replay_driver.press(key)) for key in ("n", "n", "n", "N", "A", "a", "a", "]")] == [
        9,
        13,
        9,
        13,
        12,
        1,
        3,
        6,
    ]


def test_replay_side_panels_show_state_at_selected_step(replay_driver):
    replay_driver.resize(200, 50)
    assert MODELS_MD not in replay_driver.get_widget_text("#in-context")
    assert f"+ {MODELS_MD} ~16 tokens" in replay_driver.press("a").get_widget_text("#in-context")
    assert "order.rb read" in replay_driver.get_widget_text("#accessed-files")
    assert f"⚠ {MODELS_MD} missing" in replay_driver.press("n", "n").get_widget_text("#in-context")
    assert "pot.rb ⚠ miss" in replay_driver.get_widget_text("#accessed-files")
    assert f"✕ {MODELS_MD} dropped" in replay_driver.press("j").get_widget_text("#in-context")


def test_context_panel_inherits_files_only_for_fork(open_workbench, host):
    write_session(host, READ_MODEL, {"agent": "fork", "steps": [{"bash": "ls"}]}, {"agent": "Plan"}, id="forked")
    driver = open_workbench(host, pane="sessions").jump_to_pane("sessions", JumpTarget(name="forked"))
    assert MODELS_MD in driver.click("Launch fork").get_widget_text("#in-context")
    assert MODELS_MD not in driver.click("Launch Plan").get_widget_text("#in-context")


def test_replay_cycles_side_panels_on_small_screen(open_workbench, host):
    driver = open_workbench(host, pane="sessions", size=(80, 24)).press("enter")
    assert [title in driver.press("v").text for title in ("In context", "Accessed files", "Step 1")] == [True] * 3


def test_replay_enter_shows_recorded_file_text(replay_driver, host):
    host.write({MODELS_MD: "Rewritten since."})
    assert "Keep money in whole cents" in replay_driver.press("a", "enter").text


def test_replay_search_and_filter_limit_timeline(replay_driver, screen_snapshot):
    replay_driver.press("slash").type("pot").press("enter")
    assert (list(replay_driver.pane.replay_view.panels.timeline.timeline_rows), replay_driver.pane_text) == (
        [9, 12],
        screen_snapshot,
    )
    replay_driver.press("escape", "f").type("failures").press("enter")
    assert (get_step_number(replay_driver), "cut off by its timeout" in replay_driver.get_widget_text("#step")) == (
        11,
        True,
    )
    assert get_step_number(replay_driver.press("n")) == 13


def test_playback_stops_at_last_step(open_workbench, host, monkeypatch):
    monkeypatch.setattr("ctxbench.tui.panes.sessions.replay_view.PLAYBACK_INTERVAL_SECONDS", 0.01)
    driver = open_workbench(host, pane="sessions").press("enter", "space")
    assert get_step_number(driver.wait_until(lambda: not driver.pane.replay_view.is_playing)) == 14


def test_token_plot_click_selects_step(replay_driver):
    assert get_step_number(replay_driver.click("≡─")) == 12


def test_follow_mode_stays_on_last_step(replay_driver, host):
    replay_driver.press("F")
    appended_bytes = encode_records(build_call("new", tool_input={"command": "make tea"}), build_result("new"))
    with host.get_path(TRANSCRIPT_PATH).open("ab", buffering=0) as transcript_file:
        transcript_file.write(appended_bytes[:40])
        assert "half written" in replay_driver.run_in_app(replay_driver.pane.replay_view.poll).text
        transcript_file.write(appended_bytes[40:])
    assert (
        get_step_number(replay_driver.run_in_app(replay_driver.pane.replay_view.poll)),
        "make tea" in replay_driver.get_widget_text("#step"),
    ) == (15, True)
    assert not replay_driver.press("k").pane.replay_view.is_following


def test_loader_repeats_final_model_while_transcript_is_unchanged(host):
    loader = ReplayLoader(host.workspace, TRANSCRIPT_PATH)
    *_, model = loader.iter_updates()
    assert (model.replay.is_analyzed, list(loader.iter_updates())) == (True, [model])


def test_session_list_refreshes_after_replay(replay_driver, host):
    write_session(host, build_heredoc_step("db/b.rb"), id="new", title="Started meanwhile")
    assert "3 sessions · 3 misses" in replay_driver.press("escape").text


def test_replay_detects_truncated_or_deleted_transcript(replay_driver, host):
    replay_driver.press("G")
    write_records(host, build_call("only"))
    assert get_step_number(replay_driver.run_in_app(replay_driver.pane.replay_view.poll)) == 2
    host.get_path(TRANSCRIPT_PATH).unlink()
    assert "does not exist" in replay_driver.run_in_app(replay_driver.pane.replay_view.poll).press(
        "j", "n", "v", "space"
    ).get_widget_text("#timeline")


def test_open_dialog_accepts_path(driver, host):
    write_session(host, READ_MODEL, id="kim", title="From Kim", cwd="/Users/kim/repo", directory="/tmp")
    driver.press("o").type("/tmp/k").press("enter")
    assert "From Kim" in driver.text
    assert "It ran in /Users/kim/repo" in driver.get_widget_text("#step")


def test_why_arguments_describe_miss_in_replay(driver):
    arguments = driver.press("n").pane.get_why_arguments()
    assert (arguments.target.endswith(MIGRATIONS_RULE), arguments.accessed_path.endswith("db/a.rb")) == (True, True)


def test_why_arguments_describe_miss_in_list_and_statistics(driver):
    assert driver.pane.get_why_arguments().accessed_path.endswith("db/a.rb")
    file_names = [
        driver.press(*keys).pane.get_why_arguments().accessed_path.rpartition("/")[2] for keys in ("tn", "n", "n")
    ]
    assert (set(file_names), file_names[0]) == ({"a.rb", "pot.rb"}, file_names[2])


def test_open_dialog_is_available_in_statistics(driver):
    assert "Open a transcript" in driver.press("t", "o").text


def test_failed_open_clears_previous_titles(replay_driver):
    text = replay_driver.press("escape", "o").type("zz").press("enter").text
    assert ("No session has an id" in text, "Step 1" in text) == (True, False)


def test_control_characters_and_secrets_are_never_displayed(open_workbench, create_host):
    driver = open_workbench(create_adversarial_host(create_host), pane="sessions", size=(200, 50))
    screens = [driver.text, driver.press("enter").text, *(driver.press("j").text for _ in range(11))]
    assert "[bold]" in screens[0]
    assert not any(forbidden in text for text in screens for forbidden in ("\x1b", "\x07", "\u202e", "s3cr3t"))


def test_pane_survives_random_keys_and_resizes(driver):
    rng = random.Random(5)
    keys = "enter enter escape a A n N ] [ v t f F j j k h l G g tab space slash x".split()
    for _ in range(25):
        driver.press(*rng.choices(keys, k=4), wait=False).wait_until_idle()
        if rng.random() < 0.25:
            driver.resize(*rng.choice([(30, 8), (80, 24), (200, 50)]))
    assert "Add tea" in driver.resize(120, 36).press(*["escape"] * 5).text


def test_transcript_without_usage_records_has_no_token_figures(open_workbench, create_host):
    host = create_shop_host(create_host)
    write_records(host, build_prompt("Add tea"))
    text = open_workbench(host, pane="sessions", size=(200, 50)).press("enter").pane_text
    assert "size not recorded" in text
    assert " 0 tokens" not in text
