"""The kinds of item that `why` explains, and how a name or a path selects the items of each kind.

To add a kind, give `WhyResult` a field, add a row to `RESOLVERS`, and render the field in `rendering.text.why` and
`rendering.json.why`.
"""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable
from itertools import islice

from msgspec import Struct

from ctxbench.claude.config.file_names import SKILL_FILE
from ctxbench.claude.tools import is_mcp_tool
from ctxbench.features.why.file import FileExplanation, WhyQuery, explain_file
from ctxbench.simulation.load_status.placement import is_instruction_path
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.permissions.review import ReviewedRule, check_permissions
lazy from ctxbench.claude.permissions.rules import PermissionRule
lazy from ctxbench.claude.system_prompt.prompt_file import PromptFile, PromptFileKind
lazy from ctxbench.features.mcp_servers import ServerExplanation, explain_named_servers
lazy from ctxbench.features.why.hook import HookExplanation, explain_hooks
lazy from ctxbench.features.why.setting import SandboxExplanation, SettingExplanation, explain_sandbox, explain_settings
lazy from ctxbench.features.why.skill import SkillExplanation, explain_skill
lazy from ctxbench.features.why.subagent import SubagentExplanation, add_preload_notes, explain_subagent
lazy from ctxbench.features.why.text_search import TextMatch, list_misplaced_files

MAX_NAME_MATCH_COUNT = 10
"""The number of files that are explained for one name."""


class WhyResult(Struct, frozen=True, kw_only=True):
    """One item that the target resolves to. Exactly one field other than `text_match` is set."""

    file: FileExplanation | None = None
    skill: SkillExplanation | None = None
    subagent: SubagentExplanation | None = None
    mcp_server: ServerExplanation | None = None
    setting: SettingExplanation | None = None
    hook: HookExplanation | None = None
    permission_rule: ReviewedRule | None = None
    prompt_file: PromptFile | None = None
    sandbox: SandboxExplanation | None = None
    text_match: TextMatch | None = None
    """For a target that is a sentence, where the item contains it."""


class Resolver(Struct, frozen=True):
    """The lookup of one kind of item."""

    noun: str
    """What users call the kind, for the message that nothing matches."""
    resolve: Callable[[Workspace, str, WhyQuery], Iterable[WhyResult]]
    """Yields the items that its second argument selects. That is a name, or the absolute path of an existing file."""


def resolve_name(workspace: Workspace, name: str, path: str, query: WhyQuery) -> tuple[WhyResult, ...]:
    """Return the results for every item of every kind that `name` matches. `path` is `name` as an absolute path."""
    matching_paths = _match_name(name, path, workspace.load_statuses.paths)
    if not matching_paths:
        matching_paths = _match_name(name, path, list_misplaced_files(workspace))
    paths_by_real_path = {workspace.disk.resolve_path(candidate): candidate for candidate in matching_paths}
    file_results = [
        WhyResult(file=explain_file(workspace, file_path, query))
        for file_path in islice(paths_by_real_path.values(), MAX_NAME_MATCH_COUNT)
    ]
    skill_file = f"{path}/{SKILL_FILE}"
    is_skill_directory = "/" in name and workspace.config.files.exists(skill_file)
    return (*file_results, *_run_resolvers(workspace, skill_file if is_skill_directory else name, query))


def resolve_path(workspace: Workspace, path: str, query: WhyQuery) -> tuple[WhyResult, ...]:
    """Return the results for the file at `path`. The file of another kind is also an instruction file if imported."""
    results = () if is_instruction_path(path) else _run_resolvers(workspace, path, query)
    if results and workspace.load_statuses.get_status(path).instruction is None:
        return results
    return (WhyResult(file=explain_file(workspace, path, query)), *results)


def _resolve_skills(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    for skill in explain_skill(workspace, name_or_path, query.accessed_path):
        yield WhyResult(skill=add_preload_notes(workspace, skill, query.agent))


def _resolve_subagents(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    if subagent := explain_subagent(workspace, name_or_path):
        yield WhyResult(subagent=subagent)


def _resolve_mcp_servers(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    for explanation in explain_named_servers(workspace, name_or_path):
        yield WhyResult(mcp_server=explanation)


def _resolve_settings(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    for explanation in explain_settings(workspace, name_or_path):
        yield WhyResult(setting=explanation)


def _resolve_hooks(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    for hook in explain_hooks(workspace, name_or_path):
        yield WhyResult(hook=hook)


def _resolve_permission_rules(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    """Yield each rule that is written as `name_or_path`, including the rules that Claude Code does not read."""
    # Reviewing every rule takes time, so only a name that has the form of a rule is looked up.
    if "(" in name_or_path or name_or_path[:1].isupper() or is_mcp_tool(name_or_path):
        for reviewed_rule in check_permissions(workspace.policy).rules:
            if _is_written_as(reviewed_rule.rule, name_or_path):
                yield WhyResult(permission_rule=reviewed_rule)


def _resolve_prompt_files(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    """Yield the output styles and memory indexes that `name_or_path` selects. `outputStyle` is the one in effect."""
    catalog = workspace.output_styles
    if name_or_path == "outputStyle":
        yield WhyResult(prompt_file=catalog.describe_style(catalog.active_style))
        return
    for style in catalog.find_styles(name_or_path):
        yield WhyResult(prompt_file=catalog.describe_style(style))
    for prompt_file in workspace.prompt_files:
        if prompt_file.kind is PromptFileKind.AGENT_MEMORY and name_or_path in (prompt_file.source.path, "MEMORY.md"):
            yield WhyResult(prompt_file=prompt_file)


def _resolve_sandbox(workspace: Workspace, name_or_path: str, query: WhyQuery) -> Iterable[WhyResult]:
    if name_or_path in ("sandbox", "sandbox.enabled"):
        yield WhyResult(sandbox=explain_sandbox(workspace))


def _run_resolvers(workspace: Workspace, name_or_path: str, query: WhyQuery) -> tuple[WhyResult, ...]:
    return tuple(result for resolver in RESOLVERS for result in resolver.resolve(workspace, name_or_path, query))


def _match_name(target: str, path: str, candidates: Iterable[str]) -> list[str]:
    """Return the `candidates` that `target` names: `a`, `a.md` and `rules/a.md` all name `.claude/rules/a.md`."""
    suffix = f"/{target.removeprefix('@')}".casefold()
    return [
        candidate
        for candidate in candidates
        if candidate == path
        or candidate.casefold().endswith(suffix)
        or posixpath.splitext(candidate)[0].casefold().endswith(suffix)
    ]


def _is_written_as(rule: PermissionRule, text: str) -> bool:
    """Return whether `text` is `rule`, either in full or as it is displayed, with its credentials masked."""
    return text.strip() in (rule.text.strip(), rule.display_text.strip())


RESOLVERS = (
    Resolver("skill", _resolve_skills),
    Resolver("agent", _resolve_subagents),
    Resolver("hook", _resolve_hooks),
    Resolver("MCP server", _resolve_mcp_servers),
    Resolver("permission rule", _resolve_permission_rules),
    Resolver("output style", _resolve_prompt_files),
    Resolver("setting", _resolve_sandbox),
    Resolver("setting", _resolve_settings),
)
"""Every kind but instruction files, in the order of the results. All are asked, so no kind hides another."""
