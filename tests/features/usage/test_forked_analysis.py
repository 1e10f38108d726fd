from ctxbench.features.replay import shell_steps, statistics
from ctxbench.system import parallel
from tests.support.builders import build_settings_file, format_rule
from tests.support.fake_host import REPO
from tools.benchmarks.transcripts import write_transcript

RULE = ".claude/rules/part0.md"
COMMANDS = (("sessions", "--misses"), ("sessions", "--usage"), ("diff", "--sessions"))


def test_forked_analyses_equal_sequential_analyses(create_host, monkeypatch, set_worker_count):
    host = create_host({RULE: format_rule("**/part0/*.rb")})
    host.run_shell("git add -A && git commit -qm 'Add a rule' --allow-empty")
    host.write({RULE: format_rule("**/part3/*.rb")} | build_settings_file(permissions={"deny": ["Bash(git *)"]}))
    write_transcript(host.get_path(host.config.get_project_data_directory(REPO)), REPO, 1_500_000)

    def run_commands(worker_count):
        set_worker_count(worker_count)
        return [host.run(*command, "--json").json for command in COMMANDS]

    expected = run_commands(worker_count=1)
    assert expected[-1]["sessions"]["changes"]
    monkeypatch.setattr(parallel, "SERIAL_ITEM_COUNT", 2)
    for module, batch_size in ((parallel, 5), (statistics, 20), (shell_steps, 20)):
        monkeypatch.setattr(module, "BATCH_SIZE", batch_size)
    assert run_commands(worker_count=3) == expected
