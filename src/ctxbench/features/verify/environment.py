"""The isolated environment in which `verify` runs Claude Code.

Its temporary home has copies of the user's instructions and skills, and no credentials, transcripts or plugins.
"""

import glob
import json
import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ctxbench.claude.config.environment import Environment, LaunchOptions
from ctxbench.claude.config.file_names import SKILL_FILE
from ctxbench.claude.config.launch import Config
from ctxbench.claude.instructions.agents_md import AGENTS_MD_PLUGINS
from ctxbench.claude.instructions.locations import ADDITIONAL_DIRECTORIES_VARIABLE, DISABLE_INSTRUCTIONS_VARIABLE
from ctxbench.claude.versions import Version, format_version, parse_version
from ctxbench.core.diagnostics import Scope
from ctxbench.core.errors import UsageError
from ctxbench.core.json_types import JsonObject
from ctxbench.core.paths import is_within, make_relative
from ctxbench.core.text import collapse_whitespace, truncate
from ctxbench.features.verify import isolation
from ctxbench.features.verify.isolation import ENABLED_TOOLS
from ctxbench.features.verify.mock_api import ScriptedModel, serve_mock_api
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import LocalFileSystem

STARTUP_TIMEOUT_SECONDS = 60
STEP_TIMEOUT_SECONDS = 5
UNREACHABLE_URL = "http://127.0.0.1:0"

_MAX_ERROR_OUTPUT_LENGTH = 400
# The only variables and settings of the user that are forwarded. They affect what loads, and can execute nothing.
_FORWARDED_VARIABLES = (ADDITIONAL_DIRECTORIES_VARIABLE, DISABLE_INSTRUCTIONS_VARIABLE)
_FORWARDED_SETTINGS = (
    ("claudeMdExcludes",),
    ("skillOverrides",),
    ("permissions", "deny"),
    *((key, plugin) for key in ("pluginConfigs", "enabledPlugins") for plugin in AGENTS_MD_PLUGINS),
)


