"""Checks for subagents that do not load, or that have other tools or permissions than their definition states."""

import re
from collections.abc import Iterator

from ctxbench.checks.frontmatter_keys import check_trailing_comments, find_misspelled_keys
from ctxbench.claude.config.extension_directories import find_extension_directories, list_searched_directories
from ctxbench.claude.config.frontmatter_defects import find_frontmatter_defect
from ctxbench.claude.config.launch import Config
from ctxbench.claude.permissions.modes import ACCEPT_EDITS_MODE, AUTO_MODE, BYPASS_MODE, DONT_ASK_MODE, PLAN_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.skills.catalog import SkillCatalog
from ctxbench.claude.skills.session import SkillSession
from ctxbench.claude.skills.skill import Skill
from ctxbench.claude.subagents.catalog import SubagentCatalog, is_subagent_file
from ctxbench.claude.subagents.parsing import (
    BOOLEAN_FIELDS,
    FIELD_CHOICES,
    FIELDS_IGNORED_IN_PLUGINS,
    is_strictly_true,
    read_subagent,
)
from ctxbench.claude.subagents.reasons import NotASubagent, UnknownSubagent
from ctxbench.claude.subagents.startup import explain_ignored_mode, get_subagent_policy, resolve_preloads
from ctxbench.claude.subagents.subagent import Subagent, UnloadedSubagent
from ctxbench.claude.subagents.tool_resolution import ToolDifferenceKind, Toolset, resolve_tools
from ctxbench.claude.tools import TEXT_EDITING_TOOLS
from ctxbench.core.calls import DEFAULT_SUBAGENT
from ctxbench.core.codes.settings import RestrictedToPlugins
from ctxbench.core.codes.skills import IgnoredSkillKey
from ctxbench.core.codes.subagents import (
    AgentCannotStart,
    AgentCanWrite,
    AgentFieldIgnored,
    AgentHasNoTools,
    AgentModeIgnored,
    AgentNotFound,
    AgentOverridesMode,
    AgentToolNotLimited,
    AgentToolRemovedWhole,
    AgentUnknownModel,
    AgentUnknownTool,
    UnknownMainAgent,
)
from ctxbench.core.diagnostics import Diagnostic, Scope, Severity, SourceLocation
from ctxbench.core.paths import is_within, join_path
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match, normalize_key

SUBAGENT_KEYS = (
    "tools",
    "disallowedTools",
    "model",
    "skills",
    "hooks",
    "maxTurns",
    "mcpServers",
    *FIELD_CHOICES,
    *BOOLEAN_FIELDS,
)
# The valid key for each normalized spelling.
_KEY_SUGGESTIONS = frozendict(
    {normalize_key(key): key for key in SUBAGENT_KEYS}, allowedtools="tools", tool="tools", skill="skills"
)
_KEY_LINE = define_regex(rf"^({'|'.join(SUBAGENT_KEYS)}):", re.MULTILINE)
_AGENTS_DIRECTORY_TYPOS = ("agent", "subagents", "sub-agents", "Agents")
_TEXT_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".yaml", ".yml")
_MODEL_ALIASES = ("inherit", "sonnet", "opus", "haiku", "fable")
_MODEL_ID = define_regex(
    r"\S*claude\S*|arn:\S+|(?:inherit|sonnet|opus|opusplan|haiku|fable|best)(?:\[1m\])?", re.IGNORECASE
)
_READ_ONLY_CLAIM = define_regex(
    r"(?:^|[.(]\s*|\ban? )read[- ]only\b(?! (?:replica|database|mode|field|view|propert|file ?system))"
    r"|\b(?:never|does not|doesn't|cannot|without) (?:edit|modif|chang|writ)\w* "
    r"(?:any |the )?(?:files?|code|anything)\b",
    re.IGNORECASE,
)
# The tool differences that are defects of the definition. The others only explain.
_TOOL_FINDING_CODES = (AgentUnknownTool.code, AgentToolNotLimited.code, AgentToolRemovedWhole.code)


