"""Turn one notebook into HTML that needs no network: formulas become MathML, and pictures go inline."""

import base64
import html
import sys
from collections.abc import Collection
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from traitlets.config import Config

from lessons_lib.course.folding import fold_title, waits_for_run
from lessons_lib.course.links import change_links, remove_dead_links

PARTS = Path(__file__).parent / "book_parts"
BEST_FIRST = [
    *("image/png", "image/jpeg", "image/svg+xml"),
    *("text/html", "text/markdown", "text/latex", "text/plain"),
]


class _Renderer(IPythonRenderer):
    def block_html(self, html: str) -> str:
        """As it is. To embed pictures, nbconvert closes each tag in the block, which empties a fold."""
        return html

    def inline_html(self, html: str) -> str:
        return html

    def with_pictures(self, html: str) -> str:
        return super().block_html(html)

    def block_math(self, body: str) -> str:
        return f'<span class="wide" style="display: block">{_formula(body, "block")}</span>'

    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def lesson_html(
    notebook: NotebookNode, folder: Path, stems: Collection[str], template: Path = PARTS / "lesson.html.j2"
) -> BeautifulSoup:
    """`folder` holds any pictures that the prose names, and `stems` are the notebooks of the book."""
    _lead_to_pages(notebook, stems)
    exporter = HTMLExporter(
        template_name="base",
        template_file=str(template),
        extra_template_paths=[str(PARTS)],
        filters={
            "book_markdown": partial(_markdown, folder),
            "book_picture": _picture,
            "fold_title": fold_title,
            "waits_for_run": partial(waits_for_run, notebook),
        },
        config=Config({"NbConvertBase": {"display_data_priority": BEST_FIRST}}),
    )
    page = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for table in page.select(".prose table"):
        table.wrap(page.new_tag("div", attrs={"class": "wide"}))
    for picture in page.select("img"):
        if picture.get("alt", "") in ("", "No description has been provided for this image"):
            heading = picture.find_previous(["h1", "h2", "h3"])
            picture["alt"] = f"A figure in the section {heading.get_text()}" if heading else "A figure"
        if not str(picture.get("src")).startswith("data:"):
            print(
                f"\n  The picture {picture.get('src')} is not a file here, so it needs its source.",
                file=sys.stderr,
            )
    return page


def _markdown(folder: Path, source: str, cell: NotebookNode) -> str:
    renderer = _Renderer(
        escape=False, embed_images=True, path=str(folder), attachments=cell.get("attachments", {})
    )
    page = BeautifulSoup(
        renderer.with_pictures(MarkdownWithMath(renderer=renderer).render(source)), "html.parser"
    )
    for anchor in page.select("a.anchor-link"):
        anchor.decompose()
    return str(page)


def _formula(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # latex2mathml's errors have no common base
        print(f"\n  This formula could not be typeset, and is shown as written: {latex}", file=sys.stderr)
        return f"<code>{html.escape(latex)}</code>"


def _picture(output: NotebookNode, kind: str) -> str:
    details, data = output.metadata.get(kind, {}), output.data[kind]
    data = base64.b64encode(data.encode()).decode() if kind == "image/svg+xml" else "".join(data.split())
    alt = html.escape(details.get("alt", ""))
    width = f' width="{int(details["width"])}"' if "width" in details else ""
    caption = f'<figcaption aria-hidden="true">{alt}</figcaption>' if alt else ""
    return f'<figure><img alt="{alt}"{width} src="data:{kind};base64,{data}">{caption}</figure>'


def _lead_to_pages(notebook: NotebookNode, stems: Collection[str]) -> None:
    """A link to a lesson goes to its page. One to a file that the book lacks becomes plain words."""

    def is_page(name: str) -> bool:
        return Path(name).suffix in (".ipynb", ".md") and Path(name).stem in stems

    def new_address(address: str) -> str:
        return page_address(Path(unquote(address)).stem) if is_page(unquote(address)) else address

    remove_dead_links(notebook, is_page)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = change_links(cell.source, new_address)


def page_address(stem: str) -> str:
    return f"{quote(stem)}.html"
