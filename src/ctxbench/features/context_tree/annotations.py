"""The annotation of each tree node: the effects of one access to it in a new conversation."""

from collections.abc import Callable, Iterable
from copy import copy

from msgspec import Struct

from ctxbench.claude.config.file_names import PLACEHOLDER_FILE_NAME
from ctxbench.claude.instructions.reasons import REDUNDANT_CODES
from ctxbench.claude.instructions.results import LoadedInstruction, SkippedInstruction
from ctxbench.core.calls import Decision
from ctxbench.core.diagnostics import Diagnostic
from ctxbench.core.paths import is_within, make_relative
from ctxbench.features.context_tree.outline import ROOT_NODE, get_parent_node, is_directory_node, iter_ancestor_nodes
from ctxbench.simulation.conversation import AccessKind, Conversation, probe_path
from ctxbench.simulation.workspace import Workspace


class NodeAnnotation(Struct, frozen=True):
    """The effects of an access to a node. For a directory, the access is to a file in it that no pattern names."""

    loaded: tuple[LoadedInstruction, ...] = ()
    skipped: tuple[SkippedInstruction, ...] = ()
    skills: tuple[tuple[str, Diagnostic | None], ...] = ()
    """The name and the activation reason of each skill that the access activates."""
    denial: Diagnostic | None = None
    """Why the access is denied, if it is."""
    is_outside_cwd: bool = False
    """Whether the node is outside the launch directory."""

    @property
    def is_empty(self) -> bool:
        return not (self.loaded or self.skipped or self.skills or self.denial)

    def subtract(self, other: NodeAnnotation) -> NodeAnnotation:
        """Return the effects that `other` does not have. A denial replaces the skipped files that it causes."""
        other_loaded_paths = {instruction.path for instruction in other.loaded}
        other_skipped_paths = {skipped.path for skipped in other.skipped}
        other_skill_names = {name for name, _ in other.skills}
        new_skipped = tuple(skipped for skipped in self.skipped if skipped.path not in other_skipped_paths)
        return NodeAnnotation(
            loaded=tuple(instruction for instruction in self.loaded if instruction.path not in other_loaded_paths),
            skipped=() if self.denial else new_skipped,
            skills=tuple((name, reason) for name, reason in self.skills if name not in other_skill_names),
            denial=None if other.denial else self.denial,
            is_outside_cwd=self.is_outside_cwd and not other.is_outside_cwd,
        )


class AnnotatedTree:
    """Annotates nodes on demand, for accesses of `access_kind` by the main conversation or the subagent `agent`.

    Without `include_skills` no skill is read, which keeps the first paint of the workbench fast.
    """

    def __init__(
        self,
        workspace: Workspace,
        access_kind: AccessKind = AccessKind.READ,
        agent: str | None = None,
        include_skills: bool = True,
    ) -> None:
        self.workspace = workspace
        self.config = workspace.config
        self.access_kind = access_kind
        self.agent = agent
        self._conversation = Conversation(workspace, agent=agent, instructions_only=True)
        self._conversation_with_skills = Conversation(workspace, agent=agent) if include_skills else None
        self.launch = self._conversation.loaded_instructions
        self.launch_token_count = sum(instruction.token_count for instruction in self.launch)
        self.launch_token_count += sum(file.token_count for file in workspace.get_loaded_prompt_files(agent))
        self.cwd_node = self.to_node(self.config.env.cwd, is_directory=True)
        self._annotations: dict[str, NodeAnnotation] = {}

    def with_workspace(self, workspace: Workspace) -> AnnotatedTree:
        """Return a tree for the equivalent `workspace` that shares the annotations of this one."""
        tree = copy(self)
        tree.workspace, tree.config = workspace, workspace.config
        return tree

    def to_path(self, node: str) -> str:
        """Return the absolute path of `node`."""
        return self.config.to_project_path(node.rstrip("/"))

    def to_node(self, path: str, is_directory: bool = False) -> str | None:
        """Return the node of the absolute `path`, or None if it is not in the project."""
        node = make_relative(path, self.config.project.root) if path.startswith("/") else None
        return f"{node}/" if node and is_directory else node

    def get_probe_path(self, node: str) -> str:
        """Return the path to access for `node`. A missing directory would count as a file, so a placeholder is used."""
        path = self.to_path(node)
        is_missing_directory = is_directory_node(node) and not self.config.files.is_directory(path)
        return f"{path}/{PLACEHOLDER_FILE_NAME}" if is_missing_directory else path

    def get_annotation(self, node: str) -> NodeAnnotation:
        """Return every effect of an access to `node`."""
        if node not in self._annotations:
            self._annotations[node] = self._probe_node(node)
        return self._annotations[node]

    def get_added_annotation(self, node: str) -> NodeAnnotation:
        """Return the effects of an access to `node` that an access to its parent directory does not have."""
        if node == ROOT_NODE:
            return self.get_annotation(node)
        parent = get_parent_node(node)
        parent_annotation = self.get_annotation(parent)
        # The ancestors of the launch directory are outside it too, but only the nodes that branch off are marked.
        cwd_ancestors = {ROOT_NODE, *iter_ancestor_nodes(self.cwd_node or ROOT_NODE)}
        if node in cwd_ancestors:
            return NodeAnnotation()
        if parent in cwd_ancestors and parent_annotation.is_outside_cwd:
            parent_annotation = NodeAnnotation()
        return self.get_annotation(node).subtract(parent_annotation)

    def preload_annotations(self, nodes: Iterable[str], checkpoint: Callable[[], None]) -> None:
        """Cache the annotations of `nodes`, calling `checkpoint` before each, so that drawing them needs no probe."""
        for node in nodes:
            checkpoint()
            self.get_added_annotation(node)

    def count_tokens(self, node: str) -> int:
        """Return the size of all instructions that are in context after an access to `node`."""
        loaded = self.get_annotation(node).loaded
        return self.launch_token_count + sum(instruction.token_count for instruction in loaded)

    def _probe_node(self, node: str) -> NodeAnnotation:
        path = self.get_probe_path(node)
        file_path = f"{self.to_path(node)}/{PLACEHOLDER_FILE_NAME}" if is_directory_node(node) else path
        result = probe_path(self._conversation, path, self.access_kind)
        permission = result.permission
        return NodeAnnotation(
            loaded=result.loaded,
            skipped=tuple(skipped for skipped in result.skipped if skipped.diagnostic.code not in REDUNDANT_CODES),
            skills=self._find_activated_skills(file_path),
            denial=permission.reason if permission and permission.decision is Decision.DENY else None,
            is_outside_cwd=not is_within(path, self.config.env.cwd),
        )

    def _find_activated_skills(self, path: str) -> tuple[tuple[str, Diagnostic | None], ...]:
        # The full simulation is slower, so it runs only if the catalog has a candidate for the path.
        if self._conversation_with_skills is None or not self.workspace.skills.find_activated_skills(path):
            return ()
        result = probe_path(self._conversation_with_skills, path, self.access_kind)
        return tuple((skill.name, skill.activation_reason) for skill in result.skills)
