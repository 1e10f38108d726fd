"""One run of Claude Code that reads each probe path, compared with the simulation of the same reads."""

import time
from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from ctxbench.core.calls import ToolCall
from ctxbench.core.diagnostics import Scope
from ctxbench.core.json_types import JsonObject
from ctxbench.features.verify.environment import IsolatedEnvironment
from ctxbench.features.verify.mock_api import (
    ScriptedModel,
    extract_new_text,
    parse_instruction_paths,
    parse_listed_skills,
)
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.results import StepResult
from ctxbench.simulation.workspace import Workspace
from ctxbench.system.filesystem import FileSystem

# Nested skills load in the background and are listed with whichever call comes next, so a read may be repeated.
MAX_RETRY_COUNT = 12
RETRY_DELAY_SECONDS = 0.25


class ContextAdditions(Struct, frozen=True):
    """The instruction files and the skills that enter the context at launch or after one read."""

    instruction_paths: tuple[str, ...] = ()
    skill_names: frozenset[str] = frozenset()


class DisagreementKind(StrEnum):
    MISSING = "missing"
    """Predicted, but not sent to the model."""
    UNEXPECTED = "unexpected"
    """Sent to the model, but not predicted."""
    ORDER = "order"
    """Sent earlier than predicted."""


class Disagreement(Struct, frozen=True):
    """One difference between the prediction and what Claude Code sent to the model."""

    probe_path: str | None
    """The path that was read, or None for the launch."""
    facet: str
    """Either `context`, for an instruction file, or `skill`."""
    kind: DisagreementKind
    name: str
    """The path or the skill name. For `ORDER`, it is the first file that was sent out of order."""


class ComparisonResult(Struct, frozen=True):
    """The numbers of instruction files and skills that were sent to the model, and the disagreements."""

    file_count: int
    skill_count: int
    disagreements: tuple[Disagreement, ...]

    @property
    def agreement_count(self) -> int:
        """The number of files and skills that were sent as predicted."""
        mispredicted_count = sum(item.kind is not DisagreementKind.MISSING for item in self.disagreements)
        return self.file_count + self.skill_count - mispredicted_count


class ProbeRecorder:
    """Scripts a read of each of `probe_paths`, and records what each read adds to the context.

    `expected_skills` has the skills predicted for the launch and for each read. A read is repeated, up to
    `MAX_RETRY_COUNT` times, until they are listed.
    """

    def __init__(self, probe_paths: Sequence[str], expected_skills: Sequence[frozenset[str]]) -> None:
        self.model = ScriptedModel(map(_build_read_step, probe_paths), self._record_request)
        self.observations: list[ContextAdditions] = []
        """One item for the launch, then one for each completed probe."""
        self._probe_paths = probe_paths
        self._expected_skills = expected_skills
        self._listed_skills: set[str] = set()
        self._current_additions = ContextAdditions()
        self._retry_count = 0

    def _record_request(self, request: JsonObject) -> JsonObject:
        text = extract_new_text(request)
        new_skills = set(parse_listed_skills(text)) - self._listed_skills
        self._listed_skills |= new_skills
        self._current_additions = ContextAdditions(
            instruction_paths=(*self._current_additions.instruction_paths, *parse_instruction_paths(text)),
            skill_names=self._current_additions.skill_names | new_skills,
        )
        if self._should_retry():
            time.sleep(RETRY_DELAY_SECONDS)
            self._retry_count += 1
            probe_path = self._probe_paths[len(self.observations) - 1]
            self.model.main_script.pending_steps.appendleft(_build_read_step(probe_path))
        else:
            self.observations.append(self._current_additions)
            self._current_additions = ContextAdditions()
            self._retry_count = 0
        return {}

    def _should_retry(self) -> bool:
        step_index = len(self.observations)
        if step_index == 0:
            return False  # The launch has no read to repeat.
        if step_index == len(self._probe_paths) and self._retry_count == 0:
            return True  # No later call would reveal a skill that the last probe loads unexpectedly.
        return self._retry_count < MAX_RETRY_COUNT and not self._expected_skills[step_index] <= self._listed_skills


