"""The skills that are available in one conversation, which grow as it accesses files."""

from copy import copy

from msgspec import Struct

from ctxbench.claude.skills.catalog import SkillCatalog, SkillNameIndex, explain_not_invocable
from ctxbench.claude.skills.reasons import ConditionalSkill, UnknownSkill
from ctxbench.claude.skills.skill import BUILT_IN_COMMAND_ALIASES, BUILT_IN_COMMAND_NAMES, Skill
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.text import find_closest_match

_MAX_SUGGESTION_COUNT = 3


class _ActivationState(Struct):
    """The skills that have been activated. A conversation shares this state with its subagents."""

    skills_by_path: dict[str, Skill]
    name_index: SkillNameIndex


class SkillSession:
    """Tracks which skills of `catalog` a conversation has activated, and which have been listed to it."""

    def __init__(self, catalog: SkillCatalog, state: _ActivationState | None = None) -> None:
        self._catalog = catalog
        self._state = state or _ActivationState({}, catalog.launch_index)
        self._announced_index = self._state.name_index
        self._prompt = ""

    def fork_for_subagent(self) -> SkillSession:
        """Return a session with the current listing. `take_newly_listed` on this one reports what it activates."""
        return SkillSession(self._catalog, self._state)

    def copy(self) -> SkillSession:
        """Return an independent session in the same state."""
        session = copy(self)
        session._state = _ActivationState(dict(self._state.skills_by_path), self._state.name_index)
        return session

    def record_prompt(self, prompt: str) -> None:
        """Start a turn. During it, the model may invoke a manual skill whose `/name` is a word inside `prompt`."""
        self._prompt = "" if prompt.startswith("/") else prompt

    def get_listed_skills(self) -> tuple[Skill, ...]:
        """Return the whole current listing, which a launch or a compaction sends."""
        return self._state.name_index.listed

    def record_file_access(self, path: str) -> tuple[Skill, ...]:
        """Record a Read, Write, Edit or @-mention of `path`, and return the skills that are newly listed."""
        state = self._state
        new_skills = {
            skill.source.path: skill
            for skill in self._catalog.find_activated_skills(path)
            if skill.source.path not in state.skills_by_path
        }
        if new_skills:
            state.skills_by_path |= new_skills
            state.name_index = self._catalog.build_name_index(list(state.skills_by_path.values()))
        return self.take_newly_listed()

    def take_newly_listed(self) -> tuple[Skill, ...]:
        """Return the skills that have entered the listing since the previous call."""
        previous_index = self._announced_index
        self._announced_index = self._state.name_index
        if previous_index is self._announced_index:
            return ()
        announced = {(skill.name, skill.source.path) for skill in previous_index.listed}
        return tuple(skill for skill in self.get_listed_skills() if (skill.name, skill.source.path) not in announced)

    def find(self, name: str, typed: bool = False) -> Skill | Diagnostic:
        """Return the skill that `name` invokes, or why the invocation fails.

        `typed` selects the user's `/name` instead of the model's call.
        """
        name = name.strip().removeprefix("/")
        candidates = self._state.name_index.find_by_name(name)
        if not candidates:
            return self._explain_unknown_name(name)
        skill = candidates[0]
        if not typed:
            skill = next((candidate for candidate in candidates if candidate.is_model_invocable), skill)
            if skill.override_value != "off" and f"/{name}" in self._prompt.split():
                return skill
        return explain_not_invocable(skill, typed) or skill

    def _explain_unknown_name(self, name: str) -> Diagnostic:
        if disabled_reason := self._catalog.disabled_reason:
            return disabled_reason
        if name in BUILT_IN_COMMAND_NAMES or name in BUILT_IN_COMMAND_ALIASES:
            return UnknownSkill.BUILT_IN_COMMAND.create(name=name)
        if conditional_skill := self._catalog.conditional_skills.get(name):
            return ConditionalSkill.NOT_ACTIVATED.create(conditional_skill.locate_key("paths"), name=name)
        known_names = [skill.name for skill in self._state.name_index.skills]
        if qualified_names := tuple(known_name for known_name in known_names if known_name.endswith(f":{name}")):
            return UnknownSkill.TYPO.create(name=name, suggestions=qualified_names[:_MAX_SUGGESTION_COUNT])
        if closest_name := find_closest_match(name, known_names):
            return UnknownSkill.TYPO.create(name=name, suggestions=(closest_name,))
        return UnknownSkill.UNDEFINED.create(name=name)
