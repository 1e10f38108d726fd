"""A fake installation of Claude Code for the tests of `verify`."""

import json
import sys
from pathlib import Path

import pytest

FAKE_CLAUDE_SOURCE = (Path(__file__).parent / "fake_claude.py").read_text()


class FakeInstallation:
    """Installs `fake_claude.py` as the only `claude` on the PATH of `host`, configured by `behavior`."""

    def __init__(self, host, behavior):
        self.host = host
        program = {"script": f"#!{sys.executable} -IS\n{FAKE_CLAUDE_SOURCE}"}
        host.write({"/fake/claude": program, "/fake/behavior.json": {"json": behavior}, "/fake/launches.jsonl": ""})
        host.variables["PATH"] = str(host.get_path("/fake"))

    @property
    def launches(self):
        """The record that the fake program wrote for each of its launches."""
        return [json.loads(line) for line in self.host.get_path("/fake/launches.jsonl").read_text().splitlines()]

    def verify(self, *arguments):
        return self.host.run("verify", *arguments)


@pytest.fixture
def create_installation(create_host, monkeypatch):
    """Return a factory for a `FakeInstallation` on a new host with `files`, which runs only `sample_cases`."""
    monkeypatch.setattr("ctxbench.features.verify.comparison.RETRY_DELAY_SECONDS", 0)

    def create(files=None, behavior=None, *, sample_cases=(), **host_options):
        monkeypatch.setattr("ctxbench.features.verify.samples.load_sample_cases", lambda: sample_cases)
        return FakeInstallation(create_host(files, **host_options), behavior or {})

    return create
