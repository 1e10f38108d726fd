"""The check of one rule, matcher or tool list entry against the prefixes of the plugins' MCP servers."""

from collections.abc import Iterable, Iterator, Sequence

from ctxbench.claude.mcp.availability import find_plugin_server
from ctxbench.claude.mcp.server import McpServer
from ctxbench.core.codes.mcp import WrongMcpPrefix
from ctxbench.core.diagnostics import Diagnostic, SourceLocation
from ctxbench.core.regexes import define_regex

_SERVER_REFERENCE = define_regex(r"mcp__(?P<name>[\w.:-]+?)(?=__|$)")


def check_tool_prefixes(
    servers: Sequence[McpServer], text: str, source: SourceLocation, sibling_texts: Iterable[str] = ()
) -> Iterator[Diagnostic]:
    """Yield a finding at `source` if `text` names one of the plugins' `servers` without the plugin's name.

    There is none if `text` or one of `sibling_texts` has the right name too, for users with and without the plugin.
    """
    for match in _SERVER_REFERENCE.finditer(text):
        server = find_plugin_server(servers, match["name"])
        if server is None:
            continue
        prefix = server.tool_prefix
        suggestion = text[: match.start()] + prefix.removesuffix("__") + text[match.end() :]
        if prefix not in text and suggestion not in sibling_texts:
            yield WrongMcpPrefix.MISSING_PLUGIN_NAME.create(
                source, text=text, name=server.name, prefix=prefix, suggestion=suggestion
            )
