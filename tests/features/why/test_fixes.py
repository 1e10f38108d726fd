"""The fix that `why` proposes works once it is applied, and the cause that it names is the real one."""

import json

import pytest

from ctxbench.claude.instructions.reasons import LoadingDisabled
from ctxbench.core.codes.instructions import Excluded, ExternalImport, MisplacedInstructions
from ctxbench.simulation.load_status.status import LoadTiming
from ctxbench.simulation.reasons import NotInstructions, OutsideSearchPath
from tests.features.why.helpers import collect_templates, explain_single_file

RULE = ".claude/rules/r.md"
SCOPED_RULE_TEXT = "---\npaths: a/**\n---\nUse tabs."
IN_SIBLING_WORKTREE = {"setup": ["git add f", "git commit -qm c", "git worktree add -q ../w"], "cwd": "../w"}


def get_cause(host, target):
    return explain_single_file(host, target).diagnostics[0]


@pytest.mark.parametrize(
    ("importer", "text", "target", "fix_parameter"),
    [
        ("CLAUDE.md", "@docs/my notes.md", "docs/my notes.md", "replacement"),
        ("CLAUDE.md", '@"docs/a.md"', "docs/a.md", "replacement"),
        ("CLAUDE.md", "@é.md", "é.md", "replacement"),
        (".claude/CLAUDE.md", "@/docs/a.md", "docs/a.md", "replacement"),
        ("CLAUDE.md", "Follow [the guide](./docs/a.md).", "docs/a.md", "text"),
        (".claude/CLAUDE.md", "Read docs/a.md first.", "docs/a.md", "text"),
    ],
)
def test_proposed_import_loads_file(create_host, importer, text, target, fix_parameter):
    host = create_host({importer: f"# Title\n\n{text}", target: "text"})
    cause = get_cause(host, target)
    assert cause.source.line == 3
    host.write({importer: cause.parameters[fix_parameter]})
    assert explain_single_file(host, target).timing is LoadTiming.LAUNCH


def test_longer_path_with_same_name_is_not_a_reference(create_host):
    host = create_host({"CLAUDE.md": "See docs/a.md and a.md.bak.", "a.md": "text"})
    assert get_cause(host, "a.md").template is NotInstructions.ORDINARY_FILE


def test_import_of_moved_file_suggests_new_path(create_host):
    host = create_host({"CLAUDE.md": "@docs/style.md", "guides/style.md": "text"})
    _, failed_import = explain_single_file(host, "CLAUDE.md").diagnostics
    assert failed_import.parameters["suggestion"] == "@guides/style.md"


@pytest.mark.parametrize(
    ("path", "advice"),
    [(".cursor/rules/r.mdc", NotInstructions.COPY_AS_RULE), ("a/f.ts", NotInstructions.SHOW_CONTEXT)],
)
def test_import_is_not_proposed_for_unsuitable_file(create_host, path, advice):
    assert get_cause(create_host({path: "text"}), path).parameters["advice"].template is advice


def test_user_rule_patterns_are_relative_to_launch_directory(create_host):
    host = create_host({f"~/{RULE}": SCOPED_RULE_TEXT.replace("a/", "a/b/"), "a/b/f.ts": ""}, cwd="a")
    cause = get_cause(host, "r")
    assert (cause.template, cause.parameters["cwd"]) == (OutsideSearchPath.PATTERNS_RELATIVE_TO_CWD, "a")


def test_team_only_is_cause_for_personal_file(create_host):
    host = create_host({"CLAUDE.local.md": "text"}, args=["--team-only"])
    assert get_cause(host, "CLAUDE.local.md").template is OutsideSearchPath.TEAM_ONLY


def test_local_file_in_dot_claude_is_reported_although_it_can_load(create_host, snapshot):
    host = create_host({".claude/CLAUDE.local.md": "text"})
    explanation = explain_single_file(host, ".claude/CLAUDE.local.md")
    assert explanation.timing is LoadTiming.ON_DEMAND
    assert MisplacedInstructions.APPLIES_TO_DOT_CLAUDE_ONLY in collect_templates(explanation.diagnostics)
    assert host.run("why", ".claude/CLAUDE.local.md").text == snapshot


@pytest.mark.parametrize("target", [RULE, "r", "use tabs"])
def test_uncommitted_rule_is_found_from_worktree(create_host, target):
    host = create_host({"f": "", RULE: SCOPED_RULE_TEXT}, **IN_SIBLING_WORKTREE)
    assert get_cause(host, target).parameters["advice"].template is OutsideSearchPath.COMMIT_OR_COPY


@pytest.mark.parametrize("target", ["r", "use tabs"])
def test_symlinked_rule_has_one_result(create_host, target):
    host = create_host({RULE: {"link": "/home/dev/r.md"}, "~/r.md": SCOPED_RULE_TEXT})
    assert explain_single_file(host, target).timing is LoadTiming.NEVER


@pytest.mark.parametrize("arguments", ["CLAUDE.md:1", "@CLAUDE.md", "use tabs here"])
def test_target_can_be_location_mention_or_unquoted_sentence(create_host, arguments):
    [answer] = create_host({"CLAUDE.md": "Use tabs here."}).run("why", *arguments.split(), "--json").json["answers"]
    assert answer["loads"] == "launch"


@pytest.mark.parametrize(
    ("text", "version", "expected"),
    [
        (SCOPED_RULE_TEXT, "2.1.358", ExternalImport.AFTER_LAUNCH),
        (SCOPED_RULE_TEXT, "2.1.359", ExternalImport.NOT_APPROVED),
        ("Use tabs.", "2.1.358", ExternalImport.NOT_APPROVED),
    ],
)
def test_missing_approval_is_cause_only_if_approval_would_load_rule(create_host, text, version, expected):
    host = create_host({RULE: {"link": "/home/dev/r.md"}, "~/r.md": text}, args=["--claude-version", version])
    assert get_cause(host, "r").parameters["cause"].template is expected


@pytest.mark.parametrize("pattern", [".ts", "repo/a/**"])
def test_proposed_pattern_loads_rule(create_host, pattern):
    host = create_host({RULE: SCOPED_RULE_TEXT.replace("a/**", pattern), "a/f.ts": ""})
    [replacement] = get_cause(host, "r").parameters["replacement"].parameters["patterns"]
    assert json.loads(replacement) != pattern
    host.write({RULE: SCOPED_RULE_TEXT.replace("a/**", replacement)})
    assert explain_single_file(host, "r", accessed_path="/home/dev/repo/a/f.ts").outcome.loads


@pytest.mark.parametrize(
    ("settings", "template"),
    [
        ({"env": {"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}}, LoadingDisabled.BY_SETTING),
        ({"claudeMdExcludes": ["**/CLAUDE.md"]}, Excluded.BY_PATTERN),
    ],
)
def test_disabling_setting_is_located_and_has_fix(create_host, settings, template):
    cause = get_cause(create_host({"CLAUDE.md": "text", ".claude/settings.json": {"json": settings}}), "CLAUDE.md")
    assert cause.template is template
    assert cause.parameters["location"].startswith(".claude/settings.json:")
    assert cause.fix
