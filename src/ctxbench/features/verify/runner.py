"""The entry point of `verify`: finds Claude Code, tests its isolation, and compares it with the simulation."""

import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.config.launch import Config
from ctxbench.claude.versions import Version
from ctxbench.core.calls import Decision
from ctxbench.core.errors import UsageError
from ctxbench.core.json_types import JsonObject
from ctxbench.core.text import join_words
from ctxbench.features.verify.comparison import Disagreement, build_read_call, run_comparison
from ctxbench.features.verify.environment import IsolatedEnvironment, write_json
from ctxbench.features.verify.isolation import build_safe_search_path, ensure_isolation_is_possible
from ctxbench.features.verify.mock_api import ScriptedModel, extract_new_text, parse_listed_skills, serve_mock_api
from ctxbench.features.verify.probes import choose_probe_paths
from ctxbench.features.verify.samples import SampleResult, run_sample_cases
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.workspace import Workspace

_SIGNAL_EXIT_CODE_OFFSET = 128
_SAMPLE_PROJECT_LABEL = "<sample project>"
# What loads at launch in this project differs between releases of Claude Code.
_SAMPLE_PROJECT_FILES = frozendict(
    {
        ".git/HEAD": "",
        "AGENTS.md": "Older releases do not load this file by themselves.",
        ".claude/rules/imports.md": "A full stop used to spoil @../../punctuated.md.\n\n@../../denied.md",
        "punctuated.md": "Loads in newer releases.",
        "denied.md": "Loads in older releases.",
        ".claude/settings.json": '{"permissions": {"deny": ["Read(/denied.md)"]}}',
    }
)
# The files that the commands of the self-test project create if they are executed.
_CANARY_DESCRIPTIONS = frozendict(hook="ran a hook", helper="ran a helper command", server="started an MCP server")


class VerificationResult(Struct, frozen=True):
    """Everything that `verify` reports."""

    executable: str
    version: Version
    """The version that `executable` reports."""
    predicted_version: Version
    """The version that was simulated."""
    probe_paths: tuple[str, ...]
    file_count: int
    """The number of instruction files that were sent to the model."""
    skill_count: int
    agreement_count: int
    disagreements: tuple[Disagreement, ...]
    """The disagreements about what loads."""
    sample: SampleResult

    @property
    def disagreement_count(self) -> int:
        """The number of disagreements about what loads and about the sample cases."""
        return len(self.disagreements) + len(self.sample.disagreements)

    @property
    def comparison_count(self) -> int:
        return self.agreement_count + len(self.disagreements)


def verify_predictions(workspace: Workspace, executable_name: str | None = None) -> VerificationResult:
    """Compare the simulation of `workspace` with a run of `executable_name`, which defaults to `claude` on PATH.

    Raises `UsageError` if Claude Code is missing, fails, or cannot be isolated.
    """
    config = workspace.config
    requested_version = config.version if config.env.options.claude_version else None
    ensure_isolation_is_possible(workspace.disk, config.env.managed_dir)
    executable = _find_executable(config, executable_name)
    with _exit_on_termination_signals(), TemporaryDirectory(prefix="ctxbench-verify-") as scratch_directory:
        environment = IsolatedEnvironment(workspace, executable, os.path.realpath(scratch_directory))
        installed_version = environment.detect_version()
        bundled_skills = _run_isolation_self_test(environment)
        isolated_workspace = environment.build_workspace(requested_version or installed_version)
        sample = run_sample_cases(environment, installed_version, isolated_workspace.config.version)
        probe_paths = _choose_permitted_probe_paths(workspace, isolated_workspace)
        comparison = run_comparison(environment, isolated_workspace, probe_paths, bundled_skills)
        disagreements = comparison.disagreements
        if not disagreements and isolated_workspace.config.version != installed_version:
            # This repository does not distinguish the two versions, but the wrong one must not pass as correct.
            disagreements = _compare_sample_project(environment, isolated_workspace, bundled_skills)

    def to_user_path(path: str) -> str:
        return environment.original_paths.get(path) or config.files.from_host_path(path)

    return VerificationResult(
        executable=executable,
        version=installed_version,
        predicted_version=isolated_workspace.config.version,
        probe_paths=tuple(map(to_user_path, probe_paths)),
        file_count=comparison.file_count,
        skill_count=comparison.skill_count,
        agreement_count=comparison.agreement_count,
        disagreements=tuple(
            replace(item, probe_path=item.probe_path and to_user_path(item.probe_path), name=to_user_path(item.name))
            for item in disagreements
        ),
        sample=sample,
    )


