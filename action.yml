name: ctxbench
description: Check a repository's Claude Code setup, and fail on what a change breaks or loosens.

inputs:
  base:
    description: The revision to compare with. By default, the base of the pull request or the commit before the push.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  strict:
    description: Whether new warnings fail the job, as new errors do.
    default: "true"
  fail-on:
    description: The changes that fail the job, from loosened and lost-context. Empty for none.
    default: loosened,lost-context
  working-directory:
    description: The directory of the checkout.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.15"
        update-environment: false

    - name: Install ctxbench
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/ctxbench"
        "$RUNNER_TEMP/ctxbench/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Check the setup
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        ctxbench="$RUNNER_TEMP/ctxbench/bin/ctxbench"
        status=0
        check=(check --team-only --format github)
        # The first push of a branch has a base of zeros. With no base, only errors fail the job.
        if [[ "$BASE" =~ ^0*$ ]]; then
          "$ctxbench" "${check[@]}" || status=$?
        else
          git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --no-tags --depth=1 origin -- "$BASE"
          if [[ "$STRICT" == true ]]; then check+=(--strict); fi
          "$ctxbench" "${check[@]}" --new-from-rev="$BASE" || status=$?
          "$ctxbench" diff --format markdown --fail-on="$FAIL_ON" -- "$BASE" >> "$GITHUB_STEP_SUMMARY" || status=$?
        fi
        if grep -qs '^expect:' .ctxbench.yaml; then "$ctxbench" test || status=$?; fi
        exit "$status"
