import pytest

from ctxbench.claude.transcripts.storage import stat_transcript
from ctxbench.features.replay.causes import ShellWriteMiss
from ctxbench.features.replay.replay import open_replay
from tests.claude.transcripts.samples import (
    MIGRATIONS_RULE,
    MODELS_MD,
    READ_MODEL,
    TRANSCRIPT_PATH,
    build_heredoc_step,
    create_shop_host,
    write_session,
)
from tests.support.fake_host import REPO

WRITE_MODEL = build_heredoc_step("app/models/tea.rb")
DIFF = "--- a/db/schema.rb\n+++ b/db/schema.rb\n@@ -1 +1 @@\n-x\n+y"


def find_misses(host, transcript_path=TRANSCRIPT_PATH):
    misses = host.run("replay", transcript_path, "--json").json["misses"]
    return [
        (miss["file"].removeprefix(f"{REPO}/"), miss["kind"], miss["step"], miss["cause"]["code"]) for miss in misses
    ]


@pytest.fixture
def replay_misses(create_host):
    def run_replay(*steps, files=None, **script):
        host = create_shop_host(create_host, files)
        return find_misses(host, write_session(host, *steps, **script))

    return run_replay


def test_heredoc_after_directory_listing_is_miss(create_host):
    host = create_shop_host(create_host)
    write_session(host, {"bash": "ls app/models"}, WRITE_MODEL, build_heredoc_step("app/models/pot.rb"))
    (miss,) = host.run("replay", "--json").json["misses"]
    assert (miss["kind"], miss["step"], miss["arrived"], len(miss["changed"])) == ("never", 4, None, 2)
    file = stat_transcript(host.config.files.create_snapshot(), TRANSCRIPT_PATH)
    cause = open_replay(host.workspace, file).analysis.misses[0].cause
    assert cause.template is ShellWriteMiss.NO_HOOK
    assert cause.parameters == {"path": "app/models/tea.rb", "method": "a shell heredoc"}


@pytest.mark.parametrize(
    "command",
    [
        "echo x >> db/schema.rb",
        "cd db && sed -i s/x/y/ schema.rb",
        "cd db || exit 1; echo x | tee schema.rb",
        "cp lib/tax.rb db/",
        "bash -c 'echo x > db/new.rb'",
        "sed -i s/x/y/ db/*.rb",
        'for f in db/*.rb; do sed -i s/x/y/ "$f"; done',
        "for n in a b; do echo x > db/$n.rb; done",
        "grep -q x lib/tax.rb && sed -i s/x/y/ db/schema.rb",
        "mkdir -p db/new && echo x > db/new/a.rb; ls",
        "echo x > db/a.rb; true || echo x > lib/data.rb",
        "find db -name '*.rb' -exec sed -i s/x/y/ {} +",
        "find db -type f -print0 | xargs -0 perl -pi -e s/x/y/",
        "grep -rl x db | xargs -I{} sed -i s/x/y/ {}",
        "cd db && rg -l x | xargs sed -i s/x/y/",
        f"git apply <<'EOF'\n{DIFF}\nEOF",
        f"cat <<'EOF' | patch -p1\n{DIFF}\nEOF",
        "python3 - <<'EOF'\np = 'db/schema.rb'\ns = open(p).read()\nopen(p, 'w').write(s)\nEOF",
        "cd db && python -c \"from pathlib import Path; Path('new.rb').write_text('x')\"",
        "uv run python <<'EOF'\nout = Path('db/schema.rb')\nout.write_text('x')\nEOF",
        "node -e \"require('fs').writeFileSync('db/a.js', 'x')\"",
    ],
)
def test_shell_write_is_detected(replay_misses, command):
    assert replay_misses({"bash": command}) == [(MIGRATIONS_RULE, "never", 3, "shell-write")]