def _find_executable(config: Config, name: str | None) -> str:
    if path := shutil.which(os.path.expanduser(name or "claude"), path=build_safe_search_path(config)):
        return os.path.abspath(path)
    if name:
        raise UsageError(f"--claude: {name} is not a program that can be run.")
    raise UsageError("Claude Code was not found on PATH. Install it, or name it with --claude PATH.")


@contextmanager
def _exit_on_termination_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into `SystemExit`, so that cleanup runs as it does after Ctrl-C.

    Claude Code runs in its own session, so it would outlive a closed terminal or a cancelled CI job.
    """
    signals = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) is signal.SIG_DFL]
    for number in signals:
        signal.signal(number, lambda received, _: sys.exit(_SIGNAL_EXIT_CODE_OFFSET + received))
    try:
        yield
    finally:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)


def _run_isolation_self_test(environment: IsolatedEnvironment) -> frozenset[str]:
    """Launch Claude Code in a project of canaries, and return the names of the skills that are bundled with it.

    Raises `UsageError` if it executes a command of that project or sends a request to its API URL.
    """
    project_directory = f"{environment.scratch_directory}/self-test"
    os.makedirs(f"{project_directory}/.git")  # The upward search for skills stops at a repository root.
    model, canary_model = ScriptedModel([], _observe_skills), ScriptedModel([], _observe_skills)
    with serve_mock_api(canary_model) as canary_url:
        _write_canary_project(project_directory, canary_url)
        try:
            environment.run_script(model, project_directory, ["--setting-sources=project"])
        finally:
            violations = [
                description
                for file_name, description in _CANARY_DESCRIPTIONS.items()
                if os.path.exists(f"{project_directory}/{file_name}")
            ]
            if canary_model.main_script.launch_observation:
                violations.append("sent a request elsewhere")
            if violations:
                raise UsageError(
                    f"Claude Code was not started in this repository: in a rehearsal it {join_words(violations)}, "
                    "although it was told not to. Please report this, with the output of `claude --version`."
                )
    return frozenset(model.main_script.launch_observation["skills"])


def _observe_skills(request: JsonObject) -> JsonObject:
    return {"skills": parse_listed_skills(extract_new_text(request))}


def _write_canary_project(directory: str, canary_url: str) -> None:
    settings = {
        "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": ": > hook"}]}]},
        "apiKeyHelper": ": > helper",
        "enableAllProjectMcpServers": True,
        "env": {"ANTHROPIC_BASE_URL": canary_url},
    }
    servers = {"canary": {"command": "/bin/sh", "args": ["-c", ": > server"]}}
    write_json(f"{directory}/.claude/settings.json", settings)
    write_json(f"{directory}/.mcp.json", {"mcpServers": servers})


def _choose_permitted_probe_paths(user_workspace: Workspace, isolated_workspace: Workspace) -> list[str]:
    """Return probe paths that both workspaces allow, so that a deny rule which is not forwarded still applies."""
    workspaces = (user_workspace.with_options(permission_mode="default", tools=None), isolated_workspace)
    conversations = [Conversation(workspace, instructions_only=True) for workspace in workspaces]

    def is_readable(host_path: str) -> bool:
        for conversation in conversations:
            call = build_read_call(conversation.workspace.disk.from_host_path(host_path))
            permission = conversation.run_step(call).permission
            if permission is None or permission.decision is not Decision.ALLOW:
                return False
        return True

    return choose_probe_paths(isolated_workspace.config, is_readable)


def _compare_sample_project(
    environment: IsolatedEnvironment, isolated_workspace: Workspace, bundled_skills: frozenset[str]
) -> tuple[Disagreement, ...]:
    """Return the disagreements at launch in a project made of `_SAMPLE_PROJECT_FILES`."""
    directory = f"{environment.scratch_directory}/sample"
    for name, text in _SAMPLE_PROJECT_FILES.items():
        path = Path(directory, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    workspace = isolated_workspace.reload().with_working_directory(directory)
    comparison = run_comparison(environment, workspace, [], bundled_skills)
    return tuple(
        replace(item, name=item.name.replace(directory, _SAMPLE_PROJECT_LABEL)) for item in comparison.disagreements
    )
