"""The directories in which Claude Code looks for instruction files, and the options that disable the lookup."""

from ctxbench.claude.config.file_names import WORKTREES_DIRECTORY
from ctxbench.claude.config.launch import Config
from ctxbench.claude.config.switches import Switch
from ctxbench.claude.instructions.reasons import LoadingDisabled
from ctxbench.claude.instructions.results import SkippedInstruction, skip_instruction
from ctxbench.claude.versions import Feature
from ctxbench.core.diagnostics import Scope
from ctxbench.core.paths import is_within, join_path, list_paths_between, make_relative

DISABLE_INSTRUCTIONS_VARIABLE = "CLAUDE_CODE_DISABLE_CLAUDE_MDS"
ADDITIONAL_DIRECTORIES_VARIABLE = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"


def find_disabling_option(config: Config) -> str | None:
    """Return the name of the flag or environment variable that disables every instruction file, if one is set."""
    if switch := config.get_switch(Switch.BARE) or config.get_switch(Switch.SAFE_MODE):
        return switch.name
    if config.is_variable_enabled(DISABLE_INSTRUCTIONS_VARIABLE):
        return DISABLE_INSTRUCTIONS_VARIABLE
    return None


def skip_disabled_file(config: Config, path: str, option: str) -> SkippedInstruction:
    """Return `path` as skipped because of `option`, a result of `find_disabling_option`."""
    if setting := config.settings.get_effective("env", option):
        location = config.format_location(setting.source)
        return skip_instruction(path, LoadingDisabled.BY_SETTING, option=option, location=location)
    return skip_instruction(path, LoadingDisabled.BY_OPTION, option=option)


def is_setting_source_enabled(config: Config, scope: Scope) -> bool:
    """Return whether `--setting-sources` includes `scope`. The managed scope cannot be excluded."""
    return scope is Scope.MANAGED or scope in config.env.options.setting_sources


def list_ancestor_directories(config: Config) -> list[str]:
    """Return the launch directory and its ancestors other than `/`, outermost first."""
    return list_paths_between("/", config.env.cwd)


def is_outer_checkout(config: Config, directory: str) -> bool:
    """Return whether `directory` belongs to a main checkout that contains the worktree of the launch."""
    project = config.project
    is_nested_worktree = project.is_worktree and is_within(project.root, project.main_worktree)
    return is_nested_worktree and is_within(directory, project.main_worktree) and not is_within(directory, project.root)


def should_skip_dot_claude(config: Config, directory: str) -> bool:
    """Return whether the ancestor `directory` is home and its `.claude` is ignored for a profile in another path."""
    env = config.env
    has_other_profile = env.profile is not None and env.profile != join_path(env.home, ".claude")
    is_home_above_cwd = directory == env.home and directory != env.cwd
    return has_other_profile and is_home_above_cwd and config.has_feature(Feature.PROFILE_HIDES_HOME)


def find_enclosing_worktree(config: Config, path: str) -> str | None:
    """Return the directory in `.claude/worktrees` that contains `path`. Claude Code does not ask git about it."""
    worktrees_directory = join_path(config.env.cwd, WORKTREES_DIRECTORY)
    name, _, path_in_worktree = (make_relative(path, worktrees_directory) or "").partition("/")
    if path_in_worktree and config.has_feature(Feature.WORKTREE_TOP_SKIPPED):
        return f"{worktrees_directory}/{name}"
    return None
