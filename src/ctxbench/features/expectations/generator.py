"""`test --init`: generates a `.ctxbench.yaml` that describes the current behaviour of a repository.

The `_propose_*` functions yield candidate entries. Each value is formatted as YAML, parsed back and evaluated, and
is kept only if it passes, so the generated file always passes.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec import Struct

from ctxbench.checks.hooks.review import ReviewedHook, review_workspace_hooks
from ctxbench.checks.instructions.loading import check_instruction_file
from ctxbench.checks.skills.states import USABLE_SKILL_STATES
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.project_file import PROJECT_FILE_NAME, NodeReader
from ctxbench.claude.config.yaml_parser import compose_yaml
from ctxbench.claude.hooks.definitions import HookSourceKind
from ctxbench.claude.tools import TEXT_EDITING_TOOLS
from ctxbench.core.calls import Decision
from ctxbench.core.codes.instructions import IgnoredScope
from ctxbench.core.diagnostics import SourceLocation, has_error
from ctxbench.core.paths import get_basename
from ctxbench.core.redaction import redact
from ctxbench.core.regexes import define_regex
from ctxbench.features.dry_run.mock_events import build_hook_sample, build_rule_sample
from ctxbench.features.dry_run.runner import is_probably_file_path
from ctxbench.features.expectations.assertions import (
    LAUNCH_SUBJECT,
    AssertionKind,
    AssertionOptions,
    AssertionStatus,
    EvaluatedAssertion,
)
from ctxbench.features.expectations.call_assertions import is_operational
from ctxbench.features.expectations.parser import parse_assertions
from ctxbench.features.expectations.runner import evaluate_assertion, open_assertion_workspaces
from ctxbench.features.expectations.workspaces import AssertionWorkspaces
from ctxbench.features.why.subagent import SubagentProfiler
from ctxbench.simulation.load_status.status import LoadStatus, LoadTiming, iter_applicable_files
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.skills.inventory import get_skill_inventory

MAX_ENTRY_COUNT = 25
"""The limit for each section of the file."""
MAX_VALUE_COUNT = 15
"""The limit for each key of an entry."""

_TOKEN_LIMIT_FACTOR = 1.2
_TOKEN_LIMIT_STEP = 500
_MAX_SAMPLE_CANDIDATE_COUNT = 200
_MAX_HOOK_NAME_LENGTH = 50
# A sample of the tools that can write, which keeps a generated `lacks` short.
_ASSERTED_TOOLS = (*TEXT_EDITING_TOOLS, "Bash")
_COMMON_ALLOWED_CALLS = ("git status", "git diff")
_OWNER_OPTION_KEYS = frozendict({HookSourceKind.AGENT: "as", HookSourceKind.SKILL: "after"})
_PLAIN_YAML_SCALAR = define_regex(r"(?!null$|.*(?:: | #|[: ]$))[\w./][\w ./:=@+*-]*")
_FILE_HEADER = """\
# What this repository's Claude Code setup must keep doing. `ctxbench test` holds it.
# This is how it behaves today: keep what matters, and add what must never happen.
claude_version: {version}
expect:"""

type ExpectationEntry = dict[str, str | list[str]]
"""The YAML keys and values of one entry under `expect`."""


class _Section(Struct, frozen=True):
    propose_entries: Callable[[Workspace], Iterator[ExpectationEntry]]
    comment: str
    example: str = ""
    """An entry that is printed as a comment if no proposed entry passes."""


def generate_expectations_file(workspace: Workspace) -> str:
    """Return the text of a `.ctxbench.yaml` whose assertions all pass in the repository of `workspace`."""
    with open_assertion_workspaces(workspace) as (workspaces, _):
        lines = [_FILE_HEADER.format(version=workspaces.version)]
        for section in _SECTIONS:
            candidates = section.propose_entries(workspaces.root_workspace)
            entries = filter(None, (_remove_failing_values(workspaces, entry) for entry in candidates))
            entry_texts = list(dict.fromkeys(map(_format_entry, islice(entries, MAX_ENTRY_COUNT))))
            lines += [f"  # {section.comment}", *(entry_texts or [f"  # - {section.example}"]), ""]
    return "\n".join(lines)


def _propose_context_entries(workspace: Workspace) -> Iterator[ExpectationEntry]:
    """Yield an entry for the launch, and one for a sample path of each instruction file that loads on demand."""
    config, status_index = workspace.config, workspace.load_statuses
    launch_tokens = 0
    launch_paths = []
    scoped_paths = []
    paths_by_sample: dict[str, list[str]] = defaultdict(list)
    for status in status_index.statuses.values():
        if status.instruction is None:
            continue
        if status.timing is LoadTiming.LAUNCH:
            launch_tokens += status.instruction.token_count
        if any(diagnostic.code == IgnoredScope.code for diagnostic in check_instruction_file(workspace, status)):
            continue  # The file loads by mistake, which must not become an assertion.
        path = config.format_path(status.path)
        sample_path = _find_sample_path(config, status)
        if status.path_scope and sample_path:
            scoped_paths.append(path)
        if status.timing is LoadTiming.LAUNCH:
            launch_paths.append(path)
        elif status.timing is LoadTiming.ON_DEMAND and sample_path:
            paths_by_sample[sample_path].append(path)

    token_limit = (int(launch_tokens * _TOKEN_LIMIT_FACTOR) // _TOKEN_LIMIT_STEP + 1) * _TOKEN_LIMIT_STEP
    yield {"at": LAUNCH_SUBJECT, "loads": launch_paths, "max_tokens": str(token_limit)}
    for index, (sample_path, loaded_paths) in enumerate(paths_by_sample.items()):
        # Rotate through the other rules, so that the entries do not all skip the same one.
        other_paths = [path for path in scoped_paths if path not in loaded_paths]
        skipped_paths = [other_paths[index % len(other_paths)]] if other_paths else []
        yield {"at": sample_path, "loads": loaded_paths, "skips": skipped_paths}


def _find_sample_path(config: Config, status: LoadStatus) -> str | None:
    """Return the directory of a nested file or, for a rule, a shallow source file that it matches."""
    if status.path_scope is None:
        return f"{config.format_path(status.base_directory)}/"
    paths = islice(iter_applicable_files(config, status.base_directory, status.path_scope), _MAX_SAMPLE_CANDIDATE_COUNT)
    candidates = [config.format_path(path) for path in paths if path != status.path]
    return min(candidates, key=lambda path: ("/." in f"/{path}", path.endswith(".md"), path.count("/")), default=None)


def _propose_permission_entries(workspace: Workspace) -> Iterator[ExpectationEntry]:
    """Yield an entry for each decision, with a sample call for each rule."""
    config = workspace.config
    for decision in (Decision.DENY, Decision.ASK, Decision.ALLOW):
        calls: list[str] = []
        if decision is Decision.ALLOW:
            calls += _COMMON_ALLOWED_CALLS
            if config.files.is_file(config.to_project_path("README.md")):
                calls.append("Read README.md")
        for rule in workspace.policy.rules:
            if rule.effect is decision:
                sample = build_rule_sample(rule)
                calls.append(f"Bash {sample}" if is_probably_file_path(config, sample) else sample)
        yield {decision.value: list(dict.fromkeys(calls))}


def _propose_subagent_entries(workspace: Workspace) -> Iterator[ExpectationEntry]:
    """Yield an entry for each group of valid custom subagents with the same write access, the most limited first."""
    names_by_access: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for profile in SubagentProfiler(workspace).profiles:
        if not profile.agent.is_built_in and not has_error(profile.diagnostics):
            missing_tools = tuple(tool for tool in _ASSERTED_TOOLS if tool not in profile.tools)
            names_by_access[profile.write_access.answer, missing_tools].append(profile.agent.name)
    for can_write, missing_tools in sorted(names_by_access, key=lambda access: -len(access[1])):
        entry: ExpectationEntry = {"agent": names_by_access[can_write, missing_tools]}
        if can_write != "maybe":
            entry["writes"] = can_write
        if missing_tools:
            entry["lacks"] = list(missing_tools)
        yield entry


def _propose_skill_entries(workspace: Workspace) -> Iterator[ExpectationEntry]:
    inventory = get_skill_inventory(workspace)
    valid_skills = [entry for entry in inventory.custom_entries if not has_error(inventory.get_diagnostics(entry))]
    for state in USABLE_SKILL_STATES:
        yield {"skill": [skill.name for skill in valid_skills if skill.state is state], "state": state.value}


def _propose_hook_entries(workspace: Workspace) -> Iterator[ExpectationEntry]:
    for reviewed in filter(is_operational, review_workspace_hooks(workspace).hooks):
        hook = reviewed.hook
        entry: ExpectationEntry = {"hook": _get_hook_name(reviewed)}
        if hook.event.name != AssertionOptions().event:
            entry["event"] = hook.event.name
        if owner_key := _OWNER_OPTION_KEYS.get(hook.hook_config.source_kind):
            entry[owner_key] = hook.hook_config.name
        entry["runs_on"] = [build_hook_sample(reviewed)]
        yield entry


_SECTIONS = (
    _Section(_propose_context_entries, "What is in context at launch, and at a file, a directory or a pattern."),
    _Section(
        _propose_permission_entries,
        "Shell lines, URLs, or a tool and its subject.",
        "deny: [git push --force, Read .env]",
    ),
    _Section(_propose_subagent_entries, "What subagents can do.", "{agent: reviewer, writes: no}"),
    _Section(_propose_skill_entries, "How skills are offered.", "{skill: deploy, state: manual}"),
    _Section(
        _propose_hook_entries,
        "Hooks, by part of their command. Add refuses: and passes:, and test with --run-hooks.",
        "{hook: guard.sh, refuses: git push --force, passes: git status}",
    ),
)


def _get_hook_name(reviewed: ReviewedHook) -> str:
    """Return a short substring of the command: the name of its script, or else its first words."""
    name = get_basename(reviewed.scripts[0].path) if reviewed.scripts else reviewed.hook.command.strip().split("\n")[0]
    if len(name) > _MAX_HOOK_NAME_LENGTH:
        return name[:_MAX_HOOK_NAME_LENGTH].rsplit(maxsplit=1)[0]
    return name


def _remove_failing_values(workspaces: AssertionWorkspaces, entry: ExpectationEntry) -> ExpectationEntry | None:
    """Return `entry` with only the list values that pass, or None if no useful entry remains."""
    scalar_values: ExpectationEntry = {key: value for key, value in entry.items() if isinstance(value, str)}
    filtered_entry: ExpectationEntry = {}
    for key, value in entry.items():
        if isinstance(value, str):
            filtered_entry[key] = value
            continue
        if key in AssertionKind:
            base_entry = entry  # A subject asserts nothing by itself, so it is tested with all the predicates.
        else:
            base_entry = scalar_values | {
                name: filtered_entry[name] for name in AssertionKind if name in filtered_entry
            }
        passing_values = (text for text in value if _is_passing(workspaces, base_entry | {key: text}))
        if kept_values := list(islice(passing_values, MAX_VALUE_COUNT)):
            filtered_entry[key] = kept_values if len(kept_values) > 1 else kept_values[0]

    if "loads" in entry and "loads" not in filtered_entry and "max_tokens" not in filtered_entry:
        return None
    return filtered_entry if filtered_entry and _is_passing(workspaces, filtered_entry) else None


def _is_passing(workspaces: AssertionWorkspaces, entry: ExpectationEntry) -> bool:
    """Return whether `entry` is printable, holds no secret, and has assertions that all pass."""
    for value in entry.values():
        texts = [value] if isinstance(value, str) else value
        if not all(text.isprintable() and redact(text) == text for text in texts):
            return False
    entry_text = _format_entry(entry)
    if redact(entry_text) != entry_text:  # The output would mask a part of it, and the masked entry would fail.
        return False
    assertions = parse_assertions(NodeReader(SourceLocation(PROJECT_FILE_NAME)), compose_yaml(entry_text))
    outcomes = (evaluate_assertion(workspaces, assertion) for assertion in assertions)
    return bool(assertions) and all(
        isinstance(outcome, EvaluatedAssertion) and outcome.result.status is AssertionStatus.PASSED
        for outcome in outcomes
    )


def _format_entry(entry: ExpectationEntry) -> str:
    """Return `entry` as an item of the YAML list under `expect`."""
    lines = []
    for key, value in entry.items():
        if isinstance(value, str):
            lines.append(f"{key}: {_format_scalar(value)}")
        else:
            lines += [f"{key}:", *(f"  - {_format_scalar(text)}" for text in value)]
    return "  - " + "\n    ".join(lines)


def _format_scalar(text: str) -> str:
    return text if _PLAIN_YAML_SCALAR.fullmatch(text) else json.dumps(text, ensure_ascii=False)
