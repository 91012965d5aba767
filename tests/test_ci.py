"""The GitHub Action and the GitLab job: linted against their systems' schemas, and their scripts run."""

import json
import os
import re
import subprocess
import sysconfig
from importlib.resources import files

import jsonschema
import pytest
import yaml
from material import essay, essays
from support import ROOT, needs, write_tree

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
TEMPLATE = yaml.safe_load((ROOT / "ci/gitlab.yml").read_text())
# YAML 1.1 would read the key "on" as true.
SHOWN = [
    yaml.safe_load(re.sub(r"(?m)^on:", '"on":', block))
    for block in re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)
]
WORKFLOWS = [one for one in SHOWN if "jobs" in one]
[PIPELINE] = [one for one in SHOWN if "include" in one]
SCRIPTS = sysconfig.get_path("scripts")
STUDENT = "-x $(touch hacked) o'b"
runs_scripts = pytest.mark.skipif(os.name != "posix", reason="the scripts need bash")


def lint(document, schema):
    vendored = files("check_jsonschema") / "builtin_schemas" / "vendor" / f"{schema}.json"
    jsonschema.validate(document, json.loads(vendored.read_text("utf-8")))


def test_the_files_and_the_examples_in_the_docs_are_valid():
    lint(ACTION, "github-actions")
    lint({"job": TEMPLATE[".compdist"]}, "gitlab-ci")
    lint(PIPELINE, "gitlab-ci")
    assert set(PIPELINE["similarity"]["variables"]) <= set(TEMPLATE[".compdist"]["variables"])
    for workflow in WORKFLOWS:
        lint(workflow, "github-workflows")
        assert set(given_in(workflow)) <= set(ACTION["inputs"])


def test_no_input_is_pasted_into_a_script():
    assert not [step["id"] for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


@needs("shellcheck")
def test_the_scripts_pass_shellcheck():
    scripts = [step["run"] for step in ACTION["runs"]["steps"] if "run" in step] + TEMPLATE[".compdist"]["script"]
    done = subprocess.run(["shellcheck", "-s", "bash", "-"], input="\n".join(scripts), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def given_in(workflow):
    [job] = workflow["jobs"].values()
    return job["steps"][-1]["with"]


@pytest.fixture
def repository(here):
    work = {f"submissions/s{number}/essay.txt": essay(number) for number in range(3)}
    files = {"starter/task.txt": essay(50), "reviewed.csv": "a,b\n", "compdist.toml": 'by = "folder"'}
    return write_tree(here, {**work, f"submissions/{STUDENT}/essay.txt": essay(0), **files, **essays(1, folder="temp")})


def bash(script, variables):
    env = {**os.environ, "PATH": SCRIPTS + os.pathsep + os.environ["PATH"], **variables}
    return subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=env, capture_output=True, text=True)


def run_action(folder, inputs, visibility="private"):
    """Runs the action's own scripts, but for the one that installs. Returns the status and the values so far."""
    values = {f"inputs.{name}": spec.get("default") for name, spec in ACTION["inputs"].items()}
    values |= {f"inputs.{name}": value.replace("${{ inputs.student }}", STUDENT) for name, value in inputs.items()}
    values |= {"runner.temp": str(folder / "temp"), "github.event.repository.visibility": visibility}
    values["steps.install.outputs.command"] = "compdist"
    for step in ACTION["runs"]["steps"]:
        if "run" in step and step["id"] != "install":
            env = {name: re.sub(r"\$\{\{ (\S+) }}", lambda m: values[m[1]], text) for name, text in step["env"].items()}
            (folder / "output").write_text("")
            env |= {"RUNNER_TEMP": values["runner.temp"], "GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"}
            status = bash(step["run"], env).returncode
            for line in (folder / "output").read_text().splitlines():
                values[f"steps.{step['id']}.outputs.{line.partition('=')[0]}"] = line.partition("=")[2]
            if status:
                return status, values
    return 0, values


@runs_scripts
@pytest.mark.parametrize("workflow", WORKFLOWS, ids=lambda workflow: workflow["name"])
def test_the_action_writes_the_summary_and_the_report_and_then_fails(repository, workflow):
    status, values = run_action(repository, given_in(workflow))
    assert (status, values["steps.compare.outputs.match"]) == (1, "true")
    assert sorted(os.listdir(values["steps.compare.outputs.folder"])) == ["report.html", "result.json", "summary.md"]
    assert STUDENT in (repository / "summary").read_text() and not (repository / "hacked").exists()
    assert os.listdir(repository / "temp/compdist-cache")


@runs_scripts
def test_the_action_passes_an_allowed_pair_and_refuses_what_it_cannot_or_must_not_do(repository):
    write_tree(repository, {"reviewed.csv": f"s0,{STUDENT}\n"})
    assert run_action(repository, {"paths": "submissions"}, visibility="public")[0] == 2
    assert run_action(repository, {"paths": "missing", "fail-on-match": "false"})[0] == 2
    assert not (repository / "summary").exists()
    assert run_action(repository, given_in(WORKFLOWS[0]))[0] == 0


@runs_scripts
def test_the_gitlab_job_keeps_the_report_and_fails(repository):
    job = TEMPLATE[".compdist"]
    variables = {**job["variables"], **PIPELINE["similarity"]["variables"], "COMPDIST_CACHE_DIR": ".compdist-cache"}
    assert bash("\n".join(job["script"]), {**variables, "CI_PROJECT_VISIBILITY": "internal"}).returncode == 2
    done = bash("\n".join(job["script"]), {**variables, "CI_PROJECT_VISIBILITY": "private"})
    assert done.returncode == 1 and "1 pair stands out" in done.stdout
    assert sorted(os.listdir(job["artifacts"]["paths"][0])) == ["report.html", "result.json", "summary.md"]
    assert os.listdir(job["cache"]["paths"][0])


@runs_scripts
def test_both_jobs_keep_the_report_and_fail_when_work_was_not_read(repository):
    write_tree(
        repository, {f"submissions/{STUDENT}/essay.txt": essay(9), "submissions/s1/code.rar": b"Rar!" + bytes(99)}
    )
    status, values = run_action(repository, {"paths": "submissions"})
    assert (status, values["steps.compare.outputs.unread"]) == (2, "true")
    assert "code.rar" in (repository / "summary").read_text()
    assert run_action(repository, {"paths": "submissions", "fail-on-match": "false"})[0] == 0
    job = TEMPLATE[".compdist"]
    variables = {**job["variables"], "COMPDIST_CACHE_DIR": ".compdist-cache", "CI_PROJECT_VISIBILITY": "private"}
    done = bash("\n".join(job["script"]), variables)
    assert done.returncode == 2 and "code.rar" in done.stdout


def test_the_action_leaves_the_workflows_python_alone():
    [step] = [step for step in ACTION["runs"]["steps"] if step["id"] == "python"]
    assert step["with"]["update-environment"] is False
