"""The results of a simulation: one `StepResult` for the launch and one for each step."""

from __future__ import annotations

from msgspec import Struct

lazy from ctxbench.claude.hooks.outputs import HookRun
lazy from ctxbench.claude.instructions.results import LoadedInstruction, LoadResult, SkippedInstruction
lazy from ctxbench.claude.permissions.results import PermissionResult
lazy from ctxbench.claude.skills.skill import Skill
lazy from ctxbench.claude.subagents.subagent import Subagent
lazy from ctxbench.core.calls import Step
lazy from ctxbench.core.diagnostics import Diagnostic


class StepResult(Struct):
    """The effects of a launch, a prompt or a tool call. It is filled in while the step runs, and then only read."""

    step: Step | None = None
    """None for a launch."""
    permission: PermissionResult | None = None
    loaded: tuple[LoadedInstruction, ...] = ()
    skipped: tuple[SkippedInstruction, ...] = ()
    skills: tuple[Skill, ...] = ()
    """The skills that this step lists to the model."""
    subagents: tuple[Subagent, ...] = ()
    """The subagents that this step lists to the model."""
    invoked_skills: tuple[Skill, ...] = ()
    """The skills whose whole body is sent."""
    hook_runs: tuple[HookRun, ...] = ()
    tools: tuple[str, ...] = ()
    """For a launch, the tools that the model has."""
    failure: Diagnostic | None = None
    """Why the step fails although it was permitted."""
    subagent_result: SimulationResult | None = None
    """For an Agent call, the conversation of the subagent."""

    @property
    def token_count(self) -> int:
        """The estimated size of the instructions in `loaded`."""
        return sum(instruction.token_count for instruction in self.loaded)

    def add_load_result(self, load_result: LoadResult) -> None:
        """Append the loaded and skipped files of `load_result`."""
        self.loaded += load_result.loaded
        self.skipped += load_result.skipped


class SimulationResult(Struct, frozen=True):
    """The results of one conversation, in order."""

    launch: StepResult
    steps: tuple[StepResult, ...]
