"""Why Claude Code never looks at a file: it has the wrong name, or it is in a directory that the launch ignores."""

import re
import shlex

from ctxbench.claude.config.file_names import (
    INSTRUCTION_NAMES,
    LOCAL_NAME,
    RULES_DIRECTORY,
    get_owning_directory,
    has_loaded_suffix,
)
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.launch import get_memory_directory
from ctxbench.claude.instructions.locations import (
    ADDITIONAL_DIRECTORIES_VARIABLE,
    find_enclosing_worktree,
    is_outer_checkout,
)
from ctxbench.claude.instructions.results import SkippedInstruction, skip_instruction
from ctxbench.core.codes.instructions import MisplacedInstructions
from ctxbench.core.diagnostics import Diagnostic, Severity, SourceLocation
from ctxbench.core.paths import get_basename, get_parent, is_within, make_relative
from ctxbench.core.regexes import define_regex
from ctxbench.simulation.load_status.failed_imports import format_import
from ctxbench.simulation.reasons import NotInstructions, OutsideSearchPath

CANDIDATE_PATH_SUBSTRINGS = ("claude.md", "claude.local.md", "agent.md", "agents.md", "agents.local.md", ".claude/rule")
"""The lower-case path of every instruction file in a project, misnamed ones included, contains one of these."""

# The correct name for each lower-case spelling that people use.
_CORRECT_NAMES = frozendict(
    {name.lower(): name for name in INSTRUCTION_NAMES}
    | {
        "agent.md": "AGENTS.md",
        "agents.local.md": LOCAL_NAME,
        ".claude.md": "CLAUDE.md",
        ".claude.local.md": LOCAL_NAME,
        "claude.md.txt": "CLAUDE.md",
    }
)
_OTHER_TOOLS_BY_PATH_PART = frozendict(
    {"/.cursor/": "Cursor", "/.cursorrules": "Cursor", "/copilot-instructions.md": "Copilot"}
)
_TEXT_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".txt")
_MISSPELLED_RULES_DIRECTORY = define_regex(r"/\.claude/(?-i:(?!rules/))(rules?)/", re.IGNORECASE)
_EXTENSION_DIRECTORY = define_regex(r"/\.claude/(?:agents|commands|skills)/")
_DOCUMENTATION_DIRECTORY = define_regex(r"(?:^|/)(?:doc\w*|content|pages|prompts?|templates?|wiki)/", re.IGNORECASE)


def is_instruction_path(path: str) -> bool:
    """Return whether Claude Code would accept `path` by its name, if it looked in that directory."""
    return get_basename(path) in INSTRUCTION_NAMES or (f"/{RULES_DIRECTORY}/" in path and path.endswith(".md"))


def explain_misnamed_file(config: Config, path: str) -> SkippedInstruction | None:
    """Return `path` as skipped if it is probably intended as instructions and its name or directory is misspelled."""
    name = get_basename(path)
    if f"/{RULES_DIRECTORY}/" in path:
        if name.endswith(".md") or not name.lower().endswith(_TEXT_SUFFIXES):
            return None
        return skip_instruction(path, MisplacedInstructions.WRONG_RULE_SUFFIX, stem=name.rpartition(".")[0])
    if match := _MISSPELLED_RULES_DIRECTORY.search(path):
        return skip_instruction(path, MisplacedInstructions.WRONG_RULES_DIRECTORY, name=match[1])
    if path.endswith(f"/.claude/{LOCAL_NAME}"):
        if get_parent(path) == config.env.config_dir:
            return skip_instruction(path, MisplacedInstructions.LOCAL_FILE_IN_PROFILE)
        return skip_instruction(path, MisplacedInstructions.LOCAL_FILE_IN_DOT_CLAUDE)

    correct_name = _CORRECT_NAMES.get(name.lower())
    if correct_name is None or correct_name == name:
        return None
    if config.files.exists(f"{get_parent(path)}/{correct_name}") or _EXTENSION_DIRECTORY.search(path):
        return None  # A case-insensitive file system finds it anyway, or it is a skill, command or subagent.
    is_at_root = get_owning_directory(path) in (config.project.root, config.env.cwd)
    if name.lower() == "agent.md" and not is_at_root:
        return None  # It is the prompt of an agent that the project itself implements.
    is_likely_typo = is_at_root or name[0] != name[0].lower() or _is_among_source_files(config, path)
    diagnostic = MisplacedInstructions.WRONG_NAME.create(SourceLocation(path), name=correct_name)
    return SkippedInstruction(path, diagnostic.with_severity(Severity.WARNING if is_likely_typo else Severity.INFO))


