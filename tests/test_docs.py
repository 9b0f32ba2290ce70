"""The docs' examples run, their links lead somewhere, and the reference is complete."""

import doctest
import re
from types import ModuleType

import pytest
from project import ROOT

import gtlib as gt

REFERENCE = ROOT / "docs" / "reference.md"


def test_the_examples_in_the_reference():
    result = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 == result.failed


def test_the_reference_names_everything_public():
    text = REFERENCE.read_text(encoding="utf-8")
    things = {name: getattr(gt, name) for name in dir(gt) if not name.startswith("_")}
    names = [name for name, thing in things.items() if not isinstance(thing, ModuleType)]
    ours = [name for name in names if things[name].__module__.startswith("gtlib")]
    assert [name for name in ours if not re.search(f"`{name}[(`]", text)] == []


def test_the_figures_for_slides_are_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {"gt": gt})
    assert len(list(tmp_path.glob("*.svg"))) == 3


@pytest.mark.parametrize("pattern", ["*.md", "docs/*.md", "instructor/*.md"])
def test_links(pattern):
    for page in ROOT.glob(pattern):
        links = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == [], page
