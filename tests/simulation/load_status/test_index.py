"""The load status of a file agrees with the simulation, and every command reports that same status."""

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from ctxbench.core.codes.instructions import DeniedInstructions
from ctxbench.simulation.conversation import AccessKind, Conversation, probe_path
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.load_status.triggers import MAX_EVALUATED_FILE_COUNT
from tests.support.seeds import SEED_COUNT_OVERRIDE

RULE = ".claude/rules/r.md"
RULE_PATH = f"/home/dev/repo/{RULE}"
SOURCE_FILES = dict.fromkeys(["vault/key.txt", "vault/a.ts", "app/a.ts", "app/a.test.ts", "app/lib/b.rb"], "x")

PATTERNS = ["vault/**", "app/**", "**/*.ts", "*.rb", "lib/**", "./app/**", "missing/**", "!*.test.ts", "!*.ts"]
DENY_RULES = ["Read(vault/**)", "Read(app/**)", "Read(*.ts)", "Read(app/lib/**)", "Read(*.rb)", "Edit(app/**)"]
RULE_PATHS = [RULE, ".claude/rules/s.md", "app/.claude/rules/t.md"]
UNSCOPED_PATHS = [
    "CLAUDE.md",
    "vault/CLAUDE.md",
    "app/CLAUDE.md",
    "app/AGENTS.md",
    "app/lib/AGENTS.md",
    "app/lib/Claude.md",
]


def build_rule(patterns):
    paths = "".join(f'  - "{pattern}"\n' for pattern in patterns)
    return f"---\npaths:\n{paths}---\nText." if patterns else "Text."


def build_deny_settings(*rules):
    return {".claude/settings.json": {"json": {"permissions": {"deny": list(rules)}}}}


def simulate_timings(workspace, paths):
    """Return when each of `paths` loads, by trying every kind of access on every file and directory of the project."""
    config = workspace.config
    conversation = Conversation(workspace, instructions_only=True)
    accessed_paths = map(config.to_project_path, [*config.listing.paths, "vault", "app", "app/lib"])
    results = [probe_path(conversation, path, access_kind) for path in accessed_paths for access_kind in AccessKind]
    timings = dict.fromkeys(paths, LoadTiming.NEVER)
    for result in results:
        timings |= {config.format_path(instruction.path): LoadTiming.ON_DEMAND for instruction in result.loaded}
    timings |= {config.format_path(loaded.path): LoadTiming.LAUNCH for loaded in conversation.loaded_instructions}
    return timings


def get_report_timings(host):
    sections = {section["key"]: section for section in host.run("report", "--json").json["sections"]}
    timings = {}
    for key, timing in (("launch", LoadTiming.LAUNCH), ("paths", LoadTiming.ON_DEMAND)):
        timings |= {line["name"]: timing for line in sections[key]["lines"]}
        timings |= dict.fromkeys(sections[key]["idle"]["items"] if sections[key]["idle"] else [], LoadTiming.NEVER)
    return timings


def test_commands_agree_with_simulation_on_random_setups(create_host):
    # Shrinking would take minutes.
    @settings(max_examples=SEED_COUNT_OVERRIDE or 12, phases=[Phase.explicit, Phase.generate])
    @given(
        rules=st.dictionaries(st.sampled_from(RULE_PATHS), st.lists(st.sampled_from(PATTERNS), max_size=2), min_size=1),
        unscoped_paths=st.lists(st.sampled_from(UNSCOPED_PATHS), max_size=3, unique=True),
        deny_rules=st.lists(st.sampled_from(DENY_RULES), max_size=2, unique=True),
        version=st.sampled_from([[], ["--claude-version", "2.1.281"]]),
    )
    @example(rules={RULE: ["vault/**"]}, unscoped_paths=[], deny_rules=["Read(vault/**)"], version=[])
    @example(rules={RULE: ["lib/**"]}, unscoped_paths=[], deny_rules=["Read(*.rb)"], version=[])
    def check_setup(rules, unscoped_paths, deny_rules, version):
        host = create_host(SOURCE_FILES, setup=["git add -A", "git commit -qm sources"], args=version)
        instructions = {path: build_rule(patterns) for path, patterns in rules.items()}
        instructions |= {path: f"Text of {path}." for path in unscoped_paths}
        host.write(instructions | build_deny_settings(*deny_rules))
        host.run_shell("git add -A; git commit -qm instructions")
        expected = simulate_timings(host.workspace, instructions)

        why_timings = {path: host.run("why", path, "--json").json["answers"][0]["loads"] for path in instructions}
        assert why_timings == expected
        assert {row["path"]: row["loads"] for row in host.run("--json").json["rows"] if row["loads"]} == expected
        changes = host.run("diff", "HEAD~1", "--json").json["context"]
        assert {change["path"]: change["after"]["when"] for change in changes} == expected
        assert get_report_timings(host) == expected
        finding_paths = {finding["path"] for finding in host.run("check", "--json").json["findings"]}
        assert {path for path, timing in expected.items() if timing is LoadTiming.NEVER} <= finding_paths

    check_setup()


@pytest.mark.parametrize(
    ("deny_rule", "expected"), [("Read(vault/**)", LoadTiming.NEVER), ("Read(vault/a.ts)", LoadTiming.ON_DEMAND)]
)
def test_rule_never_loads_only_if_all_matching_files_are_denied(create_host, deny_rule, expected):
    host = create_host(SOURCE_FILES | {RULE: build_rule(["vault/**"])} | build_deny_settings(deny_rule))
    status = host.workspace.load_statuses.get_status(RULE_PATH)
    assert status.timing is expected
    finding_codes = [finding["code"] for finding in host.run("check", "--json").json["findings"]]
    assert (DeniedInstructions.code in finding_codes) is (expected is LoadTiming.NEVER)
    [answer] = host.run("why", "r", "--json").json["answers"]
    if expected is LoadTiming.NEVER:
        assert status.diagnostic.template is DeniedInstructions.MATCHING_FILES_DENIED
        assert status.diagnostic.parameters["denial"].source.path == "/home/dev/repo/.claude/settings.json"
    else:
        assert answer["triggers"]["read"]


@pytest.mark.parametrize(("extra_files", "expected"), [({}, LoadTiming.NEVER), ({"z.ts": ""}, LoadTiming.ON_DEMAND)])
def test_files_beyond_evaluation_limit_are_considered(create_host, extra_files, expected):
    denied_files = {f"vault/{index}.ts": "" for index in range(MAX_EVALUATED_FILE_COUNT + 5)}
    files = denied_files | extra_files | {RULE: build_rule(["*.ts"])} | build_deny_settings("Read(vault/**)")
    assert create_host(files).workspace.load_statuses.get_status(RULE_PATH).timing is expected


def test_rule_loads_if_other_pattern_targets_ignored_files(create_host):
    files = SOURCE_FILES | {".gitignore": "dist\n", RULE: build_rule(["vault/**", "dist/**"])}
    workspace = create_host(files | build_deny_settings("Read(vault/**)")).workspace
    assert workspace.load_statuses.get_status(RULE_PATH).timing is LoadTiming.ON_DEMAND


def test_diff_does_not_list_denied_rule_as_covering_changed_file(create_host):
    files = SOURCE_FILES | {RULE: build_rule(["vault/**"])} | build_deny_settings("Read(vault/**)")
    host = create_host(files, setup=["git add -A", "git commit -qm initial"])
    host.write({"vault/a.ts": "changed"})
    assert host.run("diff", "HEAD", "--json").json["covering"] == []