def explain_unreachable_file(config: Config, path: str, working_directories: tuple[str, ...]) -> Diagnostic:
    """Return why Claude Code never looks at `path`. As the last resort, it has an answer for any file."""
    env = config.env
    directory = get_owning_directory(path)
    location = SourceLocation(path)
    if env.options.team_only and not config.files.exists(path):
        return OutsideSearchPath.TEAM_ONLY.create(location)
    memory_directory = get_memory_directory(config)
    if get_basename(path) == "MEMORY.md":
        return OutsideSearchPath.OTHER_MEMORY_INDEX.create(
            location, path=config.format_path(f"{memory_directory}/MEMORY.md")
        )
    if is_within(path, f"{env.config_dir}/projects") or is_within(path, memory_directory):
        return OutsideSearchPath.MEMORY_TOPIC.create(location)
    if not is_instruction_path(path) and not is_within(path, f"{env.config_dir}/rules"):
        return _explain_ordinary_file(config, path)
    if directory == "/":
        return OutsideSearchPath.FILE_SYSTEM_ROOT.create(location)
    if env.profile and is_within(path, f"{env.home}/.claude"):
        return OutsideSearchPath.OTHER_PROFILE.create(location, profile=config.format_path(env.profile))
    if is_outer_checkout(config, directory):
        return OutsideSearchPath.OUTER_CHECKOUT.create(location, advice=_suggest_worktree_copy(config, path))
    if find_enclosing_worktree(config, path):
        return OutsideSearchPath.WORKTREE_ROOT.create(location)
    return _explain_outside_file(config, path, working_directories)


def _is_among_source_files(config: Config, path: str) -> bool:
    """Return whether `path` is the only prose in a source directory. Among other prose, claude.md is just a page."""
    names = {entry.name for entry in config.files.list_entries(get_parent(path))}
    sibling_names = names - {get_basename(path), "README.md"}
    if not sibling_names or any(name.lower().endswith(_TEXT_SUFFIXES) for name in sibling_names):
        return False
    return not _DOCUMENTATION_DIRECTORY.search(config.format_path(path))


def _explain_outside_file(config: Config, path: str, working_directories: tuple[str, ...]) -> Diagnostic:
    """Return the cause for an instruction file that is neither in an ancestor of the launch directory nor below it."""
    project, cwd = config.project, config.env.cwd
    directory = get_owning_directory(path)
    location = SourceLocation(path)
    if directory in config.env.options.add_dirs and get_basename(path) != "AGENTS.md":
        if not config.is_variable_enabled(ADDITIONAL_DIRECTORIES_VARIABLE):
            return OutsideSearchPath.ADD_DIR_WITHOUT_VARIABLE.create(location, variable=ADDITIONAL_DIRECTORIES_VARIABLE)
    elif directory != cwd and directory in working_directories:
        return OutsideSearchPath.ADDED_BY_SETTINGS.create(location, variable=ADDITIONAL_DIRECTORIES_VARIABLE)
    if not is_within(directory, cwd) and any(is_within(directory, parent) for parent in working_directories):
        return OutsideSearchPath.BELOW_ADDED_DIRECTORY.create(location)
    if project.is_worktree and is_within(path, project.main_worktree) and not is_within(path, project.root):
        return OutsideSearchPath.MAIN_CHECKOUT.create(location, advice=_suggest_worktree_copy(config, path))
    return OutsideSearchPath.UNRELATED_DIRECTORY.create(location, cwd=config.format_path(cwd))


def _explain_ordinary_file(config: Config, path: str) -> Diagnostic:
    tool = next((tool for part, tool in _OTHER_TOOLS_BY_PATH_PART.items() if part in path), None)
    display_path = config.format_path(path)
    if not tool and not path.lower().endswith(_TEXT_SUFFIXES):
        advice = NotInstructions.SHOW_CONTEXT.create(path=shlex.quote(display_path))
    elif has_loaded_suffix(path):
        advice = NotInstructions.IMPORT_OR_MOVE.create(text=format_import(display_path))
    else:
        advice = NotInstructions.COPY_AS_RULE.create()
    if tool:
        return NotInstructions.OTHER_TOOL.create(SourceLocation(path), tool=tool, advice=advice)
    return NotInstructions.ORDINARY_FILE.create(SourceLocation(path), advice=advice)


def _suggest_worktree_copy(config: Config, path: str) -> Diagnostic:
    """Return the advice for getting `path`, a file of the main checkout, into the worktree of the launch."""
    worktree_path = config.to_project_path(make_relative(path, config.project.main_worktree) or "")
    if config.files.is_file(worktree_path):
        return OutsideSearchPath.EDIT_WORKTREE_COPY.create(path=config.format_path(worktree_path))
    if get_basename(path) == LOCAL_NAME:
        return OutsideSearchPath.COPY_INTO_WORKTREE.create()
    return OutsideSearchPath.COMMIT_OR_COPY.create()