def run_comparison(
    environment: IsolatedEnvironment, workspace: Workspace, probe_paths: list[str], bundled_skills: frozenset[str]
) -> ComparisonResult:
    """Read `probe_paths` both in the simulation of `workspace` and in `environment`, ignoring `bundled_skills`."""
    simulation = Conversation(workspace).run_steps(map(build_read_call, probe_paths))
    predictions = [_get_predicted_additions(step, bundled_skills) for step in (simulation.launch, *simulation.steps)]

    recorder = ProbeRecorder(probe_paths, [prediction.skill_names for prediction in predictions])
    environment.run_script(recorder.model, workspace.config.env.cwd, environment.launch_flags)
    observations = [
        _clean_observation(observation, bundled_skills, workspace.config.files) for observation in recorder.observations
    ]

    disagreements: list[Disagreement] = []
    for probe_path, predicted, observed in zip([None, *probe_paths], predictions, observations, strict=True):
        disagreements += _find_disagreements(probe_path, predicted, observed)
    return ComparisonResult(
        file_count=sum(len(observation.instruction_paths) for observation in observations),
        skill_count=sum(len(observation.skill_names) for observation in observations),
        disagreements=tuple(disagreements),
    )


def build_read_call(path: str) -> ToolCall:
    """Return a call that reads only the first line of `path`, which is enough to load its instructions."""
    return ToolCall("Read", {"file_path": path, "limit": 1})


def _build_read_step(path: str) -> JsonObject:
    call = build_read_call(path)
    return {"tool": call.tool, "input": call.input}


def _get_predicted_additions(step: StepResult, bundled_skills: frozenset[str]) -> ContextAdditions:
    skill_names = frozenset(skill.name for skill in step.skills if skill.source.scope is not Scope.BUILT_IN)
    return ContextAdditions(tuple(instruction.path for instruction in step.loaded), skill_names - bundled_skills)


def _clean_observation(
    observation: ContextAdditions, bundled_skills: frozenset[str], files: FileSystem
) -> ContextAdditions:
    """Return `observation` without `bundled_skills`, and without file headers that are only quoted in a file."""
    paths = [path for path in observation.instruction_paths if files.is_file(path) or path.startswith("<")]
    texts = [files.read_text(path) for path in paths if path.startswith("/")]
    unquoted_paths = tuple(path for path in paths if not any(f"Contents of {path}:" in text for text in texts))
    return ContextAdditions(unquoted_paths, observation.skill_names - bundled_skills)


def _find_disagreements(
    probe_path: str | None, predicted: ContextAdditions, observed: ContextAdditions
) -> Iterator[Disagreement]:
    names_by_facet = {
        "context": (predicted.instruction_paths, observed.instruction_paths),
        "skill": (sorted(predicted.skill_names), sorted(observed.skill_names)),
    }
    for facet, (predicted_names, observed_names) in names_by_facet.items():
        for name in predicted_names:
            if name not in observed_names:
                yield Disagreement(probe_path, facet, DisagreementKind.MISSING, name)
        for name in observed_names:
            if name not in predicted_names:
                yield Disagreement(probe_path, facet, DisagreementKind.UNEXPECTED, name)

    # Rules load in the order in which the file system lists them, so the order of several is not compared.
    rule_count = sum("/rules/" in path for path in observed.instruction_paths)
    if rule_count > 1 or sorted(predicted.instruction_paths) != sorted(observed.instruction_paths):
        return
    for predicted_path, observed_path in zip(predicted.instruction_paths, observed.instruction_paths, strict=True):
        if predicted_path != observed_path:
            yield Disagreement(probe_path, "context", DisagreementKind.ORDER, observed_path)
            return