class IsolatedEnvironment:
    """Runs `executable` on the project of `workspace`, with its home and settings in `scratch_directory`.

    All paths in its attributes and parameters are host paths.
    """

    def __init__(self, workspace: Workspace, executable: str, scratch_directory: str) -> None:
        self.executable = executable
        self.scratch_directory = scratch_directory
        self._config = workspace.config
        self._settings_path = f"{scratch_directory}/settings.json"
        self._flag_settings = _select_forwarded_settings(self._config, Scope.FLAG)
        self._options = _select_forwarded_options(self._config, self._settings_path)
        self.cwd = self._config.files.to_host_path(self._config.env.cwd)
        self.managed_dir = self._config.files.to_host_path(self._config.env.managed_dir)
        self.search_path = isolation.build_safe_search_path(self._config)
        self.launch_flags = _build_launch_flags(self._options)
        self.original_paths = _populate_home_directory(f"{scratch_directory}/home", workspace)
        """The path of each personal file, by the path of its copy."""
        os.mkdir(f"{scratch_directory}/tmp")

    def detect_version(self) -> Version:
        """Return the version that the executable reports, or raise `UsageError`."""
        variables = self._build_variables(UNREACHABLE_URL)
        output = self._run_process(["--version"], self.scratch_directory, variables, STARTUP_TIMEOUT_SECONDS)
        if version := parse_version(output):
            return version
        raise self._build_error("does not report a Claude Code version", output)

    def build_workspace(self, version: Version) -> Workspace:
        """Return the workspace that Claude Code `version` sees in this environment, from which to predict a run."""
        variables = self._prepare_launch(UNREACHABLE_URL)
        env = Environment(
            self.cwd, variables["HOME"], variables["CLAUDE_CONFIG_DIR"], self.managed_dir, variables, self._options
        )
        return Workspace(LocalFileSystem(), env).with_options(claude_version=format_version(version))

    def run_script(self, model: ScriptedModel, cwd: str, extra_flags: list[str]) -> None:
        """Run Claude Code in `cwd` against `model`, with the copy of the user's home and without hooks or servers."""
        flags = [*isolation.build_isolation_flags(ENABLED_TOOLS), f"--settings={self._settings_path}", *extra_flags]
        self.run_launch(model, cwd, flags, self._prepare_launch)

    def run_launch(
        self, model: ScriptedModel, cwd: str, flags: list[str], prepare_launch: Callable[[str], dict[str, str]]
    ) -> None:
        """Run Claude Code with `flags`, and with the variables that `prepare_launch` returns for the URL of `model`.

        Raises `UsageError` if it exits before the script is finished.
        """
        timeout_seconds = STARTUP_TIMEOUT_SECONDS + STEP_TIMEOUT_SECONDS * len(model.main_script.pending_steps)
        with serve_mock_api(model) as api_url:
            output = self._run_process(flags, cwd, prepare_launch(api_url), timeout_seconds)
        if not model.main_script.is_finished:
            raise self._build_error("stopped before the check was over", output)

    def _build_variables(self, api_url: str) -> dict[str, str]:
        forwarded = {name: value for name in _FORWARDED_VARIABLES if (value := self._config.get_variable(name))}
        return forwarded | isolation.build_isolated_variables(self.scratch_directory, api_url, self.search_path)

    def _prepare_launch(self, api_url: str) -> dict[str, str]:
        """Write the `--settings` file, and return the variables of a launch against `api_url`."""
        variables = self._build_variables(api_url)
        main_worktree = self._config.files.to_host_path(self._config.project.main_worktree)
        directories = [self.cwd, main_worktree, *self._options.add_dirs]
        overrides = isolation.build_settings_overrides(LocalFileSystem(), directories, variables)
        overrides["enabledPlugins"] |= self._flag_settings.get("enabledPlugins", {})
        write_json(self._settings_path, self._flag_settings | overrides | self._build_home_exclusion())
        return variables

    def _build_home_exclusion(self) -> JsonObject:
        """Return settings that exclude the real `~/.claude`, which would load as an ancestor of the project."""
        files, env = self._config.files, self._config.env
        real_directory = f"{files.resolve_path(env.home)}/.claude"
        if is_within(env.cwd, real_directory) or is_within(real_directory, env.cwd):
            return {}
        pattern = f"{glob.escape(files.to_host_path(real_directory))}/**"
        return {"claudeMdExcludes": [*self._flag_settings.get("claudeMdExcludes", []), pattern]}

    def _run_process(self, flags: list[str], cwd: str, variables: dict[str, str], timeout_seconds: int) -> str:
        """Run the executable and return its stdout and stderr. Its process group is always killed afterwards."""
        try:
            process = subprocess.Popen(
                [self.executable, *flags],
                cwd=cwd,
                env=variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise self._build_error("could not be started", error.strerror or "") from error
        with process:
            try:
                return b"\n".join(process.communicate(b"go on", timeout_seconds)).decode(errors="replace")
            except subprocess.TimeoutExpired as error:
                raise self._build_error(f"did not finish within {timeout_seconds} seconds") from error
            finally:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()  # `Popen.__exit__` does not wait after a KeyboardInterrupt.

    def _build_error(self, failure: str, output: str = "") -> UsageError:
        excerpt = truncate(collapse_whitespace(output), _MAX_ERROR_OUTPUT_LENGTH)
        return UsageError(f"{self.executable} {failure}" + (f": {excerpt}" if excerpt else "."))


def write_json(path: str, data: Any) -> None:
    """Write `data` to `path`, creating its parent directories."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    Path(path).write_text(json.dumps(data))


def _select_forwarded_options(config: Config, settings_path: str) -> LaunchOptions:
    """Return the launch options of `config` that affect loading, without those that add plugins, agents or tools."""
    options = config.env.options
    return LaunchOptions(
        add_dirs=tuple(map(config.files.to_host_path, options.add_dirs)),
        settings=settings_path,
        setting_sources=options.setting_sources - {Scope.LOCAL} if options.team_only else options.setting_sources,
        permission_mode="default",
        disallowed_tools=options.disallowed_tools,
        tools=ENABLED_TOOLS,
        bare=options.bare,
        safe_mode=options.safe_mode,
        disable_slash_commands=options.disable_slash_commands,
        print_mode=True,
    )


def _build_launch_flags(options: LaunchOptions) -> list[str]:
    boolean_flags = {
        "--bare": options.bare,
        "--safe-mode": options.safe_mode,
        "--disable-slash-commands": options.disable_slash_commands,
    }
    return [
        f"--setting-sources={','.join(sorted(options.setting_sources))}",
        *(f"--add-dir={directory}" for directory in options.add_dirs),
        *(f"--disallowedTools={rule}" for rule in options.disallowed_tools),
        *(flag for flag, is_set in boolean_flags.items() if is_set),
    ]


def _select_forwarded_settings(config: Config, scope: Scope) -> JsonObject:
    """Return the values that `scope` gives to `_FORWARDED_SETTINGS`, nested as in a settings file."""
    settings: JsonObject = {}
    for keys in _FORWARDED_SETTINGS:
        if setting := config.settings.get_effective(*keys, scopes=[scope]):
            parent = settings.setdefault(keys[0], {}) if len(keys) > 1 else settings
            parent[keys[-1]] = setting.value
    return settings


def _populate_home_directory(home: str, workspace: Workspace) -> dict[str, str]:
    """Copy the personal files of `workspace` into `home`, and return the original path of each copy."""
    config, files = workspace.config, workspace.config.files
    original_paths = {
        copy_path: path for path in _iter_personal_files(workspace) if (copy_path := _get_copy_path(config, path, home))
    }
    for copy_path, original_path in original_paths.items():
        os.makedirs(os.path.dirname(copy_path), exist_ok=True)
        real_path = files.resolve_path(original_path)
        if real_path == original_path:
            shutil.copyfile(files.to_host_path(original_path), copy_path)
        else:
            # The imports of a symlinked file are relative to its target, so the copy must be a symlink too.
            os.symlink(files.to_host_path(real_path), copy_path)

    # The project is left untrusted: trust does not affect what loads, and would let it enable plugins.
    project_state = {"hasClaudeMdExternalIncludesApproved": config.state.external_imports_approved}
    project_path = files.to_host_path(config.project.main_worktree)
    write_json(f"{home}/.claude/.claude.json", {"projects": {project_path: project_state}})
    write_json(f"{home}/.claude/settings.json", _select_forwarded_settings(config, Scope.USER))
    return original_paths


def _iter_personal_files(workspace: Workspace) -> Iterator[str]:
    """Yield the user's readable instructions, rules, commands and skills, and every file imported at launch."""
    files, config_dir = workspace.config.files, workspace.config.env.config_dir
    paths = [f"{config_dir}/CLAUDE.md"]
    paths += (loaded.path for loaded in workspace.instructions.launch_result.loaded if loaded.import_depth)
    for directory in ("rules", "commands"):
        paths += (path for path in files.walk(f"{config_dir}/{directory}") if path.endswith(".md"))
    paths += (f"{config_dir}/skills/{entry.name}/{SKILL_FILE}" for entry in files.list_entries(f"{config_dir}/skills"))
    for path in paths:
        if files.is_file(path) and os.access(files.to_host_path(path), os.R_OK):
            yield path


def _get_copy_path(config: Config, path: str, home: str) -> str | None:
    """Return the equivalent of `path` in the temporary `home`, or None if `path` is not in the user's home."""
    env = config.env
    if is_within(path, env.config_dir):
        return f"{home}/.claude/{make_relative(path, env.config_dir)}"
    if is_within(path, env.home):
        return f"{home}/{make_relative(path, env.home)}"
    return None
