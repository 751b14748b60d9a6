from types import SimpleNamespace
from unittest.mock import Mock

from lessons_lib.course.quick_sockets import SETTING
from lessons_lib.course.save_hook import _load_jupyter_server_extension


class Connection:
    websocket_handler = Mock()

    def connect(self):
        return "connected"


def test_the_server_turns_off_the_wait_on_whatever_connection_it_uses():
    server = Mock(web_app=SimpleNamespace(settings={SETTING: Connection}))
    _load_jupyter_server_extension(server)
    assert server.web_app.settings[SETTING]().connect() == "connected"
    Connection.websocket_handler.set_nodelay.assert_called_once_with(True)
