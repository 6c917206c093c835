name: wardpack
description: Checks Kubernetes manifests, charts and kustomizations, and annotates what it finds.
branding:
  icon: shield
  color: blue

inputs:
  paths:
    description: Files, folders or globs to check, one on each line.
    default: .
  config:
    description: The settings. By default each file is judged by the wardpack.yaml nearest to it.
    default: ""
  fail-on:
    description: The lowest severity that fails (error, warning, info or never). By default that of the settings.
    default: ""
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ""
  args:
    description: More flags for "wardpack check". They are split at white space, and nothing is expanded or unquoted.
    default: ""

outputs:
  exit-code:
    description: 0 passed, 1 findings that fail, 2 wrong usage or unreadable input.
    value: ${{ steps.check.outputs.exit-code }}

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
      uses: actions/cache/restore@v4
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
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/wardpack/${{ steps.sources.outputs.digest }}
        key: wardpack-${{ runner.os }}-${{ steps.sources.outputs.digest }}

    - name: Check
      id: check
      shell: bash
      env:
        INSTALLATION: ${{ runner.temp }}/wardpack/${{ steps.sources.outputs.digest }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        flags=(--format github)
        if [[ -n $INPUT_CONFIG ]]; then flags+=("--config=$INPUT_CONFIG"); fi
        if [[ -n $INPUT_FAIL_ON ]]; then flags+=("--fail-on=$INPUT_FAIL_ON"); fi
        if [[ -n $INPUT_SARIF_FILE ]]; then flags+=("--output=sarif=$INPUT_SARIF_FILE"); fi
        read -ra more <<<"${INPUT_ARGS//[$'\r\n']/ }"
        paths=()
        while read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"${INPUT_PATHS//$'\r'/}"

        status=0
        node "$INSTALLATION/dist/wardpack.cjs" check "${flags[@]}" "${more[@]}" -- "${paths[@]}" || status=$?
        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        exit "$status"
