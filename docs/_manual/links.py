"""Turns quoted names of functions and pages into links, so that the sources need no markup."""

import inspect
import re

from docutils import nodes
from sphinx import addnodes
from sphinx.transforms import SphinxTransform

from .catalogue import ALIASES, FUNCTIONS

TARGETS = {name: name for name in FUNCTIONS} | ALIASES
# Where a subpackage is the subject, its names stand alone.
SHORT_NAMES = {
    package: {k.partition(".")[2]: k for k in FUNCTIONS if k.startswith(f"{package}.")}
    for package in ("linalg", "ops")
}


class LinkNames(SphinxTransform):
    default_priority = 400

    def apply(self):
        subject = self.env.docname.removeprefix("reference/")
        targets = TARGETS | SHORT_NAMES.get(subject.partition(".")[0], {})
        function = FUNCTIONS.get(subject) if subject != self.env.docname else None
        own = [function.__name__, *inspect.signature(function).parameters] if function else []
        for node in [*self.document.findall(nodes.literal)]:
            text = node.astext()
            if isinstance(node.parent, nodes.reference | nodes.title | addnodes.pending_xref):
                continue
            if page := re.fullmatch(r"docs(/[\w-]+)\.md", text):
                self.link(node, page[1], titled=False)
            elif text in targets and text not in own:
                self.link(node, f"/reference/{targets[text]}", titled=True)

    def link(self, node, target, titled):
        kind = {"refdomain": "std", "reftype": "doc", "refdoc": self.env.docname, "refwarn": True}
        link = addnodes.pending_xref(reftarget=target, refexplicit=titled, **kind)
        node.replace_self(link)
        link += node
        if titled:
            # A link to a page keeps only the text of its content.
            code = nodes.literal()
            link.replace_self(code)
            code += link
