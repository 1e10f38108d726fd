"""The latest tool calls in the transcripts of a project, with their complete input, to use as mock events for hooks."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ctxbench.claude.config.launch import Config
from ctxbench.claude.tools import get_call_subject
from ctxbench.claude.transcripts.session import Session, StepKind
from ctxbench.claude.transcripts.storage import find_transcripts
from ctxbench.claude.transcripts.text_reader import TranscriptTextReader
from ctxbench.core.calls import ToolCall
from ctxbench.core.text import contains_all_words
from ctxbench.features.replay.path_mapping import build_path_mapping
from ctxbench.features.usage.calls import CallTranslator
from ctxbench.features.usage.corpus import SessionCorpus


class RecentCall(Struct, frozen=True):
    """A recorded `call`, with the paths of this checkout, and when and in which session it was made."""

    call: ToolCall
    session_id: str
    timestamp: str

    @property
    def subject(self) -> str:
        """The main argument of the call, or an empty string."""
        return get_call_subject(self.call)

    def contains_words(self, words: str) -> bool:
        """Return whether the tool and the subject contain all of `words`."""
        return contains_all_words(f"{self.call.tool} {self.subject}", words)


def iter_recent_calls(config: Config, accepts_tool: Callable[[str], bool]) -> Iterator[RecentCall]:
    """Yield the distinct calls to the tools that `accepts_tool`, from the latest session to the oldest.

    A session is read only when the calls of the later ones have been consumed.
    """
    seen_calls: set[int] = set()
    for file in find_transcripts(config):
        for session in SessionCorpus(config, [file]).iter_sessions():
            for recent_call in _iter_session_calls(config, session, accepts_tool):
                call = recent_call.call
                key = hash((call.tool, recent_call.subject or repr(call.input)))
                if key not in seen_calls:
                    seen_calls.add(key)
                    yield recent_call


def _iter_session_calls(config: Config, session: Session, accepts_tool: Callable[[str], bool]) -> Iterator[RecentCall]:
    """Yield the calls of the main conversation of `session`, latest first, and then those of each subagent."""
    translator = CallTranslator(build_path_mapping(config, session), config, workspaces=())
    for transcript in session.transcripts:
        with TranscriptTextReader(config.files, transcript.path) as text_reader:
            for step in reversed(transcript.steps):
                if step.kind is not StepKind.TOOL_CALL:
                    continue
                translated_call = translator.read_call(step, text_reader).call
                if accepts_tool(translated_call.tool):
                    call = ToolCall(translated_call.tool, text_reader.read_call(step).input | translated_call.input)
                    yield RecentCall(call, session.id, text_reader.read_timestamp(step.offset))