@pytest.mark.parametrize(
    "step",
    [
        {"bash": "grep x db/schema.rb > /dev/null 2>&1"},
        {"bash": "echo 'a > db/schema.rb'"},
        {"bash": "rake > db/run.log"},
        {"bash": "test -f db/schema.rb || echo x > db/schema.rb"},
        {"bash": "[ -f db/new.rb ] && sed -i s/x/y/ db/new.rb; ls"},
        {"bash": "[[ -f db/new.rb ]] && sed -i s/x/y/ db/new.rb; ls"},
        {"bash": "grep -q z db/schema.rb && sed -i s/z/y/ db/schema.rb || true"},
        {"bash": "for f in db/*.rb; do if false; then sed -i s/x/y/ $f; fi; done"},
        {"bash": "rspec && sed -i s/x/y/ db/schema.rb && ls", "fails": True},
        {"bash": "ls lib; sed -i s/x db/schema.rb", "fails": True},
        {"bash": "find db -name '*.rb' -exec sed s/x/y/ {} +"},
        {"bash": "grep -rl x db | xargs grep -i y > lib/found.rb"},
        {"bash": "cat db/schema.rb | xargs sed -i s/x/y/"},
        {"bash": f"git apply --check <<'EOF'\n{DIFF}\nEOF"},
        {"bash": "if false; then echo x > db/schema.rb; fi"},
        {"bash": "echo x > db/try.rb; ruby db/try.rb; rm db/try.rb"},
        {"bash": "false && echo x > db/schema.rb", "fails": True},
        {"bash": "python3 -c \"print(open('db/schema.rb', 'r').read())\""},
        {"bash": "python3 -c \"p = 'db/schema.rb'; p = other(); open(p, 'w')\""},
        {"bash": "python3 -c \"p = 'db/schema.rb' + '.bak'; open(p, 'w')\""},
        {"bash": "cat > lib/a.py <<'EOF'\nopen('db/schema.rb', 'w')\nEOF"},
        build_heredoc_step("db/a.rb") | {"answer": "refused"},
        build_heredoc_step("db/a.rb") | {"answer": "denied"},
        build_heredoc_step("/tmp/db/a.rb"),
        build_heredoc_step("lib/a.rb"),
        build_heredoc_step(MODELS_MD),
        {"edit": "db/schema.rb", "fails": True},
    ],
    ids=str,
)
def test_call_without_certain_source_change_is_not_miss(replay_misses, step):
    assert replay_misses(step) == []


@pytest.mark.parametrize(
    "writes",
    ["sed -i s/x/y/ db/schema.rb &&", "sed -i s/x/y/ db/*.rb;", "echo x > lib/tax.rb\necho x > db/schema.rb\n"],
)
def test_write_before_failing_command_counts(replay_misses, writes):
    assert len(replay_misses({"bash": f"{writes} rspec", "fails": True})) == 1


def test_search_edit_matches_rules_by_name_pattern(replay_misses):
    files = {".claude/rules/sql.md": "---\npaths: '**/*.sql'\n---\nNever select every column."}
    command_template = "find lib {} -exec sed -i s/x/y/ {{}} +"
    assert [miss[0] for miss in replay_misses({"bash": command_template.format("-name '*.sql'")}, files=files)] == list(
        files
    )
    assert replay_misses({"bash": command_template.format("! -name '*.sql'")}, files=files) == []


def test_editing_instruction_file_does_not_miss_its_imports(replay_misses):
    files = {MODELS_MD: "@more.md", "app/models/more.md": "Round half to even."}
    assert replay_misses({"bash": f"echo x >> {MODELS_MD}"}, files=files) == []
    assert len(replay_misses(WRITE_MODEL, files=files)) == 2


def test_user_launch_file_counts_only_if_recorded(create_host):
    user_file = "/home/dev/.claude/CLAUDE.md"
    host = create_shop_host(create_host, {user_file: "Answer in short sentences."})
    assert find_misses(host, write_session(host, build_heredoc_step("lib/a.rb"))) == []
    write_session(host, build_heredoc_step("lib/a.rb"), launch=[user_file, "CLAUDE.md"])
    files = host.run("sessions", "--misses", "--json").json["files"]
    assert [bool(file["changed_in"]) for file in files if file["path"] == user_file] == [True]


@pytest.mark.parametrize(
    "before", [READ_MODEL, {"read": MODELS_MD}, {"bash": f"cat {MODELS_MD}"}, {"write": MODELS_MD}], ids=str
)
def test_loaded_or_opened_file_is_in_context(replay_misses, before):
    assert replay_misses(before, WRITE_MODEL) == []


@pytest.mark.parametrize(
    "command", [f"cat {MODELS_MD} | wc -l", f"cat {MODELS_MD} > /dev/null", f"grep -c . {MODELS_MD}"]
)
def test_redirected_output_does_not_put_file_in_context(replay_misses, command):
    assert replay_misses({"bash": command, "output": "1"}, WRITE_MODEL) == [(MODELS_MD, "never", 4, "shell-write")]


def test_printed_file_is_in_context(replay_misses):
    show = {"bash": f"git show HEAD:{MODELS_MD}", "output": "Keep money in whole cents, never floats."}
    assert replay_misses(show, WRITE_MODEL) == []
    assert replay_misses({"bash": f"cat {MODELS_MD} 2>/dev/null | head -50"}, WRITE_MODEL) == []
    assert replay_misses(WRITE_MODEL, show) == [(MODELS_MD, "late", 3, "shell-write")]


def test_write_tool_loads_file_late(replay_misses):
    assert replay_misses({"write": "app/models/tea.rb", "loads": [MODELS_MD]}) == [
        (MODELS_MD, "late", 3, "write-first")
    ]


def test_change_parallel_to_read_is_late(replay_misses):
    assert replay_misses({"together": [READ_MODEL, WRITE_MODEL]}) == [(MODELS_MD, "late", 4, "same-batch")]


def test_compaction_drops_loaded_file(replay_misses):
    assert replay_misses(READ_MODEL, WRITE_MODEL, {"compact": "auto"}, WRITE_MODEL) == [
        (MODELS_MD, "dropped", 6, "compaction")
    ]


