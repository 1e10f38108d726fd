"""The built-in cases of permissions, settings, hooks and MCP servers, run in the simulation and in Claude Code.

The two runs are compared by their decisions and by the hooks that ran. Hooks of ctxbench's own log each permission
prompt and each completed call, so no wording of Claude Code is parsed.
"""

import json
import os
import shlex
import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from ctxbench.claude.config.environment import Environment, LaunchOptions
from ctxbench.claude.versions import Version, format_version
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.json_types import JsonObject
from ctxbench.features.verify import isolation, mcp_server
from ctxbench.features.verify.environment import UNREACHABLE_URL, IsolatedEnvironment, write_json
from ctxbench.features.verify.mock_api import ScriptedModel
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import LocalFileSystem

_CASES_FILE = Path(__file__).with_suffix(".yaml")

MIN_OBSERVABLE_VERSION: Version = (2, 1, 269)
"""The first release in which `claude -p` runs PermissionRequest hooks."""

_SAMPLE_TOOLS = ("Read", "Write", "Bash")
_APPROVAL = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}


class SampleDirectories(Struct, frozen=True):
    """The paths of one case, all of which are below the temporary `root`."""

    root: str

    @property
    def home(self) -> str:
        return f"{self.root}/home"

    @property
    def project(self) -> str:
        return f"{self.home}/project"

    @property
    def mcp_config_file(self) -> str:
        return f"{self.root}/mcp.json"

    def resolve_path(self, path: str) -> str:
        """Return the absolute form of `path`, which starts with `~/` or is relative to the project."""
        return f"{self.home}{path[1:]}" if path.startswith("~/") else f"{self.project}/{path}"


class SampleCase(Struct, frozen=True, forbid_unknown_fields=True):
    """A project, and the calls that one launch makes in it."""

    name: str
    files: dict[str, str | JsonObject]
    """The text or the JSON content of each file."""
    calls: list[dict[str, str]]
    """Each item maps a tool to its command or path, which is empty for an MCP tool."""
    servers: dict[str, JsonObject] = {}
    """The entries for `--mcp-config`. Their `command` and `args` default to those of the sample server."""

    def iter_calls(self, directories: SampleDirectories) -> Iterator[tuple[str, ToolCall]]:
        """Yield the label of each call, which has no temporary path, and the call as made in `directories`."""
        for call in self.calls:
            [(tool, argument)] = call.items()
            label = f"{tool}({argument})" if argument else tool
            yield label, ToolCall(tool, _build_tool_input(tool, argument, directories))

    def write_files(self, directories: SampleDirectories) -> None:
        """Create the case in `directories`, as a repository that the user has trusted."""
        os.makedirs(f"{directories.root}/tmp")
        os.makedirs(f"{directories.project}/.git")
        trust = {"projects": {directories.project: {"hasTrustDialogAccepted": True}}}
        write_json(f"{directories.home}/.claude/.claude.json", trust)
        default_entry = {"command": sys.executable, "args": ["-I", "-S", mcp_server.__file__]}
        servers = {name: default_entry | entry for name, entry in self.servers.items()}
        write_json(directories.mcp_config_file, {"mcpServers": servers})
        for name, content in self.files.items():
            path = Path(directories.resolve_path(name))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else msgspec.json.encode(content))


class SkipReason(StrEnum):
    """Why the decisions of Claude Code cannot be observed."""

    OLD_RELEASE = "old-release"
    HOOKS_DISABLED = "hooks-disabled"


class CallOutcome(Struct, frozen=True):
    """What happened to one call."""

    decision: Decision
    """DENY stands for any refusal without a prompt, including that of a tool which does not exist."""
    hook_names: tuple[str, ...] = ()
    """The hooks of the case that ran, sorted."""


class CallComparison(Struct, frozen=True):
    """The two outcomes of the call `call_label` in the case `case_name`."""

    case_name: str
    call_label: str
    predicted: CallOutcome
    observed: CallOutcome


class SampleResult(Struct, frozen=True):
    """The comparison of every call, or else `skip_reason`."""

    comparisons: tuple[CallComparison, ...] = ()
    skip_reason: SkipReason | None = None

    @property
    def disagreements(self) -> list[CallComparison]:
        return [comparison for comparison in self.comparisons if comparison.predicted != comparison.observed]

    @property
    def agreement_count(self) -> int:
        return len(self.comparisons) - len(self.disagreements)


def load_sample_cases() -> list[SampleCase]:
    """Return the cases that ship with ctxbench."""
    return msgspec.yaml.decode(_CASES_FILE.read_bytes(), type=list[SampleCase])


def run_sample_cases(
    environment: IsolatedEnvironment, installed_version: Version, predicted_version: Version
) -> SampleResult:
    """Compare the executable of `environment`, which is `installed_version`, with a simulated `predicted_version`."""
    if installed_version < MIN_OBSERVABLE_VERSION:
        return SampleResult(skip_reason=SkipReason.OLD_RELEASE)
    comparisons: list[CallComparison] = []
    for index, case in enumerate(load_sample_cases()):
        case_run = _CaseRun(environment, case, SampleDirectories(f"{environment.scratch_directory}/case-{index}"))
        conversation = Conversation(case_run.build_workspace(predicted_version), run_hooks=True)
        if not conversation.launch().hook_runs:
            return SampleResult(skip_reason=SkipReason.HOOKS_DISABLED)
        comparisons += case_run.compare_calls(conversation)
    return SampleResult(tuple(comparisons))


