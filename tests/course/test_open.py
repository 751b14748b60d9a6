from dataclasses import replace
from urllib.error import HTTPError

import pytest

from tests.course.server import LESSONS_OPEN, serve


def test_with_no_browser_it_prints_the_first_lessons_address_and_wants_its_token(tmp_path):
    with serve(LESSONS_OPEN, tmp_path) as server:
        with pytest.raises(HTTPError, match="403"):
            replace(server, token="").api("GET", "contents")
        assert server.api("GET", "contents/lessons_lib?content=0")["type"] == "directory"
    address = f"{server.url}lab/tree/notebooks/00_start_here.ipynb?token={server.token}"
    assert address in (tmp_path / "server.log").read_text()
