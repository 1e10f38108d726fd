import json

import pytest

from ctxbench.core.codes.config_causes import InvalidInlineObject


@pytest.mark.parametrize(
    ("key", "member", "template", "field"),
    [
        ("userConfig", {"type": "string", "description": "x"}, InvalidInlineObject.SCHEMA_MISMATCH, "title"),
        ("mcpServers", {"url": "https://db.test"}, InvalidInlineObject.SCHEMA_MISMATCH, "type"),
        ("mcpServers", {"command": "db", "env": {"PORT": 5432}}, InvalidInlineObject.SCHEMA_MISMATCH, "env"),
        ("lspServers", {"command": "gopls serve"}, InvalidInlineObject.SPACE_IN_COMMAND, ""),
        ("commands", "./commands/db.md", InvalidInlineObject.NOT_AN_OBJECT, ""),
    ],
)
def test_malformed_inline_object_keeps_the_plugin_from_loading(create_host, key, member, template, field):
    manifest = json.dumps({"name": "kit", key: {"db": member}}, indent=1)
    plugins = create_host({"kit/.claude-plugin/plugin.json": manifest}, args=["--plugin-dir", "kit"]).workspace.plugins
    (unloaded_plugin,) = plugins.unloaded
    diagnostic = unloaded_plugin.reason
    assert (plugins.enabled, diagnostic.source.line) == ([], 4)
    detail = diagnostic.parameters["cause"].parameters["detail"]
    assert detail.template is template
    assert field in detail.parameters.get("error", "")