def check_subagents(catalog: SubagentCatalog) -> Iterator[Diagnostic]:
    """Yield the diagnostics for every subagent of `catalog`, except for those that are disabled deliberately."""
    for unloaded in find_unloaded_subagents(catalog):
        if unloaded.reason.code not in (NotASubagent.code, RestrictedToPlugins.code):
            yield unloaded.reason
    yield from _check_main_agent(catalog)
    subagents = [subagent for subagent in catalog.by_name.values() if not subagent.is_built_in]
    has_preloads = any(subagent.skills for subagent in subagents)
    session = SkillSession(SkillCatalog(catalog.config, catalog.plugins)) if has_preloads else None
    for subagent in subagents:
        toolset = resolve_tools(subagent, catalog.policy, catalog.get_depth(subagent))
        yield from check_subagent(subagent, toolset, catalog.policy)
        if session:
            preloads = resolve_preloads(subagent, session, is_main=subagent is catalog.main_agent)
            yield from (preload.skip_reason for preload in preloads if preload.skip_reason)


def check_subagent(subagent: Subagent, toolset: Toolset, policy: PermissionPolicy) -> Iterator[Diagnostic]:
    """Yield the diagnostics for `subagent`, which gets `toolset` under the caller's `policy`."""
    yield from _check_syntax(subagent)
    yield from check_trailing_comments(
        subagent.frontmatter, ("name", *SUBAGENT_KEYS), subagent.source, AgentFieldIgnored.TRAILING_COMMENT
    )
    yield from _check_misspelled_keys(subagent)
    yield from _check_field_values(subagent)
    yield from _check_model(subagent)
    yield from _check_plugin_fields(subagent)
    yield from _check_tools(subagent, toolset)
    yield from _check_read_only_claim(subagent, toolset)
    yield from _check_permission_mode(subagent, policy)
    if subagent.is_isolated and not policy.config.project.is_git_repository:
        yield AgentCannotStart.ISOLATION_WITHOUT_GIT.create(subagent.locate_key("isolation"))


def check_fork_subagent(skill: Skill, catalog: SubagentCatalog) -> Diagnostic | None:
    """Return a diagnostic if the forked skill `skill` names a subagent that `catalog` does not have."""
    name = skill.frontmatter.get_string("agent")
    if not name or not skill.fork_subagent_type or skill.plugin:
        return None
    result = catalog.find(name)
    if not isinstance(result, Diagnostic) or result.code != UnknownSubagent.code:
        return None
    suggestion = result.parameters.get("suggestion")
    template = IgnoredSkillKey.AGENT_TYPO if suggestion else IgnoredSkillKey.UNKNOWN_AGENT
    return template.create(skill.locate_key("agent"), name=name, fallback=DEFAULT_SUBAGENT, suggestion=suggestion)


def find_unloaded_subagents(catalog: SubagentCatalog) -> tuple[UnloadedSubagent, ...]:
    """Return the definitions that `catalog` discards and the valid ones that it never reads, most severe first."""
    config = catalog.config
    unloaded = list(catalog.discarded)
    for reason in (*_iter_wrong_suffixes(config), *_iter_misnamed_directories(config), *_iter_unsearched_files(config)):
        definition = read_subagent(config.files, reason.source) if reason.source else None
        if isinstance(definition, Subagent):
            unloaded.append(UnloadedSubagent(definition.name, definition.source, reason))
    return tuple(sorted(unloaded, key=lambda subagent: subagent.reason.severity.rank))


def _iter_wrong_suffixes(config: Config) -> Iterator[Diagnostic]:
    """Yield a reason for each text file in an agents directory that is not `.md`. `old.md.off` is deliberate."""
    for directory in find_extension_directories(config, "agents"):
        if directory.disabled_reason:
            continue
        for path in sorted(config.files.walk(directory.path)):
            if not path.endswith(".md") and path.lower().endswith(_TEXT_SUFFIXES):
                yield AgentNotFound.FILE_SUFFIX.create(SourceLocation(path, None, directory.scope))


