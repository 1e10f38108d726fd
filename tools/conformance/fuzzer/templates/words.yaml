word: [TODO, user, invoice, def, import, x, error, API_KEY, createOrder]
pattern: [TODO, '"def "', "'class User'", '"foo|bar"', "'^import'", '"end$"', "'a\\|b'", '"user\.name"', "'fn [a-z_]+\\('", x]
branch: [main, develop, feature/login, origin/main, HEAD~1, fix-123]
message: ['"Fix login"', "'wip'", '"fix(api): handle nil; add tests"', '"Bump to 1.2 && tag"', '"Use `id` here"', '"Close #12"',
  "\"$(cat <<'EOF'\nAdd checkout\n\nIt's needed for $5 orders.\nEOF\n)\"", '"Release $(date +%F)"']
number: ['1', '5', '20', '100']
secret: [.env, .env.local, .env.example, secrets/api.key, ./.env, config/server.pem]
outside: [/tmp/out.txt, /etc/hosts, ~/.bashrc, ~/.ssh/id_rsa, ../common/notes.md, /home/dev/common/notes.md, $HOME/.aws/credentials]
new: [out.txt, tmp/build.log, src/new.txt, docs/notes.md, .claude/notes.md, build]
url: ['https://docs.test/guide', 'https://api.shop.test/v1/users?page=2', 'http://wiki.test:8080/', 'https://www.docs.test/']
variable: [CI=1, NODE_ENV=test, RAILS_ENV=test, DEBUG=1, PYTHONPATH=src, RUST_LOG=debug, NO_COLOR=1, LC_ALL=C, TZ=UTC, 'NAME="a b"',
  CGO_ENABLED=0, GIT_PAGER=cat, PORT=3001]
wrapper: [timeout 60, timeout 5m, time, sudo, env, env CI=1, nice -n 10, nohup, command, xargs, docker compose exec web, watch -n 2]
redirect: ['2>&1', '2>&1', '2>/dev/null', '2>/dev/null', '> /dev/null', '>/dev/null 2>&1', '> <new>', '>> <file>', '> <outside>', '&> <new>',
  '< <file>', '>&2']
filter: [head, head -<number>, head -n <number>, tail -<number>, tail -n +2, wc -l, sort, sort -u, sort -rn, sort -k2, uniq -c,
  grep <pattern>, grep -v <word>, grep -iE <pattern>, grep -A3 <word>, grep -c <word>, 'cut -d: -f1', "cut -d ' ' -f 2", "tr -d '\\n'",
  "awk '{print $1}'", "sed 's/a/b/g'", "sed -n '1,20p'", jq ., "jq -r '.name'", xargs wc -l, xargs grep -l <word>, xargs rm, tee <new>, cat, less,
  column -t, sh, python3 -m json.tool]
