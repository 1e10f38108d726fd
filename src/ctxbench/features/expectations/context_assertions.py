"""Evaluation of assertions about what the model is given: instruction files, subagents and skills."""

from functools import lru_cache

from ctxbench.claude.instructions.results import LoadedInstruction
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import get_basename
from ctxbench.core.regexes import define_regex
from ctxbench.core.text import format_count
from ctxbench.features.expectations.assertions import (
    LAUNCH_SUBJECT,
    PASSED,
    Assertion,
    AssertionResult,
    AssertionStatus,
    InvalidExpectationError,
    suggest_closest_choice,
)
from ctxbench.features.expectations.reasons import ExpectationHint, InvalidExpectation, WriteMethodReason
from ctxbench.features.expectations.workspaces import AssertionWorkspaces
from ctxbench.simulation.conversation import AccessKind, Conversation, probe_path
from ctxbench.simulation.workspace import Workspace
lazy from ctxbench.checks.skills.inventory import get_skill_inventory
lazy from ctxbench.checks.skills.states import SkillState
lazy from ctxbench.features.dry_run.runner import resolve_tool_name
lazy from ctxbench.features.path_context import get_path_context
lazy from ctxbench.features.why.file import WhyQuery, explain_file
lazy from ctxbench.features.why.resolvers import WhyResult
lazy from ctxbench.features.why.skill import explain_skill
lazy from ctxbench.features.why.subagent import SubagentProfile, explain_subagent

# A file that an instruction file could plausibly import. Asserting that any other file is skipped cannot fail.
_IMPORTABLE_PATH = define_regex(r"(?!.*/\.claude/(?:skills|commands|agents)/).*\.(?:md|txt)")
_WRITE_ACCESS_DESCRIPTIONS = frozendict(yes="it can write", maybe="it may be able to write", no="it cannot write")

type _ContextByPath = dict[str | None, tuple[LoadedInstruction, ...]]
"""The instructions in context after each path is accessed. The key None stands for the launch."""


def evaluate_context_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> AssertionResult:
    """Evaluate `loads`, `skips` or `max_tokens` at every path that the subject of `assertion` matches."""
    workspace = workspaces.get_workspace(assertion)
    access_kind, agent = AccessKind(assertion.options.trigger), assertion.options.agent
    contexts = _simulate_contexts(workspace, _resolve_accessed_paths(workspaces, assertion), access_kind, agent)
    if assertion.predicate == "max_tokens":
        return _evaluate_token_limit(workspace, assertion, contexts)

    files = workspace.config.files
    instruction_path = _resolve_instruction_path(workspaces, assertion)
    real_path = files.resolve_path(instruction_path)
    # Claude Code never sends an instruction file that the model reads itself.
    tested_paths = [path for path in contexts if path is None or files.resolve_path(path) != real_path]
    if not tested_paths:
        raise InvalidExpectationError(InvalidExpectation.INSTRUCTION_IS_ACCESSED_FILE.create(path=assertion.value))

    should_load = assertion.predicate == "loads"
    failing_paths = [
        path
        for path in tested_paths
        if any(instruction.document.real_path == real_path for instruction in contexts[path]) != should_load
    ]
    if not failing_paths:
        return PASSED

    actual = "it does not load" if should_load else "it loads"
    if len(tested_paths) > 1:
        actual += f" at {len(failing_paths):,} of {format_count(len(tested_paths), 'file')}"
    explanation = explain_file(workspace, instruction_path, WhyQuery(failing_paths[0], access_kind, agent))
    diagnostics = [explanation.outcome.diagnostic] if explanation.outcome else []
    diagnostics += explanation.diagnostics
    return AssertionResult(
        AssertionStatus.FAILED, actual, tuple(dict.fromkeys(diagnostics)), WhyResult(file=explanation)
    )


def evaluate_subagent_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> AssertionResult:
    """Evaluate `writes`, `has` or `lacks` against the tools that the subagent has when it starts."""
    workspace = workspaces.get_workspace(assertion)
    if "," in assertion.value:
        raise InvalidExpectationError(InvalidExpectation.COMMA_IN_TOOL_NAME.create(name=assertion.value))
    tool = None if assertion.predicate == "writes" else resolve_tool_name(assertion.value)
    explanation = explain_subagent(workspace, assertion.subject)
    if explanation is None:
        hint = suggest_closest_choice(assertion.subject, workspace.subagents.by_name)
        raise InvalidExpectationError(
            InvalidExpectation.UNKNOWN_SUBAGENT.create(assertion.subject_source, name=assertion.subject, hint=hint)
        )

    profile = explanation.profile
    # A subagent that never starts has no tools, but must not pass `lacks` or `writes: no` for that reason.
    if profile is None:
        actual = "it does not load"
        diagnostics = [definition.reason for definition in explanation.unloaded_definitions]
    elif profile.tools.failure:
        actual = "it cannot start"
        diagnostics = [profile.tools.failure]
    elif tool:
        has_tool = tool in profile.tools
        if has_tool == (assertion.predicate == "has"):
            return PASSED
        actual = "it has it" if has_tool else "it lacks it"
        diagnostics = [difference.reason for difference in profile.tools.differences if difference.tool == tool]
        diagnostics = diagnostics or list(profile.diagnostics)
    else:
        if profile.write_access.answer == assertion.value:
            return PASSED
        actual = _WRITE_ACCESS_DESCRIPTIONS[profile.write_access.answer]
        diagnostics = [*_explain_write_access(profile), *profile.diagnostics]
    return AssertionResult(AssertionStatus.FAILED, actual, tuple(diagnostics), WhyResult(subagent=explanation))