def _iter_misnamed_directories(config: Config) -> Iterator[Diagnostic]:
    """Yield a reason for each file in a directory whose name resembles `agents`."""
    files = config.files
    scopes = {join_path(base, ".claude"): Scope.PROJECT for base in list_searched_directories(config)}
    scopes[config.env.config_dir] = Scope.USER
    for parent, scope in scopes.items():
        for entry in files.list_entries(parent):
            directory = f"{parent}/{entry.name}"
            if entry.name not in _AGENTS_DIRECTORY_TYPOS or files.is_case_alias(directory, f"{parent}/agents"):
                continue
            if files.resolve_path(directory) != files.resolve_path(f"{parent}/agents"):
                for path in filter(is_subagent_file, sorted(files.walk(directory))):
                    yield AgentNotFound.DIRECTORY_TYPO.create(SourceLocation(path, None, scope), name=entry.name)


def _iter_unsearched_files(config: Config) -> Iterator[Diagnostic]:
    """Yield a reason for each file in a `.claude/agents` that is not searched, which is usual in a monorepo."""
    searched_directories = [directory.path for directory in find_extension_directories(config, "agents")]
    for path in map(config.to_project_path, config.listing.list_paths_containing("/.claude/agents/")):
        if is_subagent_file(path) and not any(is_within(path, directory) for directory in searched_directories):
            base = config.format_path(path.rpartition("/.claude/agents/")[0])
            yield AgentNotFound.UNSEARCHED_DIRECTORY.create(SourceLocation(path, None, Scope.PROJECT), directory=base)


def _check_main_agent(catalog: SubagentCatalog) -> Iterator[Diagnostic]:
    if catalog.requested_main_agent and not catalog.main_agent:
        name, source = catalog.requested_main_agent
        if suggestion := find_closest_match(name, catalog.by_name):
            yield UnknownMainAgent.TYPO.create(source, name=name, suggestion=suggestion)
        else:
            yield UnknownMainAgent.UNDEFINED.create(source, name=name)


def _check_syntax(subagent: Subagent) -> Iterator[Diagnostic]:
    """Yield a diagnostic if `subagent` loads although all or part of its frontmatter is discarded."""
    frontmatter = subagent.frontmatter
    if defect := find_frontmatter_defect(frontmatter):
        yield AgentFieldIgnored.UNREAD_FRONTMATTER.create(subagent.source.with_line(defect.line), cause=defect.cause)
    elif frontmatter.error:
        source = subagent.source.with_line(frontmatter.error_line)
        yield AgentFieldIgnored.INVALID_YAML.create(source, error=frontmatter.error)
    elif frontmatter.is_truncated:
        source = subagent.source.with_line(frontmatter.end_line)
        remainder = frontmatter.body.partition("\n---")[0]
        if keys := tuple(dict.fromkeys(_KEY_LINE.findall(remainder))):
            yield AgentFieldIgnored.TRUNCATED_KEYS.create(source, keys=keys)
        else:
            yield AgentFieldIgnored.TRUNCATED_VALUE.create(source)


