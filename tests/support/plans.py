"""Reading the plans that Postgres explains in JSON."""


def scans(node):
    if "Scan" in node["Node Type"] and ("Relation Name" in node or "Index Name" in node):
        yield node
    for child in node.get("Plans", ()):
        yield from scans(child)
