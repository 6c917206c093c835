name: wardpack
description: Checks Kubernetes manifests, charts, kustomizations and what Flux deploys, and annotates what it finds.
branding:
  icon: shield
  color: blue

inputs:
  paths:
    description: Files, folders or globs to check, one on each line.
    default: .
  base:
    description: >-
      The revision to judge the files as an update of, or none. With auto, it is the base of a pull request or a merge
      group, and there is none on other events.
    default: auto
  config:
    description: The settings. By default each file is judged by the wardpack.yaml nearest to it.
    default: ""
  fail-on:
    description: The lowest severity that fails (error, warning, info or never). By default that of the settings.
    default: ""
  allow-remote:
    description: With true, fetches remote charts, sources and schemas, and keeps them in the repository's cache.
    default: "false"
  no-render:
    description: With true, judges only what is written. Nothing is rendered.
    default: "false"
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ""
  args:
    description: More flags for "wardpack check". They are split at white space, and nothing is expanded or unquoted.
    default: ""

outputs:
  exit-code:
    description: 0 passed, 1 findings that fail, 2 wrong usage or input that could not be read or rendered.
    value: ${{ steps.check.outputs.exit-code }}
  markdown-file:
    description: The file that holds the job summary's Markdown, for a comment.
    value: ${{ steps.check.outputs.markdown-file }}

runs:
  using: composite
  steps:
    # hashFiles sees only the workspace, and the action lies outside it.
    - name: Identify the sources
      id: sources
      shell: bash
      run: |
        digest="$(node "$GITHUB_ACTION_PATH/bootstrap/digest.mjs")"
        echo "digest=$digest" >>"$GITHUB_OUTPUT"

    - name: Restore wardpack
      id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/wardpack/${{ steps.sources.outputs.digest }}
        key: wardpack-${{ runner.os }}-${{ steps.sources.outputs.digest }}

    - name: Build wardpack, unless it was restored
      shell: bash
      env:
        WARDPACK_CACHE: ${{ runner.temp }}/wardpack
      run: node "$GITHUB_ACTION_PATH/bootstrap/wardpack.mjs" --version

    # Before the check, since actions/cache by itself saves nothing from a job that fails.
    - name: Save wardpack
      if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/wardpack/${{ steps.sources.outputs.digest }}
        key: wardpack-${{ runner.os }}-${{ steps.sources.outputs.digest }}

    # No entry has this very key, so the newest one is restored.
    - name: Restore what was fetched
      id: fetched
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/wardpack-fetched
        key: wardpack-fetched-${{ runner.os }}-
        restore-keys: wardpack-fetched-${{ runner.os }}-

    - name: Check
      id: check
      shell: bash
      env:
        INSTALLATION: ${{ runner.temp }}/wardpack/${{ steps.sources.outputs.digest }}
        FETCHED: ${{ runner.temp }}/wardpack-fetched
        INPUT_ALLOW_REMOTE: ${{ inputs.allow-remote }}
        INPUT_NO_RENDER: ${{ inputs.no-render }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        markdown="$(mktemp -d "$RUNNER_TEMP/wardpack-report.XXXXXX")/report.md"
        finish() {
          if [[ ! -s $markdown ]]; then
            printf '## wardpack could not run\n\nThe log of the job says why.\n' >"$markdown"
          fi
          if [[ -n $GITHUB_STEP_SUMMARY ]]; then cat "$markdown" >>"$GITHUB_STEP_SUMMARY"; fi
          printf 'exit-code=%s\nmarkdown-file=%s\n' "$1" "$markdown" >>"$GITHUB_OUTPUT"
          exit "$1"
        }

        flags=(--format github "--output=markdown=$markdown")
        if [[ -n $INPUT_CONFIG ]]; then flags+=("--config=$INPUT_CONFIG"); fi
        if [[ -n $INPUT_FAIL_ON ]]; then flags+=("--fail-on=$INPUT_FAIL_ON"); fi
        if [[ -n $INPUT_SARIF_FILE ]]; then flags+=("--output=sarif=$INPUT_SARIF_FILE"); fi
        switch() {
          case $2 in
            true) flags+=("--$1") ;;
            false | "") ;;
            *) echo "error: the input $1 takes true or false" >&2; finish 2 ;;
          esac
        }
        switch allow-remote "$INPUT_ALLOW_REMOTE"
        switch no-render "$INPUT_NO_RENDER"
        read -ra more <<<"${INPUT_ARGS//[$'\r\n']/ }"
        paths=()
        while read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"${INPUT_PATHS//$'\r'/}"

        # These flags have a base of their own, or need every finding.
        own=' --(base|cluster|write-baseline|prune-baseline)[ =]'
        if [[ ${INPUT_BASE:-auto} != auto || ! " ${more[*]} " =~ $own ]]; then
          base="$(node "$GITHUB_ACTION_PATH/bootstrap/base.mjs" "$INPUT_BASE" "${paths[0]}")" || finish 2
          if [[ -n $base ]]; then flags+=("--base=$base"); fi
        fi

        export WARDPACK_CACHE="${WARDPACK_CACHE:-$FETCHED}"
        status=0
        node "$INSTALLATION/dist/wardpack.cjs" check "${flags[@]}" "${more[@]}" -- "${paths[@]}" || status=$?
        # The cache is saved under a digest of its files' names, so a run that adds nothing saves nothing.
        if [[ -d $FETCHED && " ${flags[*]} ${more[*]} " == *" --allow-remote "* ]]; then
          contents="$(cd "$FETCHED" && find . -type f | sort | cksum)"
          echo "cache-key=wardpack-fetched-$RUNNER_OS-${contents// /-}" >>"$GITHUB_OUTPUT"
        fi
        finish "$status"

    - name: Save what was fetched
      if: >-
        !cancelled() && steps.check.outputs.cache-key != '' &&
        steps.check.outputs.cache-key != steps.fetched.outputs.cache-matched-key
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/wardpack-fetched
        key: ${{ steps.check.outputs.cache-key }}