def test_compaction_keeps_restored_and_preserved_files(replay_misses):
    preserving_compaction = {"compact": "auto", "keeps_last": True}
    assert replay_misses(READ_MODEL, {"compact": "manual", "loads": [MODELS_MD]}, WRITE_MODEL) == []
    assert replay_misses(READ_MODEL, preserving_compaction, WRITE_MODEL) == []
    assert replay_misses(READ_MODEL, {"bash": "ls"}, preserving_compaction, WRITE_MODEL) == [
        (MODELS_MD, "dropped", 6, "compaction")
    ]


def test_subagent_has_separate_context(replay_misses):
    agent = {"agent": "general-purpose", "launch": ["CLAUDE.md"]}
    assert replay_misses(READ_MODEL, agent | {"steps": [WRITE_MODEL]}) == [(MODELS_MD, "never", 7, "shell-write")]
    assert replay_misses(agent | {"steps": [READ_MODEL]}, WRITE_MODEL) == [(MODELS_MD, "never", 7, "shell-write")]


def test_subagent_without_launch_files_misses_them(replay_misses):
    assert replay_misses({"agent": "Explore", "steps": [build_heredoc_step("lib/a.rb")]}) == [
        ("CLAUDE.md", "never", 6, "subagent-launch")
    ]


def test_fork_inherits_context_at_spawn(replay_misses):
    fork = {"agent": "fork", "steps": [WRITE_MODEL]}
    assert replay_misses(READ_MODEL, fork) == []
    assert [miss[:2] for miss in replay_misses(fork, READ_MODEL)] == [(MODELS_MD, "never")]


def test_hook_output_quoting_file_counts_as_load(replay_misses):
    hook = {"hook": {"command": "mine.sh", "context": "Note: Keep money in whole cents, never floats."}}
    assert replay_misses({"bash": "ls"} | hook, WRITE_MODEL) == []
    assert replay_misses(WRITE_MODEL | hook) == [(MODELS_MD, "late", 3, "shell-write")]
    assert replay_misses({"bash": "ls"} | hook, build_heredoc_step("db/a.rb")) == [
        (MIGRATIONS_RULE, "never", 4, "shell-write")
    ]


def test_blocking_hook_reason_counts_as_load(replay_misses):
    assert (
        replay_misses(
            WRITE_MODEL | {"answer": "blocked", "output": "Keep money in whole cents, never floats."}, WRITE_MODEL
        )
        == []
    )


def test_file_loaded_under_former_name_is_not_missed(replay_misses):
    assert replay_misses(READ_MODEL | {"loads": ["app/models/AGENTS.md"]}, WRITE_MODEL) == []


def test_change_outside_launch_directory_is_miss(replay_misses):
    misses = replay_misses({"edit": "../app/models/order.rb"}, cwd=f"{REPO}/lib", launch=["../CLAUDE.md"])
    assert misses == [(MODELS_MD, "never", 3, "outside-launch-folder")]


def test_misses_depend_on_recorded_version(replay_misses):
    files = {"lib/AGENTS.md": "Tax is rounded per line.", "CLAUDE.md": "", MODELS_MD: ""}
    assert replay_misses({"write": "lib/a.rb"}, files=files, launch=[]) == [
        ("lib/AGENTS.md", "never", 3, "not-a-trigger")
    ]
    assert replay_misses({"write": "lib/a.rb"}, files=files, launch=[], version="2.1.240") == []
    assert replay_misses({"write": "db/a.rb"}, launch=[], version="2.1.240") == [
        (MIGRATIONS_RULE, "never", 3, "not-a-trigger")
    ]


def test_unrecorded_load_is_not_miss(replay_misses):
    assert replay_misses({"agent": "general-purpose", "steps": [WRITE_MODEL]}, launch=[], version="2.1.240") == []
    assert replay_misses(WRITE_MODEL, launch=[], version="2.0.55") == []


def test_resumed_legacy_session_has_no_launch_miss(create_host):
    host = create_shop_host(create_host)
    old = host.get_path(write_session(host, build_heredoc_step("lib/a.rb"), launch=[], version="2.1.240")).read_text()
    new = host.get_path(write_session(host, {"say": "Back"}, id="resumed")).read_text()
    host.get_path(TRANSCRIPT_PATH).write_text(old + new)
    assert find_misses(host) == []


def test_transcript_from_other_clone_uses_local_checkout(replay_misses):
    misses = replay_misses(READ_MODEL, build_heredoc_step("db/a.rb"), cwd="/Users/kim/work/shop")
    assert misses == [(f"/Users/kim/work/shop/{MIGRATIONS_RULE}", "never", 4, "shell-write")]


def test_transcript_of_unknown_repository_uses_recorded_loads(replay_misses):
    later = {"read": "src/b.go", "loads": ["src/CLAUDE.md"]}
    misses = replay_misses(build_heredoc_step("db/a.rb"), build_heredoc_step("src/a.go"), later, cwd="/srv/other")
    assert misses == [("/srv/other/src/CLAUDE.md", "late", 4, "shell-write")]
