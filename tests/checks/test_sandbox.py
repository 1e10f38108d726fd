import pytest
from msgspec.structs import replace

from ctxbench.checks.sandbox import check_sandbox
from ctxbench.claude.config.sandbox import SandboxState
from ctxbench.core.codes.sandbox import IneffectiveSandboxSetting, SandboxUnavailable
from ctxbench.core.diagnostics import Severity
from ctxbench.simulation.workspace import Workspace


def build_files(deny_rules=(), **sandbox):
    settings = {"sandbox": {"enabled": True, **sandbox}, "permissions": {"deny": list(deny_rules)}}
    return {".claude/settings.json": {"json": settings}, "~/.claude.json": "{}", "secrets/key": "x"}


@pytest.mark.parametrize(
    ("is_required", "template", "severity"),
    [
        (False, SandboxUnavailable.COMMANDS_UNSANDBOXED, Severity.WARNING),
        (True, SandboxUnavailable.STARTUP_REFUSED, Severity.ERROR),
    ],
)
def test_missing_dependency_is_reported(create_host, is_required, template, severity):
    files = build_files(failIfUnavailable=is_required) | {"/usr/bin/bwrap": {"script": "#!/bin/sh\n"}}
    config = create_host(files).workspace.config
    policy = Workspace(config.files, replace(config.env, variables={"PATH": "/usr/bin"})).policy
    (finding,) = check_sandbox(policy)
    assert (policy.sandbox.state, finding.template, finding.severity) == (SandboxState.UNAVAILABLE, template, severity)
    assert "socat" in finding.get_clause("cause").get_strings("programs")


@pytest.mark.parametrize(
    ("group", "key", "entry", "expected_rule"),
    [
        ("filesystem", "denyRead", "./secrets", "Read(./secrets/**)"),
        ("filesystem", "denyRead", "~/.aws/**", "Read(~/.aws)"),
        ("filesystem", "denyRead", "./**/*.pem", "Read(./**/*.pem)"),
        ("filesystem", "denyWrite", "/srv/data", "Edit(//srv/data)"),
        ("network", "deniedDomains", "*.paste.test", "WebFetch(domain:*.paste.test)"),
    ],
)
def test_suggested_rule_removes_shell_only_finding(create_host, group, key, entry, expected_rule):
    limits = {group: {key: [entry]}}
    (finding,) = check_sandbox(create_host(build_files(**limits)).workspace.policy)
    assert (finding.template, finding.get_string("rule")) == (IneffectiveSandboxSetting.SHELL_ONLY, expected_rule)
    assert not list(check_sandbox(create_host(build_files([expected_rule], **limits)).workspace.policy))


def test_exclusions_of_repository_are_ignored_under_policy(create_host):
    policy_file = {"/etc/claude-code/managed-settings.json": {"json": {"sandbox": {"allowUnsandboxedCommands": False}}}}
    (finding,) = check_sandbox(create_host(build_files(excludedCommands=["helm *"]) | policy_file).workspace.policy)
    assert finding.template is IneffectiveSandboxSetting.EXCLUSIONS_IGNORED


@pytest.mark.parametrize(("version", "is_auto_allowed"), [("2.1.323", True), ("2.1.324", False)])
def test_auto_allow_default_depends_on_release(create_host, version, is_auto_allowed):
    sandbox = create_host(build_files()).workspace.with_options(claude_version=version).policy.sandbox
    assert (sandbox.auto_allow_source is not None) == is_auto_allowed
