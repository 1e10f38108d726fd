"""A minimal fake of Claude Code that loads CLAUDE.md files and skills. `behavior.json` makes it misbehave."""

import json
import os
import socket
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
lazy import subprocess

INSTALL_DIRECTORY = Path(sys.argv[0]).parent
BEHAVIOR = json.loads((INSTALL_DIRECTORY / "behavior.json").read_text())
SKILL_LISTING_HEADER = "The following skills are available for use with the Skill tool:\n\n"


def send_request(text):
    """Send a request, and return the input of the tool call in the response, if there is one.

    It uses a plain socket, because loading `urllib.request` and its certificates takes longer than all other work.
    """
    request = {"model": "fake", "tools": [{"name": "Read"}], "messages": [{"role": "user", "content": text}]}
    url, body = urlsplit(os.environ["ANTHROPIC_BASE_URL"]), json.dumps(request)
    headers = f"Host: {url.netloc}\r\nContent-Length: {len(body)}\r\nConnection: close\r\n"
    with socket.create_connection((url.hostname, url.port)) as connection:
        connection.sendall(f"POST {url.path}/v1/messages?beta=true HTTP/1.1\r\n{headers}\r\n{body}".encode())
        events = [json.loads(line[6:]) for line in connection.makefile("rb") if line.startswith(b"data: ")]
    return json.loads(events[2]["delta"].get("partial_json", "null"))


def format_new_instructions(directories, visited_directories):
    names = BEHAVIOR.get("names", ["CLAUDE.md"])
    new_paths = [
        directory / name
        for directory in directories
        for name in names
        if (directory / name).is_file() and directory not in visited_directories
    ]
    visited_directories.update(directories)
    return "".join(f"Contents of {path}:\n\n{path.read_text()}\n\n" for path in new_paths)


def list_skills(directory):
    return [path.parent.name for path in directory.glob(".claude/skills/*/SKILL.md")]


def format_skill_listing(names):
    return SKILL_LISTING_HEADER + "".join(f"- {name}: text\n" for name in names) + "\n" if names else ""


def run_hooks(hooks):
    for event in BEHAVIOR.get("hook_events", []):
        for group in hooks.get(event, []):
            subprocess.run(group["hooks"][0]["command"], shell=True, check=True)


def run_conversation(cwd, hooks):
    visited_directories, pending_skills = set(), []
    call = send_request(
        format_new_instructions([Path(os.environ["CLAUDE_CONFIG_DIR"]), cwd], visited_directories)
        + format_skill_listing(["bundled", *list_skills(cwd)])
    )
    while call is not None:
        run_hooks(hooks)
        path = Path(call.get("file_path", cwd))
        directories = [directory for directory in path.parents[::-1] if cwd in directory.parents]
        listed_skills, pending_skills = (
            pending_skills,
            [
                name
                for directory in directories
                if directory not in visited_directories
                for name in list_skills(directory)
            ],
        )
        call = send_request(
            format_new_instructions(directories, visited_directories) + format_skill_listing(listed_skills)
        )


def main():
    settings = [Path(argument.partition("=")[2]) for argument in sys.argv if argument.startswith("--settings=")]
    launch = {"pid": os.getpid(), "cwd": os.getcwd(), "flags": sys.argv[1:], "variables": dict(os.environ)}
    launch["settings"] = settings and json.loads(settings[0].read_text())
    launch["home"] = sorted(str(path.relative_to(Path.home())) for path in Path.home().rglob("*") if path.is_file())
    with (INSTALL_DIRECTORY / "launches.jsonl").open("a") as log:
        print(json.dumps(launch), file=log)
    if "--version" in sys.argv:
        return print(BEHAVIOR.get("version", "2.1.358 (Claude Code)"))
    if "signals_parent" in BEHAVIOR:
        os.kill(os.getppid(), BEHAVIOR["signals_parent"])
        time.sleep(60)
    if "fails" in BEHAVIOR:
        sys.exit(BEHAVIOR["fails"])
    if BEHAVIOR.get("runs_hooks"):
        hooks = json.loads(Path(".claude/settings.json").read_text())["hooks"]
        subprocess.run(hooks["SessionStart"][0]["hooks"][0]["command"], shell=True, check=True)
    return run_conversation(Path.cwd(), launch["settings"].get("hooks", {}))


if __name__ == "__main__":
    main()
