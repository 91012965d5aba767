# A GitLab job for a staff project. Include this file, and extend .compdist: docs/ci.md has an example.
.compdist:
  image: python:3.13
  variables:
    # What pip installs, such as git+https://HOST/PATH/compdist.git@TAG.
    COMPDIST_SOURCE: ""
    # Each of the next three holds one path a line.
    COMPDIST_PATHS: submissions
    COMPDIST_AGAINST: ""
    COMPDIST_BASE: ""
    COMPDIST_COMMAND: scan
    COMPDIST_ALLOW: ""
    COMPDIST_CONFIG: ""
    COMPDIST_ALLOW_PUBLIC: "false"
    # GitLab caches only what lies in the project's folder.
    COMPDIST_CACHE_DIR: $CI_PROJECT_DIR/.compdist-cache
  cache:
    key: $CI_JOB_NAME_SLUG
    paths: [.compdist-cache/]
    when: always
  before_script:
    # -I keeps the working folder, which holds students' files, off the import path.
    - python -I -m pip install --quiet "${COMPDIST_SOURCE:?set it to where compdist is installed from}"
  script:
    - |
      if [ "$CI_PROJECT_VISIBILITY" != private ] && [ "$COMPDIST_ALLOW_PUBLIC" != true ]; then
        echo "This project is not private, so the log would show students who matched whom."
        exit 2
      fi
    - |
      out=compdist-report
      mkdir -p "$out"
      rm -f "$out/result.json"
      words=("$COMPDIST_COMMAND" --fail-on-match --json --output "$out/result.json" --html "$out/report.html")
      add() {
        while IFS= read -r line; do
          if [ -n "$line" ]; then words+=("$1$line"); fi
        done <<< "$2"
      }
      add --against= "$COMPDIST_AGAINST"
      add --base= "$COMPDIST_BASE"
      add --allow= "$COMPDIST_ALLOW"
      add --config= "$COMPDIST_CONFIG"
      words+=(--)
      add "" "$COMPDIST_PATHS"

      status=0
      compdist "${words[@]}" || status=$?
      # Status 2 with a result means that some work could not be read.
      if [ "$status" -gt 2 ] || [ ! -f "$out/result.json" ]; then exit 2; fi
      compdist report "$out/result.json" --quiet --output "$out/summary.md"
      compdist report "$out/result.json"
      exit "$status"
  artifacts:
    when: always
    access: developer
    expose_as: compdist report
    paths: [compdist-report/]
    expire_in: 30 days
