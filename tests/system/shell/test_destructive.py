import pytest

from ctxbench.system.shell.destructive import find_destructive_command


@pytest.mark.parametrize(
    "command_line",
    [
        "/bin/rm -rf build",
        "make && sudo -u app rm a",
        "ls | xargs rm",
        "echo $(rm a)",
        "bash -c 'cd a; git clean -fdx'",
        "find . -name '*.o' -exec rm {} +",
        "git -C api push origin +main",
        "git push --force-with-lease",
        "git checkout -- a.py",
        "RAILS_ENV=test bundle exec rails db:reset",
        "npm run db:migrate:reset",
        "npx prisma migrate reset",
        "uv run python manage.py flush",
        "psql -c 'DROP TABLE users'",
        "psql <<'EOF'\ndelete from users;\nEOF",
        "docker compose -f dev.yml down -v",
        "kubectl -n shop delete pod web",
        "aws s3 rm s3://shop/a",
        "ssh -p 2222 deploy@web 'cd app && rm -rf data'",
        "docker exec -it -u root web rm -rf /data",
        "docker compose -f dev.yml run --rm web bin/rails db:drop",
        "kubectl exec web -- sh -c 'rm -rf /data'",
    ],
)
def test_destructive_command_is_found(command_line):
    assert find_destructive_command(command_line) is not None


@pytest.mark.parametrize(
    "command_line",
    [
        "",
        "A=1",
        "echo 'rm -rf /'",
        "git",
        "git commit -m restore",
        "git push origin main",
        "git checkout -b fix",
        "bin/rails db:migrate",
        "psql -c 'select 1'",
        "docker run --rm alpine",
        "docker compose down",
        "docker exec web echo rm",
        "docker exec",
        "ssh rm",
        "kubectl exec web --",
    ],
)
def test_other_command_is_not_destructive(command_line):
    assert find_destructive_command(command_line) is None


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [("git", True), ("git push", True), ("bin/rails", True), ("git commit", False), ("bin/rails test", False)],
)
def test_prefix_matches_if_more_arguments_can_make_it_destructive(prefix, expected):
    assert (find_destructive_command(prefix, is_prefix=True) is not None) is expected
