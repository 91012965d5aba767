"""Every kernel gives the same results compiled and as plain Python."""

import ast
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from support import ROOT

KERNELS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in ROOT.glob("compdist/**/*_kernel.py")
}
COMPILER = (sysconfig.get_config_var("CC") or "cl").split()[0]


def run(build, folder):
    command = [sys.executable, Path(__file__).with_name("kernel_runs.py"), build, folder]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, env=env, check=True, timeout=300).stdout)


def public_functions(path):
    nodes = ast.walk(ast.parse(path.read_bytes()))
    return {(path.name, node.name) for node in nodes if isinstance(node, ast.FunctionDef) and node.name[0] != "_"}


def test_compiled_and_plain_kernels_agree(tmp_path):
    plain, installed = run("plain", tmp_path), run("installed", tmp_path)

    functions = {function for path in KERNELS.values() for function in public_functions(path)}
    assert functions, "no kernel was found"
    unreached = functions - set(map(tuple, plain["interpreted"]))
    assert not unreached, "add a run to kernel_runs.py that calls these"

    uncompiled = [name for name in KERNELS if not installed["files"][name].endswith(tuple(EXTENSION_SUFFIXES))]
    if uncompiled and not shutil.which(COMPILER):
        pytest.skip(f"{COMPILER} is not installed, so the kernels are not compiled")
    assert not uncompiled, "these did not compile"
    assert installed["results"] == plain["results"]
