"""The examples of docs/javascript.md."""

from tests.docs.pages import ADDRESS, blocks


def example(start, url):
    (text,) = (block.text for block in blocks("docs/javascript.md") if block.text.startswith(start))
    return text.replace(f"http://{ADDRESS}", url)
