name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep line endings, which snapshots and recorded cases depend on
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
      - run: python -m pip install --editable ".[dev]"
      - name: Lint
        if: runner.os == 'Linux'
        run: |
          ruff check .
          ruff format --check .
          mypy
          lint-imports
      - name: Test, and list the reason for each skip
        run: python -m pytest -q -n auto --dist worksteal -rfEs
