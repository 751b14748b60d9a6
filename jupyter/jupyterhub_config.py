"""One server for a class: students sign in with their Linux passwords. docs/class-server.md has the steps."""

import os
import pwd
import stat
import subprocess
import sys
from pathlib import Path

from tornado.web import HTTPError

c = get_config()  # noqa: F821
PROGRAMS = Path(sys.executable).parent
COPY_OPTIONS = "--handout"  # make this "" to give out the solutions too

# The hub's database and secret, and every file that a student makes, are their owner's alone.
os.umask(0o077)


def refuse_an_empty_password(authenticator, handler, authentication):
    """Debian and Ubuntu let an account with no password in, whatever is typed."""
    status = subprocess.check_output(["passwd", "--status", "--", authentication["name"]], text=True)
    if status.split()[1] == "NP":
        raise HTTPError(403, "This account has no password. Ask your teacher to set one.")
    return authentication


def close_the_home_folder(spawner):
    """Many systems make home folders that everyone can read."""
    account = pwd.getpwnam(spawner.user.name)
    home = Path(account.pw_dir)
    if home.stat().st_uid != account.pw_uid:
        raise HTTPError(500, f"{home} does not belong to {account.pw_name}.")
    home.chmod(stat.S_IRWXU)
    spawner.environment["JUPYTER_RUNTIME_DIR"] = str(home / ".run")  # a socket's path must be short


c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # passwords cross a network only behind HTTPS
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"students"}
c.Authenticator.allow_existing_users = False  # leaving the group ends the right to sign in
c.Authenticator.post_auth_hook = refuse_an_empty_password

c.Spawner.pre_spawn_hook = close_the_home_folder
c.Spawner.environment = {"PATH": f"{PROGRAMS}:/usr/local/bin:/usr/bin:/bin", "OPENBLAS_NUM_THREADS": "1"}
# This runs as the student. It adds the lessons that they lack, and overwrites nothing.
start = f'lessons copy {COPY_OPTIONS} ~/sweep-and-search; exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["/bin/sh", "-c", start, "sh"]
# Anyone on the machine can listen to a kernel's TCP ports. These sockets are files in the student's home.
c.Spawner.args = ["--KernelManager.transport=ipc"]
c.Spawner.notebook_dir = "~/sweep-and-search"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 300  # a whole class starts at once
