"""A batch of fixes must give the results that simulating each fix by itself gives."""

import json
from contextlib import suppress

import pytest

from ctxbench.checks.fixes.edit import Edit
from ctxbench.checks.fixes.editors import JsonEditor
from ctxbench.checks.fixes.registry import propose_edit
from ctxbench.checks.runner import run_checks
from ctxbench.features.fixes import batches, verification
from ctxbench.features.fixes.batches import create_proposal, split_overlapping
from ctxbench.features.fixes.effects import Effect
from ctxbench.features.fixes.options import iter_cached_fixes
from ctxbench.features.fixes.verification import EditVerifier
from ctxbench.system.edits import EditError
from tests.checks.fixes.support import read_text, repair_host
from tests.support.fake_host import REPO

NAMES = ("api", "web", "jobs", "mail")
SETTINGS = ".claude/settings.json"


def build_rules(frontmatter):
    rules = {f".claude/rules/{name}.md": f"---\n{frontmatter.format(name)}\n---\nRule of {name}.\n" for name in NAMES}
    return rules | {f"src/{name}/main.py": "" for name in NAMES}


def build_settings(**settings):
    return {SETTINGS: json.dumps(settings, indent=2)}


def build_hooks(command="{}.sh", matcher="Bash"):
    groups = [{"matcher": matcher, "hooks": [{"type": "command", "command": command.format(name)}]} for name in NAMES]
    scripts = {f"bin/{name}.sh": {"script": "#!/bin/sh\nexit 0\n"} for name in NAMES}
    return build_settings(hooks={"PreToolUse": groups}) | scripts


SETUPS = {
    "dead patterns": build_rules('paths: "./src/{}/**"'),
    "wrong keys, which change the launch tokens": build_rules('globs: "src/{}/**"'),
    "relative hook scripts": build_hooks("bin/{}.sh"),
    "misspelled matchers": build_hooks('"$CLAUDE_PROJECT_DIR"/bin/{}.sh', matcher="bash"),
    "dead deny rules": build_settings(permissions={"deny": [f"Write({name}/**)" for name in NAMES]}),
    "narrow deny rules": build_settings(permissions={"deny": [f"Bash(git {name} *)" for name in NAMES]}),
    "hidden AGENTS.md files": {"CLAUDE.md": "Root.\n"} | {f"{name}/AGENTS.md": f"About {name}.\n" for name in NAMES},
    "misnamed skills": {f".claude/skills/{name}/skill.md": f"---\ndescription: {name}\n---\nGo.\n" for name in NAMES},
}


def describe_fix(fix):
    return fix.description, set(fix.paths), [(effect.template, effect.parameters) for effect in fix.effects]


@pytest.mark.parametrize("files", SETUPS.values(), ids=SETUPS)
def test_verify_fixes_equals_separate_simulations(create_host, files):
    workspace = create_host(files).workspace
    findings = run_checks(workspace).shown
    expected = {}
    for finding in findings:
        with suppress(EditError):
            if edit := propose_edit(workspace, finding):
                expected[finding] = describe_fix(EditVerifier(workspace).verify_edit(edit, finding))

    fixes = batches.verify_fixes(workspace, findings)

    assert len(expected) >= len(NAMES)
    assert {finding: describe_fix(fix) for finding, fix in fixes.items()} == expected


@pytest.mark.parametrize("name", ["dead patterns", "relative hook scripts", "hidden AGENTS.md files"])
def test_verify_fixes_runs_checks_on_one_edited_workspace(create_host, monkeypatch, name):
    workspace = create_host(SETUPS[name]).workspace
    checked_workspaces = set()

    def record_run(checked_workspace, code, run=batches.run_checks_for_code):
        checked_workspaces.add(checked_workspace)
        return run(checked_workspace, code)

    for module in (batches, verification):
        monkeypatch.setattr(module, "run_checks_for_code", record_run)

    assert len(batches.verify_fixes(workspace, run_checks(workspace).shown)) == len(NAMES)
    assert len(checked_workspaces - {workspace}) == 1


