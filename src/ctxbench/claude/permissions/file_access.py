"""Permission checks for reading and writing a path, shared by the file tools and by Bash command lines.

They include the switches that confine the file tools to the working directories, in every mode and despite any rule.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from ctxbench.claude.config.switches import ActiveSwitch, Switch
from ctxbench.claude.permissions.modes import ACCEPT_EDITS_MODE, AUTO_MODE, PLAN_MODE
from ctxbench.claude.permissions.policy import PermissionPolicy
from ctxbench.claude.permissions.reasons import (
    AcceptedEdit,
    Confinement,
    MatchSubject,
    NetworkPath,
    NoRule,
    OutsidePath,
    OwnFiles,
    PlanMode,
    ProtectedPath,
    Symlink,
    WorkingDirectory,
)
from ctxbench.claude.permissions.results import (
    CandidateDecision,
    Precedence,
    RuleRequirement,
    make_allow_candidate,
    make_ask_candidate,
    make_missing_rule_candidate,
    make_rule_candidate,
)
from ctxbench.claude.tools import READING_TOOLS
from ctxbench.core.calls import Decision, ToolCall
from ctxbench.core.paths import is_within, make_relative
from ctxbench.core.platforms import Platform, get_network_share
from ctxbench.core.regexes import define_regex

# Writing to these asks even if an allow rule matches.
PROTECTED_DIRECTORIES = frozenset(".git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn .lefthook".split())
PROTECTED_FILES = frozenset(
    """.gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .zshrc .zprofile .zshenv
    .zlogin .zlogout .profile .envrc .npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml
    .bunfig.toml .bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml .pre-commit-config.yml
    gradle-wrapper.properties maven-wrapper.properties .devcontainer.json .ripgreprc pyrightconfig.json .mcp.json
    .claude.json""".split()
)
_PROTECTED_PATTERN = define_regex(r"/(\.config/git)(?:/|$)|/(\.?lefthook(?:-local)?\.(?:ya?ml|toml|json))$")
# The .claude in .claude/worktrees/ does not protect the files of a worktree.
_WORKTREES_PARENT = define_regex(r"/\.claude(?=/worktrees/)")

# The entries of the user's configuration directory that stay readable when reads are blocked.
_READABLE_CONFIG_ENTRIES = ("CLAUDE.md", "skills", "plugins", "rules", "agents", "commands")


def resolve_call_path(call: ToolCall, policy: PermissionPolicy, cwd: str) -> str:
    """Return the absolute path that the file tool `call` accesses from `cwd`."""
    return policy.config.files.locate_path(call.path, cwd, policy.config.env.home)


def evaluate_file_tool(call: ToolCall, policy: PermissionPolicy, cwd: str) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for a `call` to a tool that reads, searches or edits files."""
    path = resolve_call_path(call, policy, cwd)
    if call.tool in READING_TOOLS and _is_network_path(path, policy):
        yield make_ask_candidate(Precedence.PROTECTED, NetworkPath.READ.create(path=policy.config.format_path(path)))
    candidates = evaluate_read(path, policy) if call.tool in READING_TOOLS else _evaluate_file_edit(path, policy)
    for candidate in candidates:
        if candidate.precedence is Precedence.DENY_RULE:
            # A denied path fails input validation, which precedes hooks and modes.
            yield replace(candidate, precedence=Precedence.UNAVAILABLE)
        else:
            yield candidate


