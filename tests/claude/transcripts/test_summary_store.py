from unittest import mock

import pytest

from ctxbench.claude.transcripts import summary_store
from tests.support.fake_host import REPO
from tools.benchmarks.transcripts import write_transcript


def write_malformed_transcripts(host):
    """Write a large and a small transcript, each with malformed lines and a partial last line."""
    directory = host.get_path(host.config.get_project_data_directory(REPO))
    for seed, size in enumerate([3_000_000, 100_000]):
        path = write_transcript(directory, REPO, size, seed)
        lines = path.read_bytes().split(b"\n")
        lines[::50] = [line + b"\nbroken" for line in lines[::50]]
        path.write_bytes(b"\n".join(lines) + b'{"half": ')


@pytest.mark.parametrize("worker_count", [1, 2, 5])
def test_parallel_summaries_equal_sequential_summaries(create_host, set_worker_count, worker_count):
    set_worker_count(worker_count)
    sequential_host, parallel_host = create_host(), create_host()
    write_malformed_transcripts(sequential_host)
    write_malformed_transcripts(parallel_host)
    limits = {"MIN_PARALLEL_BYTES": 0, "MIN_CHUNK_BYTES": 500_000, "WARM_UP_BYTES": 200_000}
    with (
        mock.patch.multiple(summary_store, **limits),
        mock.patch.object(summary_store.SummaryStore, "read_session", side_effect=AssertionError),
    ):
        parallel_sessions = parallel_host.run("sessions", "--json").json["sessions"]
    assert len(parallel_sessions) == 2
    assert parallel_sessions == sequential_host.run("sessions", "--json").json["sessions"]
