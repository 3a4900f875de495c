"""The demo, installed away from the checkout, with dependencies borrowed from this environment."""

import re
import subprocess
import sys
import sysconfig
import urllib.parse
import urllib.request
import venv

import pytest

from tests.support.needs import CHECKOUT, missing
from tests.support.site import fetch

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def built_wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (CHECKOUT / ".git").exists():
        missing("needs a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


def install(source, folder):
    venv.create(folder)
    [packages] = folder.glob("lib/*/site-packages")
    # A folder named in a .pth file is not searched for others, so the editable install stays out.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "bin" / "python"
    subprocess.run(
        [python, "-m", "pip", "-q", "install", "-I", "--no-compile", *OFFLINE, source],
        check=True,
        cwd=folder,
    )
    where = [python, "-c", "import quizsite; print(quizsite.__file__)"]
    assert subprocess.check_output(where, cwd=folder, text=True).startswith(str(packages))
    return folder / "bin" / "quizsite"


def sign_in(url, password):
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    login = f"{url}/admin/login/?next=/admin/inbox/"
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.open(login).read().decode())[1]
    form = {"username": "demo", "password": password, "csrfmiddlewaretoken": token}
    return browser.open(login, urllib.parse.urlencode(form).encode()).read().decode()


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_the_demo_works_with_its_templates_and_static_files(embedded_site, tmp_path, source):
    embedded_site.command = [install(source(tmp_path), tmp_path / "venv")]
    # A key that is lying around must not be spent, or even tried.
    embedded_site.env |= {"OPENAI_API_KEY": "unused", "OPENAI_BASE_URL": "not-an-address"}
    demo = embedded_site.serve("demo")

    inbox = sign_in(demo.url, re.search(r"Password: (\S+)", demo.output())[1])
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', inbox)

    assert all(words in inbox for words in ("<mark>", "Rule-based", "Fictional"))
    assert "/static/quizsite/site.css" in assets
    assert {fetch(demo.url + path)[0] for path in assets} == {200}
    demo.terminate()
    assert demo.wait(60) == 0
