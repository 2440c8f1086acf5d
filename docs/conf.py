"""Sphinx's settings. The build uses no network, and its pages load nothing from one."""

import sys
from pathlib import Path

# For the extension in _manual/, and the specs in tests/.
sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1])]

project = html_title = "xspecial"
extensions = ["myst_parser", "_manual.extension"]
default_role = "literal"
myst_heading_anchors = 3
smartquotes_action = "D"  # dashes alone, since a prime is not a quotation mark

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = html_copy_source = toc_object_entries = False
