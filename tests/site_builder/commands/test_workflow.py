import json
import os
import shutil
import subprocess

import pytest
import yaml

from site_builder.commands.workflow import deploy_workflow
from tests.projects import ROOT

COMMIT = "0123456789abcdef0123456789abcdef01234567"
ACTIONLINT = shutil.which("actionlint") or shutil.which(
    "actionlint", path=ROOT / ".venv-extras/bin"
)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The workflow's source and the note, for a copy that pip recorded as `record`."""
    info = tmp_path / "site-packages/stepthrough-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: stepthrough\nVersion: 1\n")
    monkeypatch.syspath_prepend(info.parent)

    def source_and_note(**record):
        if record:
            (info / "direct_url.json").write_text(json.dumps(record))
        workflow, note = deploy_workflow()
        assert "secret" not in workflow + note and tmp_path.name not in workflow + note
        return yaml.safe_load(workflow)["env"]["STEPTHROUGH_SOURCE"], note

    return source_and_note


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my clone"
    folder.mkdir()
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", "First")
    return folder


def git(folder, *arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", *settings, *arguments]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/me/tool.git",
        "https://me:secret@example.org/me/tool.git",
        "https://secret@example.org/me/tool.git/?token=secret",
        "ssh://git@example.org:2222/me/tool.git",
    ],
)
def test_installed_from_git(installed, url):
    found = installed(url=url, vcs_info={"vcs": "git", "commit_id": COMMIT})
    assert found == (f"git+https://example.org/me/tool.git@{COMMIT}", "")


@pytest.mark.parametrize(
    "url",
    ["http://localhost/a", "http://127.0.0.1/a", "https://example.org/${{ a }}", "file:///gone"],
)
def test_unusable_git_urls(installed, url):
    source, note = installed(url=url, vcs_info={"vcs": "git", "commit_id": COMMIT})
    assert source == "" and "set STEPTHROUGH_SOURCE" in note


def test_installed_from_an_archive(installed):
    assert installed()[0] == ""
    assert installed(url="https://example.org/tool.whl", archive_info={})[0] == ""


def test_installed_from_a_clone(installed, clone):
    git(clone, "remote", "add", "origin", str(clone.parent / "elsewhere"))
    assert installed(url=clone.as_uri(), dir_info={})[0] == ""

    git(clone, "remote", "add", "upstream", "git@example.org:me/tool.git")
    expected = f"git+https://example.org/me/tool.git@{git(clone, 'rev-parse', 'HEAD')}"
    source, note = installed(url=clone.as_uri(), dir_info={})
    assert source == expected and "Push it" in note

    git(clone, "update-ref", "refs/remotes/upstream/main", "HEAD")
    assert installed(url=clone.as_uri(), dir_info={}) == (expected, "")

    (clone / "unpacked").mkdir()
    assert installed(url=(clone / "unpacked").as_uri(), dir_info={})[0] == ""


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("source", "status", "said"),
    [("", 1, "::error::Set"), ("stepthrough", 1, "::error::Set"), ("git+x", 0, "install git+x")],
)
def test_the_workflow_installs_only_from_git(source, status, said):
    steps = yaml.safe_load(deploy_workflow()[0])["jobs"]["build"]["steps"]
    [script] = [step["run"] for step in steps if step.get("name") == "Install Stepthrough"]
    done = subprocess.run(
        ["bash", "-ec", f'pip() {{ echo "$@"; }}\n{script}'],
        env=os.environ | {"STEPTHROUGH_SOURCE": source},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status and done.stdout.startswith(said)


@pytest.mark.skipif(not ACTIONLINT, reason="actionlint is not installed")
def test_actionlint_accepts_every_workflow(installed, tmp_path):
    workflows = [ROOT / ".github/workflows/pages.yml", tmp_path / "blank.yml", tmp_path / "set.yml"]
    installed()
    workflows[1].write_text(deploy_workflow()[0])
    installed(url="https://example.org/tool", vcs_info={"vcs": "git", "commit_id": COMMIT})
    workflows[2].write_text(deploy_workflow()[0])
    done = subprocess.run([ACTIONLINT, *workflows], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
