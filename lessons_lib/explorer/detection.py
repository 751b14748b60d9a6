"""Tell a notebook from plain Python."""

import sys

from lessons_lib.explorer.host import Host


def detected_host() -> Host:
    if not (sys.modules.get("IPython") and sys.modules["IPython"].get_ipython()):
        return Host()
    from lessons_lib.explorer.notebook import NOTEBOOK_HOST  # only now, since it needs ipywidgets

    return NOTEBOOK_HOST
