"""An edit is offered only if its simulation succeeds, and its effects decide whether it is safe."""

import pytest

from ctxbench.checks.fixes.edit import Edit
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.runner import run_checks
from ctxbench.core.codes.instructions import UnmatchablePattern
from ctxbench.core.edits import CreateFile, ReplaceSpan
from ctxbench.features.fixes.batches import verify_fixes
from ctxbench.features.fixes.effects import Effect
from ctxbench.features.fixes.hook_effects import HookEffect
from ctxbench.features.fixes.rule_effects import RuleEffect
from ctxbench.features.fixes.verification import EditVerifier, RejectedEditError
from ctxbench.system.edits import EditError
from tests.support.fake_host import REPO

SETTINGS_PATH = ".claude/settings.json"
GLOBS_RULE = '---\nglobs: "app/**"\n---\nUse cents.\n'


def verify_setting(host, keys, value, **flags):
    editor = JsonEditor(host.config.files, f"{REPO}/{SETTINGS_PATH}")
    editor.set_value(keys, value)
    return EditVerifier(host.workspace).verify_edit(Edit("Set", editor.operations, **flags))


def get_effects(edit):
    return {effect.template: dict(effect.parameters) for effect in edit.effects}


def test_verify_fix_reports_scope_and_tokens_without_writing(create_host):
    host = create_host({".claude/rules/a.md": GLOBS_RULE, "app/a.rb": "", "app/b.rb": "", "lib/c.rb": ""})
    (finding,) = run_checks(host.workspace).shown
    fix = verify_fixes(host.workspace, [finding])[finding]
    effects = get_effects(fix)
    assert effects[Effect.LOADS_ON_DEMAND] == {"path": ".claude/rules/a.md", "file_count": 2}
    assert effects[Effect.LAUNCH_TOKENS]["after"] < effects[Effect.LAUNCH_TOKENS]["before"]
    assert fix.is_safe
    assert host.get_path(".claude/rules/a.md").read_text() == GLOBS_RULE


def test_verify_edit_rejects_edit_that_leaves_the_finding(create_host):
    host = create_host({".claude/rules/a.md": GLOBS_RULE, "app/a.rb": ""})
    (finding,) = run_checks(host.workspace).shown
    edit = Edit("Append", (ReplaceSpan(finding.path, len(GLOBS_RULE), len(GLOBS_RULE), "More.\n"),))
    with pytest.raises(EditError):
        EditVerifier(host.workspace).verify_edit(edit, finding)


def test_verify_edit_rejects_edit_that_adds_an_error(create_host):
    edit = Edit("Create", (CreateFile(f"{REPO}/.claude/rules/a.md", '---\npaths: "!app/**"\n---\nText.\n'),))
    with pytest.raises(RejectedEditError) as error:
        EditVerifier(create_host({"app/a.rb": ""}).workspace).verify_edit(edit)
    assert error.value.diagnostic.code == UnmatchablePattern.code


@pytest.mark.parametrize(("line_count", "is_safe"), [(3, True), (1000, False)])
def test_edit_is_unsafe_if_it_adds_much_to_launch_context(create_host, line_count, is_safe):
    edit = Edit("Create", (CreateFile(f"{REPO}/CLAUDE.md", "Keep it short.\n" * line_count),))
    assert EditVerifier(create_host().workspace).verify_edit(edit).is_safe is is_safe


@pytest.mark.parametrize(
    ("keys", "value", "template", "is_safe"),
    [
        (("permissions", "deny"), ["Bash(rm *)", "Bash(make *)"], RuleEffect.STRICTER_CALLS, True),
        (("permissions", "deny"), [], RuleEffect.LOOSER_CALLS, False),
        (("permissions", "allow"), ["Bash(make *)"], RuleEffect.LOOSER_CALLS, False),
        (("permissions", "allow"), ["Bash(ls *)"], RuleEffect.ALLOW_RULES, False),
        (("permissions", "defaultMode"), "acceptEdits", Effect.MODE, False),
        (("permissions", "additionalDirectories"), ["~"], Effect.WORKING_DIRECTORIES, False),
        (("hooks", "Stop"), [{"hooks": [{"type": "command", "command": "true"}]}], HookEffect.RUNS, False),
        (("apiKeyHelper",), "get-key", Effect.SETTINGS, False),
        (("model",), "opus", Effect.SETTINGS, True),
    ],
)
def test_effect_of_settings_edit_decides_safety(create_host, keys, value, template, is_safe):
    host = create_host({SETTINGS_PATH: {"json": {"permissions": {"deny": ["Bash(rm *)"]}}}})
    edit = verify_setting(host, keys, value)
    assert (template in get_effects(edit), edit.is_safe) == (True, is_safe)


@pytest.mark.parametrize("flag", ["guesses_intent", "deletes_text"])
def test_flag_of_edit_makes_it_unsafe(create_host, flag):
    assert not verify_setting(create_host(), ("model",), "opus", **{flag: True}).is_safe
