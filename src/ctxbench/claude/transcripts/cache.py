"""A private on-disk cache for values derived from transcripts. Any failure to read or write it is a cache miss."""

import os
import time
import zlib
from contextlib import suppress

lazy import msgspec

lazy from ctxbench.claude.config.launch import Config
lazy from ctxbench.system.edits import write_atomically

CACHE_FORMAT = b"4"
"""Raise this when a cached Struct changes, or when the same transcript would produce a different value."""

MAX_AGE_SECONDS = 45 * 24 * 3600  # Claude Code deletes transcripts after 30 days.
MAX_ENTRY_BYTES = 16 * 1024 * 1024
CHECKSUM_BYTES = 4


class DiskCache:
    """Stores one value for each key, as a file in the host directory `directory`.

    An entry's checksum also covers its key and fingerprint, so one check rejects stale, colliding and corrupt entries.
    """

    def __init__(self, directory: str) -> None:
        self._directory = directory
        self._is_prepared = False

    def load[T](self, key: str, fingerprint: str, schema: type[T]) -> T | None:
        """Return the value of type `schema` that was saved for `key` and `fingerprint`, or None."""
        body = self.load_bytes(key, fingerprint)
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(body, type=schema) if body else None
        return None

    def save(self, key: str, fingerprint: str, value: object) -> None:
        """Atomically replace the entry for `key` with `value`, which is valid for `fingerprint`."""
        with suppress(UnicodeError, OverflowError):
            self.save_bytes(key, fingerprint, msgspec.msgpack.encode(value))

    def load_bytes(self, key: str, fingerprint: str) -> bytes | None:
        """Return the body that was saved for `key` and `fingerprint`, or None."""
        path = self._get_entry_path(key)
        if not os.path.isfile(path):  # Opening a named pipe would block.
            return None
        with suppress(OSError), open(path, "rb") as stream:
            checksum = stream.read(CHECKSUM_BYTES)
            body = stream.read(MAX_ENTRY_BYTES)
            if checksum == _compute_checksum(key, fingerprint, body):
                return body
        return None

    def save_bytes(self, key: str, fingerprint: str, body: bytes) -> None:
        """Atomically replace the entry for `key` with `body`, which is valid for `fingerprint`."""
        with suppress(OSError):
            if not self._is_prepared:
                create_private_directory(self._directory)
                _prune_expired_entries(self._directory)
                self._is_prepared = True
            content = _compute_checksum(key, fingerprint, body) + body
            write_atomically(self._get_entry_path(key), content, mode=0o600, is_durable=False)

    def _get_entry_path(self, key: str) -> str:
        return f"{self._directory}/{hash_key(key)}"


def get_cache_directory(config: Config, name: str) -> str:
    """Return the host path of the subdirectory `name` of ctxbench's cache, which follows `XDG_CACHE_HOME`."""
    cache_home = config.files.from_host_path(config.env.variables.get("XDG_CACHE_HOME", ""))
    return config.files.to_host_path(locate_cache_directory(cache_home, config.env.home, name))


def locate_cache_directory(cache_home: str, home: str, name: str) -> str:
    """Return the subdirectory `name` of ctxbench's cache, under `cache_home` if that is absolute, else under `home`."""
    base_directory = cache_home if cache_home.startswith("/") else f"{home}/.cache"
    return f"{base_directory}/ctxbench/{name}"


def create_private_directory(directory: str) -> None:
    """Create `directory` and its parent with mode 0700."""
    os.makedirs(os.path.dirname(directory), mode=0o700, exist_ok=True)
    os.makedirs(directory, mode=0o700, exist_ok=True)


def hash_key(key: str) -> str:
    """Return a file name of 16 hexadecimal digits for `key`."""
    data = key.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def _prune_expired_entries(directory: str) -> None:
    cutoff_time = time.time() - MAX_AGE_SECONDS
    with suppress(OSError), os.scandir(directory) as entries:
        for entry in entries:
            if entry.stat(follow_symlinks=False).st_mtime < cutoff_time:
                os.unlink(entry.path)


def _compute_checksum(key: str, fingerprint: str, body: bytes) -> bytes:
    header = CACHE_FORMAT + f"{key}\0{fingerprint}".encode(errors="replace")
    return zlib.crc32(header + body).to_bytes(CHECKSUM_BYTES)
