name: compdist
description: Compare submissions, write a summary, keep the report, and fail if a pair stands out. For staff repositories.
branding:
  icon: copy
  color: gray-dark

inputs:
  command:
    description: scan (a class with itself) or check (suspects against a collection).
    default: scan
  paths:
    description: The submissions or suspects, one path a line.
    required: true
  against:
    description: Past years for scan, or the collection for check, one path a line.
    default: ""
  base:
    description: Starter code or assignment text, one path a line.
    default: ""
  allow:
    description: A CSV of pairs that are shown but do not fail the job.
    default: ""
  config:
    description: A TOML file with any other options.
    default: ""
  fail-on-match:
    description: Whether the job fails for a flagged pair, or for work that could not be read.
    default: "true"
  name:
    description: The name of the artifact and of the cache. Each use in one workflow needs its own.
    default: compdist
  retention-days:
    description: How long the report is kept.
    default: "30"
  allow-public:
    description: Run even though the repository is public or internal, where students can read the summary and the report.
    default: "false"

outputs:
  result:
    description: The path of the result as JSON.
    value: ${{ steps.compare.outputs.result }}
  match:
    description: true if a pair is flagged and not on the allow-list.
    value: ${{ steps.compare.outputs.match }}
  unread:
    description: true if nothing is flagged, but someone's work could not be read.
    value: ${{ steps.compare.outputs.unread }}

runs:
  using: composite
  steps:
    - id: guard
      name: Refuse a repository that is not private
      shell: bash
      env:
        VISIBILITY: ${{ github.event.repository.visibility }}
        ALLOW_PUBLIC: ${{ inputs.allow-public }}
      run: |
        if [ "${VISIBILITY:-private}" != private ] && [ "$ALLOW_PUBLIC" != true ]; then
          echo "::error::This repository is not private, so the summary and the report would show students each other's work."
          exit 2
        fi

    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false # the workflow's later steps keep their own Python

    # -I keeps the working folder, which holds students' files, off the import path.
    - id: install
      name: Install compdist
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SOURCE: ${{ github.action_path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/compdist-venv"
        bin="$RUNNER_TEMP/compdist-venv/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/compdist-venv/Scripts"
        "$bin/python" -I -m pip install --quiet "$SOURCE"
        echo "command=$bin/compdist" >> "$GITHUB_OUTPUT"

    # Restoring and saving are apart because actions/cache saves nothing when the job fails.
    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/compdist-cache
        key: ${{ inputs.name }}-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ inputs.name }}-${{ runner.os }}-

    # Inputs arrive as variables, so that a path which a student chose is never read as shell code.
    - id: compare
      name: Compare
      shell: bash
      env:
        COMPDIST: ${{ steps.install.outputs.command }}
        COMPDIST_CACHE_DIR: ${{ runner.temp }}/compdist-cache
        COMMAND: ${{ inputs.command }}
        PATHS: ${{ inputs.paths }}
        AGAINST: ${{ inputs.against }}
        BASE: ${{ inputs.base }}
        ALLOW: ${{ inputs.allow }}
        CONFIG: ${{ inputs.config }}
      run: |
        out=$(mktemp -d "$RUNNER_TEMP/compdist-XXXXXX")
        words=("$COMMAND" --fail-on-match --json --output "$out/result.json" --html "$out/report.html")
        add() {
          while IFS= read -r line; do
            if [ -n "$line" ]; then words+=("$1$line"); fi
          done <<< "$2"
        }
        add --against= "$AGAINST"
        add --base= "$BASE"
        add --allow= "$ALLOW"
        add --config= "$CONFIG"
        words+=(--)
        add "" "$PATHS"

        status=0
        "$COMPDIST" "${words[@]}" || status=$?
        # Status 2 with a result means that some work could not be read.
        if [ "$status" -gt 2 ] || [ ! -f "$out/result.json" ]; then exit 2; fi
        "$COMPDIST" report "$out/result.json" --quiet --output "$out/summary.md"

        # GitHub drops a summary of more than 1 MiB.
        head -c 1000000 "$out/summary.md" >> "$GITHUB_STEP_SUMMARY"
        if [ "$(wc -c < "$out/summary.md")" -gt 1000000 ]; then
          printf '\n\n**This summary is cut short. The artifact holds all of it.**\n' >> "$GITHUB_STEP_SUMMARY"
        fi
        {
          echo "folder=$out"
          echo "result=$out/result.json"
          if [ "$status" = 1 ]; then echo "match=true"; else echo "match=false"; fi
          if [ "$status" = 2 ]; then echo "unread=true"; else echo "unread=false"; fi
        } >> "$GITHUB_OUTPUT"

    - id: save
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/compdist-cache
        key: ${{ steps.restore.outputs.cache-primary-key }}

    - id: keep
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.compare.outputs.folder }}
        retention-days: ${{ inputs.retention-days }}
        if-no-files-found: error

    - id: gate
      name: Fail on a match, or on work that was not read
      shell: bash
      env:
        MATCH: ${{ steps.compare.outputs.match }}
        UNREAD: ${{ steps.compare.outputs.unread }}
        FAIL_ON_MATCH: ${{ inputs.fail-on-match }}
      run: |
        if [ "$MATCH" = true ] && [ "$FAIL_ON_MATCH" != false ]; then
          echo "::error::A pair stands out. Read the summary, and report.html in the artifact."
          exit 1
        fi
        if [ "$UNREAD" = true ] && [ "$FAIL_ON_MATCH" != false ]; then
          echo "::error::Some work could not be read, so a copy may have been missed. The summary names it."
          exit 2
        fi