def test_cached_fixes_are_not_simulated_again(create_host, monkeypatch):
    workspace = create_host(SETUPS["dead patterns"]).workspace
    findings = run_checks(workspace).shown
    fixes = list(iter_cached_fixes(workspace, findings))
    monkeypatch.delattr(batches, "propose_edit")

    assert len(fixes) == len(NAMES)
    assert list(iter_cached_fixes(workspace, findings)) == fixes


def test_repair_applies_only_the_safe_fixes_of_a_batch(create_host):
    host = create_host(SETUPS["hidden AGENTS.md files"] | {".gitignore": "/web/CLAUDE.md\n"})

    repair = repair_host(host, include_unsafe=False)

    (ignored_fix,) = [
        fix for fix in repair.unsafe_fixes if Effect.IGNORED_BY_GIT in (effect.template for effect in fix.effects)
    ]
    assert ignored_fix.paths[0].endswith("/web/CLAUDE.md")
    assert read_text(host, "api/CLAUDE.md") == "@AGENTS.md\n"
    assert len(repair.fixes) == len(NAMES) - 1


def test_repair_removes_adjacent_items_of_one_list(create_host):
    rules = ["Bash(npm *)", *(f"Bash(npm run {name})" for name in NAMES)]
    host = create_host(build_settings(permissions={"allow": rules}))

    repair_host(host, include_unsafe=True)

    assert json.loads(read_text(host, SETTINGS))["permissions"]["allow"] == ["Bash(npm *)"]


def test_error_that_one_fix_resolves_does_not_hide_error_that_another_causes(create_host):
    # The exception applies only as long as a relative rule precedes it.
    ask_rules = ["Read(~/.ssh/**)", "Read($HOME/.ssh/**)", "Read(!api/public)"]
    host = create_host(build_settings(permissions={"ask": ask_rules, "deny": ["Write(api/**)"]}) | {"api/public": ""})

    repair_host(host, include_unsafe=True)

    assert json.loads(read_text(host, SETTINGS))["permissions"] == {"ask": ask_rules, "deny": ["Edit(api/**)"]}


def test_insertion_and_edit_of_similar_next_item_are_not_batched(create_host):
    # As a difference of texts, the insertion could also be `b)", "read(` inside the next item.
    files = create_host({"rules.json": '["Read(a)", "read(c)"]'}).workspace.disk
    insertion, correction = JsonEditor(files, f"{REPO}/rules.json"), JsonEditor(files, f"{REPO}/rules.json")
    insertion.insert_item_after((0,), "read(b)")
    correction.set_value((1,), "Read(c)")
    finding = Effect.NO_CHANGE.create()
    first, second = (create_proposal(files, finding, Edit("", editor.operations)) for editor in (insertion, correction))

    assert split_overlapping([first, second]) == ([first], [second])


def test_repair_of_home_paths_keeps_line_breaks_and_longer_paths(create_host):
    template = "See {} and {}.\r\nOpen file:///Users/ana/shop/src/api/main.py.\nEnd.\r\n"
    text = template.format(r"C:\Users\ana\shop\src\api", r"C:\Users\ana\shop\src\api\main.py")
    host = create_host({"CLAUDE.md": f"{text}Edit /Users/ana/shop/src/api/main.py\n", "src/api/main.py": ""})

    repair_host(host, include_unsafe=True)

    assert read_text(host, "CLAUDE.md") == template.format("src/api", "src/api/main.py") + "Edit src/api/main.py\n"


def test_repair_of_task_names_keeps_prose(create_host):
    template = "Run `npm run {}` to typecheck.\n\n```sh\nnpm run {}\n```\n"
    scripts = {"json": {"scripts": {"type-check": "tsc", "test:unit": "jest"}}}
    host = create_host({"CLAUDE.md": template.format("typecheck", "test-unit"), "package.json": scripts})

    repair_host(host, include_unsafe=True)

    assert read_text(host, "CLAUDE.md") == template.format("type-check", "test:unit")
