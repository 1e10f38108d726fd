"""What the recorded cases do not cover: the diagnostics of a step, and that a conversation has no side effects."""

from ctxbench.claude.instructions.reasons import AlreadyInContext, NotATrigger
from ctxbench.core.calls import Decision, Prompt, ToolCall
from ctxbench.simulation.conversation import Conversation
from ctxbench.simulation.reasons import Dropped, UncertainShellDirectory

FILES = {"app/CLAUDE.md": "text", "app/a.rb": "x", "app/b.rb": "x"}


def build_read_call(path):
    return ToolCall("Read", {"file_path": path})


def get_skip_templates(result):
    return [skipped.diagnostic.template for skipped in result.skipped]


def test_second_read_skips_file_that_is_already_in_context(create_host):
    conversation = Conversation(create_host(FILES).workspace)
    assert len(conversation.run_step(build_read_call("app/a.rb")).loaded) == 1
    assert get_skip_templates(conversation.run_step(build_read_call("app/b.rb"))) == [AlreadyInContext.LOADED_EARLIER]


def test_fork_does_not_change_original_conversation(create_host):
    conversation = Conversation(create_host(FILES).workspace)
    loaded_in_fork = conversation.fork().run_step(build_read_call("app/a.rb")).loaded
    assert loaded_in_fork
    assert conversation.run_step(build_read_call("app/a.rb")).loaded == loaded_in_fork


def test_shell_write_reports_file_that_it_does_not_load(create_host):
    result = Conversation(create_host(FILES).workspace).run_step(ToolCall("Bash", {"command": "echo x > app/c.rb"}))
    assert (result.loaded, get_skip_templates(result)) == ((), [NotATrigger.ACCESS])


def test_clear_reports_dropped_file(create_host):
    conversation = Conversation(create_host(FILES).workspace)
    conversation.run_step(build_read_call("app/a.rb"))
    assert get_skip_templates(conversation.run_step(Prompt("/clear"))) == [Dropped.BY_COMMAND]


def test_written_file_loads_without_being_written_to_disk(create_host):
    host = create_host({"lib/a.rb": "x"})
    conversation = Conversation(host.workspace)
    conversation.run_step(ToolCall("Write", {"file_path": "lib/AGENTS.md", "content": "text"}))
    loaded = conversation.run_step(build_read_call("lib/a.rb")).loaded
    assert [instruction.path for instruction in loaded] == ["/home/dev/repo/lib/AGENTS.md"]
    assert not host.get_path("lib/AGENTS.md").exists()


def test_permission_that_depends_on_earlier_cd_is_uncertain(create_host):
    conversation = Conversation(create_host(FILES, args=["--print"]).workspace)
    conversation.run_step(ToolCall("Bash", {"command": "cd app"}))
    permission = conversation.run_step(ToolCall("Bash", {"command": "cat ../app/a.rb"})).permission
    assert (permission.decision, permission.uncertainty.code) == (Decision.ALLOW, UncertainShellDirectory.code)
