"""Tests for managed settings in a macOS configuration profile and in the Windows registry."""

import base64
import json
import plistlib
from datetime import datetime

import pytest

from ctxbench.claude.config.environment import MACHINE_POLICY_VALUE, MANAGED_DIRECTORIES, USER_POLICY_VALUE
from ctxbench.core.codes.settings import InvalidSettingsFile, UnreadSettings
from ctxbench.core.platforms import Platform
from tests.support.findings import list_findings
from tests.support.queries import get_decision

PROFILE_PATH = "/Library/Managed Preferences/com.anthropic.claudecode.plist"
USER_PROFILE_PATH = "/Library/Managed Preferences/dev/com.anthropic.claudecode.plist"


def build_policy(program, **values):
    return {"permissions": {"deny": [f"Bash({program} *)"]}, **values}


def encode_profile(data, plist_format=plistlib.FMT_XML):
    return {"base64": base64.b64encode(plistlib.dumps(data, fmt=plist_format)).decode()}


def build_managed_file(platform, data):
    return {f"{MANAGED_DIRECTORIES[platform]}/managed-settings.json": {"json": data}}


def list_denied_programs(host):
    return [program for program in ("system", "file", "user") if get_decision(host, "Bash", f"{program} x") == "deny"]


@pytest.mark.parametrize("path", [PROFILE_PATH, USER_PROFILE_PATH])
@pytest.mark.parametrize("plist_format", [plistlib.FMT_XML, plistlib.FMT_BINARY])
def test_profile_replaces_the_managed_file_except_for_cross_source_keys(create_host, path, plist_format):
    managed_file = build_managed_file(Platform.MACOS, build_policy("file", env={"REGION": "eu"}))
    profile = encode_profile(build_policy("system"), plist_format)
    host = create_host({path: profile, **managed_file}, platform=Platform.MACOS)
    assert list_denied_programs(host) == ["system"]
    assert host.config.get_variable("REGION") == "eu"
    assert [finding.source.path for finding in list_findings(host, UnreadSettings)] == list(managed_file)


def test_profile_is_not_read_on_linux(create_host):
    assert list_denied_programs(create_host({PROFILE_PATH: encode_profile(build_policy("system"))})) == []


@pytest.mark.parametrize(
    "content", ["", "<plist><dict>", "bplist00", encode_profile([]), encode_profile({"a": datetime(2026, 1, 1)})]
)
def test_invalid_profile_prevents_startup(create_host, content):
    [finding] = list_findings(create_host({PROFILE_PATH: content}, platform=Platform.MACOS), InvalidSettingsFile)
    assert (finding.template, finding.source.path) == (InvalidSettingsFile.STARTUP_REFUSED, PROFILE_PATH)


@pytest.mark.parametrize(
    ("machine_policy", "has_file", "expected_programs"),
    [
        (build_policy("system"), True, ["system"]),
        (build_policy("system", managedSourcesBehavior="merge"), True, ["system", "file"]),
        ({"wslInheritsWindowsSettings": True}, True, ["file"]),
        (None, True, ["file"]),
        (None, False, ["user"]),
    ],
)
def test_registry_values_rank_around_the_managed_file(create_host, machine_policy, has_file, expected_programs):
    registry = {USER_POLICY_VALUE: json.dumps(build_policy("user"))}
    if machine_policy:
        registry[MACHINE_POLICY_VALUE] = json.dumps(machine_policy)
    files = build_managed_file(Platform.WINDOWS, build_policy("file")) if has_file else {}
    assert list_denied_programs(create_host(files, platform=Platform.WINDOWS, registry=registry)) == expected_programs


@pytest.mark.parametrize("value", ["", "{", "[]", 1])
@pytest.mark.parametrize(
    ("path", "template"),
    [
        (MACHINE_POLICY_VALUE, InvalidSettingsFile.STARTUP_REFUSED),
        (USER_POLICY_VALUE, InvalidSettingsFile.FILE_IGNORED),
    ],
)
def test_invalid_registry_value_prevents_startup_only_for_the_machine(create_host, path, template, value):
    host = create_host(platform=Platform.WINDOWS, registry={path: value})
    [finding] = list_findings(host, InvalidSettingsFile)
    assert (finding.template, finding.source.path) == (template, path)
    assert host.run("check").exit_code == 1
