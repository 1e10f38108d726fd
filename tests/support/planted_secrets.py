"""A configuration with a random secret in every field that holds text."""

import json
import random

from tests.support.builders import build_settings_file, build_skill_file, build_subagent_file

FRAGMENT_LENGTH = 6
_ALPHABET = "QZXJKVWqzxjkvw2345679"  # No word of the output has a fragment of these letters.
_COMMAND_TEMPLATES = (
    "DB_PASS={} ./migrate",
    "PASSWORD='ab&{}' ./x",
    "curl -uadmin:{} https://x.test",
    "curl -H 'DD-API-KEY: {}' https://x.test",
    "npm config set x npm_{}",
    "aws configure set aws_secret_access_key {}",
    "psql postgres://shop:{}@db.test/shop",
)


class PlantedSecrets:
    """The `files` of a host, and the `secrets` in them, for the random `seed`."""

    def __init__(self, seed):
        self._rng = random.Random(seed)
        self.secrets = []
        self._known_values = []
        self.files = self._build_files()

    def find_leaks(self, output):
        """Return the secrets of which `output` has a fragment, even one that is wrapped over two lines."""
        joined_output = "".join(output.split())
        return [
            secret
            for secret in self.secrets
            if any(
                secret[index : index + FRAGMENT_LENGTH] in joined_output
                for index in range(len(secret) - FRAGMENT_LENGTH + 1)
            )
        ]

    def create_command(self):
        """Return a command with a new secret and with a value that only the configuration marks as secret."""
        padding = "a" * self._rng.randrange(1, 70)  # This moves the secrets across the truncation widths.
        command = self._rng.choice(_COMMAND_TEMPLATES).format(self._create_secret())
        return f"{command} {padding} {self._rng.choice(self._known_values)}"

    def _create_secret(self):
        self.secrets.append("Z7" + "".join(self._rng.choices(_ALPHABET, k=self._rng.randrange(12, 22))))
        return self.secrets[-1]

    def _create_variables(self):
        self._known_values.append(self._create_secret())
        return {"TEAM": self._known_values[-1]}

    def _build_servers(self):
        local_server = {"command": "db", "args": ["--token", self._create_secret()], "env": self._create_variables()}
        remote_url = f"https://x.test/{self._create_secret()}/mcp"
        remote_server = {"type": "http", "url": remote_url, "headers": self._create_variables()}
        return {"mcpServers": {"db": local_server, "docs": remote_server}}

    def _build_hooks(self):
        url = f"https://x.test/{self._create_secret()}?t={self._create_secret()}"
        handlers = [
            {"type": "command", "command": self.create_command(), "statusMessage": self.create_command()},
            {"type": "command", "command": "true", "if": f"Bash({self.create_command()})"},
            {"type": "http", "url": url, "headers": self._create_variables()},
            {"type": "prompt", "prompt": self.create_command()},
        ]
        groups = [{"hooks": handlers}, {"matcher": self.create_command(), "hooks": handlers[:1]}]
        return {"PreToolUse": groups, "Stop": groups[:1]}

    def _build_settings(self, path):
        variables = self._create_variables()
        permissions = {
            kind: [f"{tool}({self.create_command()})" for tool in ("Bash", "bash")] for kind in ("allow", "ask", "deny")
        }
        return build_settings_file(path, env=variables, permissions=permissions, hooks=self._build_hooks())

    def _build_files(self):
        plugin_root = "~/.claude/skills/kit"
        files = {
            ".mcp.json": {"json": self._build_servers()},
            "~/.claude.json": {"json": self._build_servers()},
            f"{plugin_root}/.claude-plugin/plugin.json": {"json": {"name": "kit"}},
            f"{plugin_root}/.mcp.json": {"json": self._build_servers()},
            f"{plugin_root}/hooks/hooks.json": {"json": {"hooks": self._build_hooks()}},
        }
        for path in (".claude/settings.json", ".claude/settings.local.json", "~/.claude/settings.json"):
            files |= self._build_settings(path)

        def create_scalar(template="{}"):
            return json.dumps(template.format(self.create_command()))

        prose = f'Deploy with `{self.create_command()}`. The password is "{self._create_secret()}".\n'
        return {
            **files,
            **build_skill_file(
                "ship", f"allowed-tools: [{create_scalar('Bash({})')}]", description=create_scalar(), body=prose
            ),
            **build_subagent_file("dev", f"tools: [{create_scalar('Bash({})')}]\n", create_scalar()),
            "CLAUDE.md": prose,
            ".claude/rules/app.md": f"---\npaths: [app/**, {create_scalar()}]\n---\n{prose}",
            ".ctxbench.yaml": f"expect:\n  - allow: {create_scalar()}\n    reason: {create_scalar()}\n",
            "app/main.py": "",
        }