def _build_tool_input(tool: str, argument: str, directories: SampleDirectories) -> JsonObject:
    match tool:
        case "Bash":
            return {"command": argument}
        case "Read":
            return {"file_path": directories.resolve_path(argument)}
        case "Write":
            return {"file_path": directories.resolve_path(argument), "content": "x\n"}
    return {}


class _CaseRun:
    """One launch of `case`, whose files it writes to `directories`. It sees no file of the user or the repository."""

    def __init__(self, environment: IsolatedEnvironment, case: SampleCase, directories: SampleDirectories) -> None:
        self._environment = environment
        self._case_name = case.name
        self._directories = directories
        self._calls = dict(case.iter_calls(directories))
        self._settings_path = f"{directories.root}/settings.json"
        self._decision_log = Path(directories.root, "decisions.log")
        self._hook_log = Path(directories.home, "hooks.log")
        case.write_files(directories)

    def build_workspace(self, version: Version) -> Workspace:
        """Return the workspace of the launch. Its SessionStart hook shows whether managed settings let hooks run."""
        variables = self._prepare_launch(UNREACHABLE_URL, {"SessionStart": _build_hook_groups(":")})
        options = LaunchOptions(
            settings=self._settings_path,
            permission_mode="default",
            tools=_SAMPLE_TOOLS,
            mcp_configs=(self._directories.mcp_config_file,),
            strict_mcp_config=True,
            print_mode=True,
            claude_version=format_version(version),
        )
        env = Environment(
            cwd=self._directories.project,
            home=variables["HOME"],
            profile=variables["CLAUDE_CONFIG_DIR"],
            managed_dir=self._environment.managed_dir,
            variables=variables,
            options=options,
        )
        return Workspace(LocalFileSystem(), env)

    def compare_calls(self, conversation: Conversation) -> Iterator[CallComparison]:
        """Yield the outcome of each call in `conversation` and in Claude Code."""
        predictions = list(self._predict_outcomes(conversation))  # The real calls change the files, so they go second.
        for label, predicted, observed in zip(self._calls, predictions, self._observe_outcomes(), strict=True):
            yield CallComparison(self._case_name, label, predicted, observed)

    def _predict_outcomes(self, conversation: Conversation) -> Iterator[CallOutcome]:
        for call in self._calls.values():
            permission = conversation.run_step(call).permission
            decision = permission.decision if permission else Decision.ERROR
            yield CallOutcome(Decision.DENY if decision is Decision.ERROR else decision, _drain_log(self._hook_log))

    def _observe_outcomes(self) -> list[CallOutcome]:
        steps = ({"tool": call.tool, "input": call.input} for call in self._calls.values())
        model = ScriptedModel(steps, lambda _request: {"outcome": self._read_outcome()})
        flags = [
            *isolation.build_isolation_flags(_SAMPLE_TOOLS),
            f"--settings={self._settings_path}",
            f"--mcp-config={self._directories.mcp_config_file}",
        ]
        hooks = self._build_observer_hooks()
        self._environment.run_launch(
            model, self._directories.project, flags, lambda api_url: self._prepare_launch(api_url, hooks)
        )
        return [observation["outcome"] for observation in model.main_script.step_observations]

    def _read_outcome(self) -> CallOutcome:
        """Return the outcome of the call that ended last, from what the hooks have logged since the one before."""
        logged_decisions = _drain_log(self._decision_log)
        decision = next((item for item in (Decision.ASK, Decision.ALLOW) if item in logged_decisions), Decision.DENY)
        return CallOutcome(decision, _drain_log(self._hook_log))

    def _build_observer_hooks(self) -> JsonObject:
        """Return hooks that log and approve each permission prompt, and log each call that was executed."""
        log_path = shlex.quote(str(self._decision_log))
        approval = shlex.quote(json.dumps(_APPROVAL))
        execution_groups = _build_hook_groups(f"echo {Decision.ALLOW} >> {log_path}")
        return {
            "PermissionRequest": _build_hook_groups(f"echo {Decision.ASK} >> {log_path}; echo {approval}"),
            "PostToolUse": execution_groups,
            "PostToolUseFailure": execution_groups,
        }

    def _prepare_launch(self, api_url: str, hooks: JsonObject) -> dict[str, str]:
        """Write the `--settings` file with `hooks`, and return the variables of a launch against `api_url`."""
        variables = isolation.build_isolated_variables(self._directories.root, api_url, self._environment.search_path)
        overrides = isolation.build_settings_overrides(LocalFileSystem(), [self._directories.project], variables)
        settings = {key: value for key, value in overrides.items() if key not in isolation.EXTENSION_SWITCHES}
        write_json(self._settings_path, settings | {"hooks": hooks})
        return variables


def _build_hook_groups(command: str) -> list[JsonObject]:
    return [{"hooks": [{"type": "command", "command": command}]}]


def _drain_log(path: Path) -> tuple[str, ...]:
    """Return the sorted lines of the log at `path`, and delete it."""
    if not path.exists():
        return ()
    lines = path.read_text().splitlines()
    path.unlink()
    return tuple(sorted(lines))
