"""The docstrings and pages that the manual is built from. `make docs` checks the build itself."""

import doctest
import re

import pytest

import xspecial
from benchmarks import headlines, operation_accuracy
from docs._manual import markdown
from docs._manual.catalogue import FUNCTIONS, SPECS_OF, formulas, sections

from .support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# The sections that a reference page shows. Any other would be dropped.
SECTIONS = {"Definition", "Parameters", "Returns", "Raises", "Special values", "Notes"}
SECTIONS |= {"Derivatives", "Accuracy", "References", "Examples"}
# These have no values of their own, and so no special ones and no error.
TOOLS = {"derivative", "autodiff.jvp", "vjp", "result_type", "can_cast"}
TOOLS |= {"get_num_threads", "set_num_threads", "show_config"}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_functions_page_has_every_part(name):
    parts = sections(FUNCTIONS[name]).keys()
    assert {"Definition", "Notes", "Examples"} <= parts <= SECTIONS
    if name not in TOOLS:
        assert formulas(FUNCTIONS[name])
        assert "References" in parts
    if specs := SPECS_OF[name]:
        recorded = {row["Kernel"] for row in headlines.read("accuracy")}
        for spec in specs:
            assert spec.special
            assert spec.kernel in recorded or not any(region.bound for region in spec.regions)
    elif name not in TOOLS:
        assert "Special values" in parts
        assert "Accuracy" in parts or name in operation_accuracy.CALLS


# The subpackages' examples run with their other tests.
@pytest.mark.parametrize(
    "name", [name for name in FUNCTIONS if not name.startswith(("linalg.", "ops."))]
)
def test_a_functions_examples_run(name):
    imported = {key: getattr(xspecial, key) for key in xspecial.__all__}
    (examples,) = doctest.DocTestFinder().find(FUNCTIONS[name], globs=imported)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > failed == 0


# The guide's example is of a function that does not exist.
@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if ">>>" in p.read_text() and p.stem != "adding-a-function"],
    ids=lambda page: page.name,
)
def test_a_pages_examples_run(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert attempted > failed == 0


def test_the_pages_links_lead_to_files():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([\w./-]+)[#)]", p.read_text())]
    assert links
    assert not [(page.name, link) for page, link in links if not (page.parent / link).exists()]


def test_the_readmes_figures_are_the_recorded_ones():
    text = headlines.README.read_text()
    assert text == headlines.updated(text), "run make pages"


@pytest.mark.parametrize("page", markdown.PAGES, ids=lambda page: page.name)
def test_a_page_has_its_current_lists_and_tables_without_sphinx(page):
    text = page.read_text()
    is_current = text == markdown.updated(text)
    assert is_current, "run make pages"
    assert "```{" not in text or page.name == "index.md"
