from ctxbench.core.codes.hooks import HookFinding, MissingHookScript
from ctxbench.core.diagnostics import Severity
from tests.support.builders import build_settings_file, format_skill
from tests.support.findings import format_location, list_findings


def test_published_plugins_are_checked_as_installed(create_host):
    files = {
        ".claude-plugin/marketplace.json": {"json": {"name": "acme", "plugins": []}},
        "plugins/a/.claude-plugin/plugin.json": {"json": {"name": "a"}},
        "plugins/a/skills/ship/skill.md": format_skill(),
        "plugins/a/skills/valid/SKILL.md": format_skill(body="`npm run deploy`"),
    }
    host = create_host(files)
    (finding,) = list_findings(host)
    assert (format_location(host, finding), finding.severity) == ("plugins/a/skills/ship/skill.md", Severity.ERROR)


def test_hook_finding_names_command_unless_parameter_has_it(create_host):
    hooks = [
        {"type": "command", "command": command} for command in ("bash $CLAUDE_PROJECT_DIR/a.sh --fast", "/bin/b.sh")
    ]
    host = create_host(build_settings_file(hooks={"Stop": [{"hooks": hooks}]}))
    with_arguments, bare_path = list_findings(host, MissingHookScript)
    assert with_arguments.template is HookFinding.WITH_COMMAND
    assert with_arguments.parameters["command"] == "bash $CLAUDE_PROJECT_DIR/a.sh --fast"
    assert bare_path.template.code == MissingHookScript.code
