from ctxbench.claude.config.extension_directories import find_extension_directories

BASES = ("/etc/claude-code/.claude", "~/.claude", "pkg/.claude", ".claude", "~/lib/.claude")
SUBAGENT_FILES = {f"{base}/agents/a.md": "" for base in BASES}


def list_enabled_directories(create_host, *args):
    host = create_host(SUBAGENT_FILES, cwd="pkg", args=["--add-dir", "/home/dev/lib", *args])
    return [
        host.config.format_path(directory.path)
        for directory in find_extension_directories(host.config, "agents")
        if not directory.disabled_reason
    ]


def test_find_extension_directories_orders_managed_user_project_additional(create_host):
    assert list_enabled_directories(create_host) == [f"{base}/agents" for base in BASES]


def test_setting_sources_without_project_disables_additional_directories(create_host):
    assert list_enabled_directories(create_host, "--setting-sources", "user") == [
        f"{base}/agents" for base in BASES[:2]
    ]