def _check_misspelled_keys(subagent: Subagent) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each misspelled key. A misspelled tool list is an error, because it widens access."""
    for key, suggestion in find_misspelled_keys(subagent.frontmatter, _KEY_SUGGESTIONS):
        if suggestion == "disallowedTools":
            template = AgentFieldIgnored.MISSPELLED_DISALLOWED_TOOLS
        elif suggestion == "tools" and not subagent.disallowed_tools:
            template = AgentFieldIgnored.MISSPELLED_TOOLS
        else:
            template = AgentFieldIgnored.MISSPELLED
        diagnostic = template.create(subagent.locate_key(key), key=key, suggestion=suggestion)
        yield diagnostic.with_severity(Severity.ERROR) if suggestion == "tools" else diagnostic


def _check_field_values(subagent: Subagent) -> Iterator[Diagnostic]:
    frontmatter = subagent.frontmatter
    for key, choices in FIELD_CHOICES.items():
        value = frontmatter.fields.get(key)
        if value in (*choices, None, False, "none", "inherit"):
            continue
        closest_choice = find_closest_match(str(value), choices)
        effective_choices = tuple(choice for choice in choices if choice != BYPASS_MODE)
        suggestions = (closest_choice,) if closest_choice else effective_choices
        yield AgentFieldIgnored.INVALID_CHOICE.create(subagent.locate_key(key), key=key, suggestions=suggestions)
    for key in BOOLEAN_FIELDS:
        if frontmatter.get_boolean(key) and not is_strictly_true(frontmatter.fields[key]):
            yield AgentFieldIgnored.INVALID_BOOLEAN.create(subagent.locate_key(key), key=key)


def _check_model(subagent: Subagent) -> Iterator[Diagnostic]:
    """Yield a diagnostic for an unknown `model`, which Claude Code sends to the API unchanged.

    A gateway may know the value, so only a typo or a phrase is a warning.
    """
    model = subagent.model
    if not model or " #" in model or _MODEL_ID.fullmatch(model):
        return
    source = subagent.locate_key("model")
    if suggestion := find_closest_match(model.lower(), _MODEL_ALIASES):
        yield AgentUnknownModel.TYPO.create(source, model=model, suggestion=suggestion)
    else:
        diagnostic = AgentUnknownModel.UNKNOWN.create(source, model=model, aliases=_MODEL_ALIASES)
        yield diagnostic if " " in model else diagnostic.with_severity(Severity.INFO)


def _check_plugin_fields(subagent: Subagent) -> Iterator[Diagnostic]:
    for key in FIELDS_IGNORED_IN_PLUGINS:
        if subagent.is_from_plugin and key in subagent.frontmatter.fields:
            yield AgentFieldIgnored.IN_PLUGIN.create(subagent.locate_key(key), key=key)


def _check_tools(subagent: Subagent, toolset: Toolset) -> Iterator[Diagnostic]:
    if toolset.failure:
        yield toolset.failure
        return
    for difference in toolset.differences:
        if difference.reason.code in _TOOL_FINDING_CODES:
            yield difference.reason
    is_deliberately_empty = subagent.frontmatter.fields.get("tools") == []
    if not toolset.names and not toolset.mcp and not is_deliberately_empty:
        template = AgentHasNoTools.ALL_DISALLOWED if subagent.tools else AgentHasNoTools.EMPTY_VALUE
        yield template.create(subagent.locate_key("tools"))


def _check_read_only_claim(subagent: Subagent, toolset: Toolset) -> Iterator[Diagnostic]:
    """Yield a diagnostic if `subagent` can write, although its description or its tool list implies read-only."""
    claims_read_only = _READ_ONLY_CLAIM.search(subagent.description.partition("<example>")[0])
    editing_tools = tuple(tool for tool in reversed(TEXT_EDITING_TOOLS) if tool in toolset)
    added_tools = {difference.tool for difference in toolset.differences if difference.kind is ToolDifferenceKind.ADDED}
    # A PreToolUse hook in the definition probably restricts Bash.
    has_guard_hook = isinstance(subagent.hooks, dict) and "PreToolUse" in subagent.hooks
    if editing_tools and added_tools.issuperset(editing_tools):
        template = AgentCanWrite.READ_ONLY_WITH_MEMORY if claims_read_only else AgentCanWrite.MEMORY_ADDS_EDITING_TOOLS
        yield template.create(subagent.locate_key("memory"), tools=editing_tools)
    elif claims_read_only and editing_tools:
        source = subagent.locate_key("description" if subagent.tools is None else "tools")
        yield AgentCanWrite.READ_ONLY_WITH_EDITING_TOOLS.create(source, tools=editing_tools)
    elif claims_read_only and "Bash" in toolset and not has_guard_hook:
        source = subagent.locate_key("tools" if subagent.tools else "disallowedTools")
        yield AgentCanWrite.READ_ONLY_WITH_BASH.create(source)


def _check_permission_mode(subagent: Subagent, policy: PermissionPolicy) -> Iterator[Diagnostic]:
    mode = subagent.permission_mode
    source = subagent.locate_key("permissionMode")
    if cause := explain_ignored_mode(subagent, policy):
        if mode == BYPASS_MODE:
            yield AgentModeIgnored.BYPASS.create(source, mode=mode, cause=cause)
        elif mode in (PLAN_MODE, DONT_ASK_MODE):
            yield AgentModeIgnored.RESTRICTIVE_MODE.create(source, mode=mode, cause=cause)
    elif policy.mode.name == DONT_ASK_MODE:
        effective_mode = get_subagent_policy(subagent, policy).mode.name
        if effective_mode in (ACCEPT_EDITS_MODE, AUTO_MODE):
            yield AgentOverridesMode.DONT_ASK.create(source, mode=mode)
