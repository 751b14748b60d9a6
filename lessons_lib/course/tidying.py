"""Take out of a notebook whatever differs from run to run, or means nothing without a kernel."""

from nbformat import NotebookNode, from_dict

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def tidy(notebook: NotebookNode) -> None:
    """Change `notebook` in place. Tags, and any other metadata that an author set, stay."""
    notebook.metadata.pop("widgets", None)
    if "formats" not in notebook.metadata.get("jupytext", {}):  # a conversion's leftovers, not a pairing
        notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(from_dict(KERNEL))
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = join_streams(cell.outputs)
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)


def join_streams(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """The kernel cuts printed text into pieces by the clock. Join neighbours, and keep the order."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if (
            joined
            and output.output_type == joined[-1].output_type == "stream"
            and output.name == joined[-1].name
        ):
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