def evaluate_skill_assertion(workspaces: AssertionWorkspaces, assertion: Assertion) -> AssertionResult:
    """Evaluate `state`, or `wakes_at` or `sleeps_at` at every path that the value of `assertion` matches."""
    workspace = workspaces.get_workspace(assertion)
    name = assertion.subject.removeprefix("/")
    entries = get_skill_inventory(workspace).entries
    # A bundled skill of the same name must not mask a project skill that fails to load.
    entry = min((entry for entry in entries if entry.name == name), key=lambda entry: entry.is_bundled, default=None)
    if entry is None:
        hint = suggest_closest_choice(name, [entry.name for entry in entries])
        raise InvalidExpectationError(
            InvalidExpectation.UNKNOWN_SKILL.create(assertion.subject_source, name=name, hint=hint)
        )

    paths = [] if assertion.predicate == "state" else workspaces.expand_path_pattern(assertion.value, assertion.source)
    expected_state = SkillState.CONDITIONAL if paths else assertion.value
    failing_path = None
    if entry.state != expected_state:
        actual = f"its state is {entry.state}"
    else:
        should_activate = assertion.predicate == "wakes_at"
        for path in paths:
            if bool(workspace.skills.explain_activation(entry.source, path)) != should_activate:
                failing_path = path
                break
        else:
            return PASSED
        actual = "it stays inactive" if should_activate else "it activates"

    explanation = next(item for item in explain_skill(workspace, name, failing_path) if item.entry is entry)
    diagnostics = (explanation.activation or entry.reason, *explanation.diagnostics)
    return AssertionResult(AssertionStatus.FAILED, actual, diagnostics, WhyResult(skill=explanation))


def _evaluate_token_limit(workspace: Workspace, assertion: Assertion, contexts: _ContextByPath) -> AssertionResult:
    """Compare the largest of `contexts` with the limit in `assertion`."""
    token_counts = {
        path: sum(instruction.token_count for instruction in instructions) for path, instructions in contexts.items()
    }
    path, token_count = max(token_counts.items(), key=lambda item: item[1])
    if token_count <= int(assertion.value):
        return PASSED
    actual = f"it takes ~{token_count:,}"
    if path and len(contexts) > 1:
        actual += f" at {workspace.config.format_path(path)}"
    diagnostics = tuple(instruction.diagnostic for instruction in contexts[path])
    evidence = get_path_context(workspace, path, AccessKind(assertion.options.trigger), assertion.options.agent)
    return AssertionResult(AssertionStatus.FAILED, actual, diagnostics, evidence)


def _resolve_accessed_paths(workspaces: AssertionWorkspaces, assertion: Assertion) -> tuple[str | None, ...]:
    """Return the absolute paths that the subject of `assertion` names, or only None for the launch."""
    if assertion.subject == LAUNCH_SUBJECT:
        return (None,)
    if assertion.options.new_file:
        return (workspaces.resolve_path(assertion.subject, assertion.subject_source),)
    hint = ExpectationHint.USE_NEW_FILE.create()
    return tuple(workspaces.expand_path_pattern(assertion.subject, assertion.subject_source, hint))


@lru_cache(maxsize=4)  # The assertions of one entry share their subject and are evaluated consecutively.
def _simulate_contexts(
    workspace: Workspace, paths: tuple[str | None, ...], access_kind: AccessKind, agent: str | None
) -> _ContextByPath:
    conversation = Conversation(workspace, agent=agent, instructions_only=True)
    launch_instructions = conversation.launch().loaded
    return {
        path: launch_instructions + (probe_path(conversation, path, access_kind).loaded if path else ())
        for path in paths
    }


def _resolve_instruction_path(workspaces: AssertionWorkspaces, assertion: Assertion) -> str:
    """Return the file that the value of `assertion` names: a path, or `testing` for `.claude/rules/testing.md`."""
    workspace, text = workspaces.root_workspace, assertion.value
    config = workspace.config
    path = workspaces.resolve_path(text, assertion.source)
    if config.files.is_file(path):
        if (
            assertion.predicate == "skips"
            and not _IMPORTABLE_PATH.fullmatch(path)
            and path not in workspace.load_statuses.statuses
        ):
            raise InvalidExpectationError(InvalidExpectation.NOT_AN_INSTRUCTION_FILE.create(path=text))
        return path

    rule_paths = [known_path for known_path in workspace.load_statuses.statuses if "/.claude/rules/" in known_path]
    matching_paths = [rule_path for rule_path in rule_paths if rule_path.endswith((f"/{text}", f"/{text}.md"))]
    if len(matching_paths) > 1:
        formatted_paths = tuple(map(config.format_path, matching_paths))
        raise InvalidExpectationError(InvalidExpectation.AMBIGUOUS_RULE_NAME.create(name=text, paths=formatted_paths))
    if matching_paths:
        return matching_paths[0]
    if config.files.is_directory(path):
        raise InvalidExpectationError(InvalidExpectation.INSTRUCTION_IS_DIRECTORY.create(path=text))
    rule_names = [get_basename(rule_path).removesuffix(".md") for rule_path in rule_paths]
    hint = suggest_closest_choice(text.removesuffix(".md"), rule_names)
    return workspaces.resolve_existing_path(text, assertion.source, hint)


def _explain_write_access(profile: SubagentProfile) -> list[Diagnostic]:
    return [
        WriteMethodReason.METHOD.create(method.source, category=method.category, explanation=method.explanation)
        for method in profile.write_access.methods
    ]