def evaluate_read(path: str, policy: PermissionPolicy, *, is_shell: bool = False) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for reading `path`. An Edit allow rule also allows reading, unless `is_shell`."""
    display_path = policy.config.format_path(path)
    rules = policy.read_index.match(path)
    if not is_shell:
        rules += [rule for rule in policy.edit_index.match(path) if not rule.is_restrictive]
    yield from (make_rule_candidate(rule, display_path) for rule in rules)
    if policy.is_in_working_directory(path):
        yield make_allow_candidate(WorkingDirectory.READ.create(path=display_path))
    elif _is_session_data_path(path, policy) or _is_memory_path(path, policy):
        yield make_allow_candidate(OwnFiles.READ.create(path=display_path))
    elif all(rule.is_restrictive for rule in rules):
        yield _make_outside_path_candidate("Read", path, policy)


def evaluate_write(path: str, policy: PermissionPolicy, *, is_operand: bool = False) -> Iterator[CandidateDecision]:
    """Yield the candidate decisions for writing `path`.

    `is_operand` means that a shell command writes it. That command needs its own rule, so a path in a working
    directory needs no Edit rule.
    """
    display_path = policy.config.format_path(path)
    rules = policy.edit_index.match(path)
    yield from (make_rule_candidate(rule, display_path) for rule in rules)
    if protected_name := find_protected_name(path, policy):
        yield make_ask_candidate(Precedence.PROTECTED, ProtectedPath.WRITE.create(name=protected_name))

    is_in_working_directory = policy.is_in_working_directory(path)
    if _is_memory_path(path, policy):
        yield make_allow_candidate(OwnFiles.WRITE.create(path=display_path))
    elif is_in_working_directory and (is_operand or accepts_edits(policy)):
        yield make_allow_candidate(AcceptedEdit.PATH.create(path=display_path, mode=policy.mode.name))
    elif all(rule.is_restrictive for rule in rules):
        if is_in_working_directory:
            yield make_missing_rule_candidate(RuleRequirement("Edit", path), NoRule.EDIT.create(path=display_path))
        else:
            yield _make_outside_path_candidate("Edit", path, policy)


def accepts_edits(policy: PermissionPolicy) -> bool:
    """Return whether the mode of `policy` allows edits in the working directories without a rule."""
    return policy.mode.name in (ACCEPT_EDITS_MODE, AUTO_MODE)


def find_protected_name(path: str, policy: PermissionPolicy) -> str | None:
    """Return the protected directory or file name in `path` or in its symlink target, if there is one."""
    if _is_memory_path(path, policy):
        return None
    return _find_protected_component(path) or _find_protected_component(policy.config.files.resolve_path(path))


def evaluate_confinement(call: ToolCall, policy: PermissionPolicy, cwd: str) -> Iterator[CandidateDecision]:
    """Yield a deny if a switch keeps the file tool of `call` from its path, which is relative to `cwd`."""
    config = policy.config
    is_read = call.tool in READING_TOOLS
    restriction = config.get_switch(Switch.RESTRICTED)
    block = config.get_switch(Switch.BLOCK_OUTSIDE_READS if is_read else Switch.BLOCK_OUTSIDE_WRITES)
    if not restriction and not block:
        return
    path = resolve_call_path(call, policy, cwd)
    if restriction and not policy.is_in_working_directory(path):
        yield _make_deny_candidate(restriction, path, policy)
    elif block and is_blocked_path(path, policy, is_read=is_read):
        yield _make_deny_candidate(block, path, policy)


def is_blocked_path(path: str, policy: PermissionPolicy, *, is_read: bool) -> bool:
    """Return whether a block on reads (`is_read`) or on writes outside the working directories covers `path`."""
    config = policy.config
    directories = list(policy.confining_directories)
    if is_read:
        directories += (f"{config.env.config_dir}/{name}" for name in _READABLE_CONFIG_ENTRIES)
        directories.append(config.get_project_data_directory(config.env.cwd))
    real_path = config.files.resolve_path(path)
    is_inside = any(is_within(real_path, config.files.resolve_path(directory)) for directory in directories)
    return not is_inside and not _is_memory_path(path, policy)


def _is_memory_path(path: str, policy: PermissionPolicy) -> bool:
    """Return whether `path` is a Markdown file in this project's auto memory or in a subagent's memory."""
    if not path.endswith(".md") or "memory" not in path:
        return False
    config = policy.config
    directories = (
        f"{config.get_project_data_directory(config.project.main_worktree)}/memory",
        f"{config.env.config_dir}/agent-memory",
        f"{config.env.cwd}/.claude/agent-memory",
        f"{config.env.cwd}/.claude/agent-memory-local",
    )
    resolved_path = config.files.resolve_path(path)
    return any(make_relative(resolved_path, config.files.resolve_path(directory)) for directory in directories)


def _evaluate_file_edit(path: str, policy: PermissionPolicy) -> Iterator[CandidateDecision]:
    """Yield the candidates of `evaluate_write`, and those that apply only to the editing tools."""
    config = policy.config
    display_path = config.format_path(path)
    yield from evaluate_write(path, policy)
    for rule in (*policy.tool_index.get_bare_rules("Read"), *policy.read_index.match(path)):
        if rule.is_deny:
            yield make_rule_candidate(rule, MatchSubject.UNREADABLE_FILE.create(path=display_path))
    if config.files.is_symlink(path):
        reason = Symlink.WRITE.create(path=display_path, target=config.format_path(config.files.resolve_path(path)))
        yield CandidateDecision(Precedence.DENY_RULE, Decision.DENY, reason)
    if policy.mode.name == PLAN_MODE and not _is_memory_path(path, policy):
        yield make_ask_candidate(Precedence.PLAN, PlanMode.EDIT.create())


def _make_outside_path_candidate(tool: str, path: str, policy: PermissionPolicy) -> CandidateDecision:
    config = policy.config
    resolved_path = config.files.resolve_path(path)
    if resolved_path == path:
        reason = OutsidePath.PATH.create(path=config.format_path(path))
    else:
        reason = OutsidePath.SYMLINK.create(path=config.format_path(path), target=config.format_path(resolved_path))
    return make_missing_rule_candidate(RuleRequirement(tool, path), reason)


def _is_network_path(path: str, policy: PermissionPolicy) -> bool:
    """Return whether `path` is on a Windows network share and outside the working directories."""
    is_on_share = policy.config.env.platform is Platform.WINDOWS and get_network_share(path) is not None
    return is_on_share and not policy.is_in_working_directory(path)


def _is_session_data_path(path: str, policy: PermissionPolicy) -> bool:
    """Return whether `path` is among this project's transcripts or in Claude Code's task directory."""
    config = policy.config
    directories = (
        config.get_project_data_directory(config.env.cwd),
        config.get_project_data_directory(config.project.main_worktree),
        f"{config.env.config_dir}/tasks",
    )
    resolved_path = config.files.resolve_path(path)
    return any(is_within(resolved_path, config.files.resolve_path(directory)) for directory in directories)


def _find_protected_component(path: str) -> str | None:
    lowercase_path = _WORKTREES_PARENT.sub("", path.lower())
    if match := _PROTECTED_PATTERN.search(lowercase_path):
        return match[1] or match[2]
    components = lowercase_path.split("/")
    if components[-1] in PROTECTED_FILES:
        return components[-1]
    return next((component for component in components if component in PROTECTED_DIRECTORIES), None)


def _make_deny_candidate(switch: ActiveSwitch, path: str, policy: PermissionPolicy) -> CandidateDecision:
    reason = Confinement.OUTSIDE_PATH.create(switch.source, name=switch.name, path=policy.config.format_path(path))
    return CandidateDecision(Precedence.DENY_RULE, Decision.DENY, reason)
