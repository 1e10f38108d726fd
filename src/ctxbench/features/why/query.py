"""Resolution of a `why` target, which can be a path, a name or a sentence, and its explanation."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from ctxbench.claude.coverage.entries import Topic
from ctxbench.core.errors import UsageError
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import find_closest_match, format_suggestion
from ctxbench.features.why.file import WhyQuery
from ctxbench.features.why.resolvers import WhyResult, resolve_name, resolve_path
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.features.why.hook import find_hooks_by_command
lazy from ctxbench.features.why.setting import explain_unset_settings
lazy from ctxbench.features.why.text_search import (
    TextMatch,
    find_closest_line,
    find_in_main_checkout,
    find_sentence,
)

_PATH_WITH_LINE = define_regex(r"(?P<path>.+?):\d+(?::\d+)?")  # A location as ctxbench prints it.
_BARE_NAME = define_regex(r"[\w:-]+")
_PATH_LIKE_TARGET = define_regex(r"(?!\w+\()(?:\S*/\S*|\S+\.md)")  # `Read(src/**)` is a permission rule.


class WhyReport(Struct, frozen=True):
    """The results for every item that `target` resolves to."""

    target: str
    results: tuple[WhyResult, ...]
    closest_line: TextMatch | None = None
    """For a sentence that is in no file, the most similar line."""

    @property
    def topics(self) -> set[Topic]:
        """The kinds of configuration on which the results depend. That nothing matches depends on every kind."""
        return {*map(_get_topic, self.results)} or set(Topic) - {Topic.SIMULATION}


def explain_target(workspace: Workspace, target: str, path: str, query: WhyQuery) -> WhyReport:
    """Return the report for `target`, which is tried as a path, then as a name, then as a sentence.

    `path` is `target` as an absolute path. Raise UsageError if `target` is empty, a directory or a missing file.
    """
    files = workspace.disk
    if not target.strip():
        raise UsageError("Name a file, a skill or an agent, or quote a sentence.")
    if files.is_symlink(path) or (files.exists(path) and not files.is_directory(path)):
        return WhyReport(target, _explain_existing_file(workspace, target, path, query))
    if results := resolve_name(workspace, target, path, query):
        return WhyReport(target, results)
    if main_checkout_path := find_in_main_checkout(workspace, path):
        return WhyReport(target, resolve_path(workspace, main_checkout_path, query))
    location_match = _PATH_WITH_LINE.fullmatch(path)
    if location_match and files.is_file(location_match["path"]):
        return WhyReport(target, resolve_path(workspace, location_match["path"], query))
    if files.is_directory(path):
        raise UsageError(f"{target} is a directory. `ctxbench context {target}` shows what loads there.")
    if _PATH_LIKE_TARGET.fullmatch(target):
        raise UsageError(f"{target} does not exist. {format_suggestion(_suggest_path(workspace, target))}".rstrip())
    return _explain_sentence(workspace, target, query)


def _explain_existing_file(workspace: Workspace, target: str, path: str, query: WhyQuery) -> tuple[WhyResult, ...]:
    """Return the results for the file at `path`, and for the other items that have the bare name `target`."""
    results = resolve_path(workspace, path, query)
    if not _BARE_NAME.fullmatch(target):
        return results
    named_results = resolve_name(workspace, target, path, query)
    return (*results, *(result for result in named_results if not result.file and result not in results))


def _suggest_path(workspace: Workspace, target: str) -> str | None:
    """Return the path, or else the name, of the instruction file that is most similar to `target`."""
    paths = [workspace.config.format_path(path) for path in workspace.load_statuses.paths]
    similar_path = find_closest_match(target, paths, cutoff=0.85)
    return similar_path or find_closest_match(get_basename(target), map(get_basename, paths))


def _explain_sentence(workspace: Workspace, sentence: str, query: WhyQuery) -> WhyReport:
    """Return the report for the files that contain `sentence`, which may also be a settings key that is not set."""
    results = [WhyResult(setting=explanation) for explanation in explain_unset_settings(workspace, sentence)]
    for text_match in find_sentence(workspace, sentence):
        path = _get_instruction_path(workspace, text_match.location.path)
        results.append(replace(resolve_path(workspace, path, query)[0], text_match=text_match))
    results += [WhyResult(hook=hook) for hook in find_hooks_by_command(workspace, sentence)]
    closest_line = None if results else find_closest_line(workspace, sentence)
    return WhyReport(sentence, tuple(results), closest_line)


def _get_instruction_path(workspace: Workspace, file_path: str) -> str:
    """Return the path under which the text in `file_path` is sent. It differs for `claudeMd` in managed settings."""
    for instruction in workspace.instructions.launch_result.loaded:
        location = instruction.diagnostic.source
        if not instruction.path.startswith("/") and location and location.path == file_path:
            return instruction.path
    return file_path


def _get_topic(result: WhyResult) -> Topic:
    items_by_topic = {
        Topic.SKILLS: result.skill,
        Topic.SUBAGENTS: result.subagent,
        Topic.MCP: result.mcp_server,
        Topic.SETTINGS: result.setting,
        Topic.HOOKS: result.hook,
        Topic.PERMISSIONS: result.sandbox or result.permission_rule,
    }
    return next((topic for topic, item in items_by_topic.items() if item), Topic.INSTRUCTIONS)
