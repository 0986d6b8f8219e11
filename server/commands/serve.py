"""`tavolata serve`: its flags."""

import signal
import sys
from typing import Annotated

from cyclopts import Parameter

from server.config import load_config
from server.garbage import loading

File = Annotated[str | None, Parameter(metavar="FILE")]
Folder = Annotated[str | None, Parameter(metavar="FOLDER")]
_Port = Annotated[str | None, Parameter(metavar="PORT", allow_leading_hyphen=True)]


def serve(
    *,
    host: Annotated[str | None, Parameter(metavar="ADDRESS")] = None,
    port: _Port = None,
    web_port: Annotated[str | None, Parameter(metavar="PORT|off")] = None,
    web_host: Annotated[str | None, Parameter(metavar="ADDRESS")] = None,
    web_url: Annotated[str | None, Parameter(metavar="URL")] = None,
    trusted_proxy: Annotated[list[str] | None, Parameter(metavar="ADDRESS", negative=())] = None,
    data_dir: Folder = None,
    public_address: Annotated[str | None, Parameter(metavar="HOST[:PORT]")] = None,
    moderator_keys: File = None,
    lang: Annotated[str | None, Parameter(metavar="en|it")] = None,
    metrics_port: _Port = None,
    config: File = None,
) -> None:
    """Open the table to friends, over SSH and in a browser.

    Each flag is also a variable (TAVOLATA_DATA_DIR) and a key in the config file (data_dir).
    A flag beats a variable, which beats the file.

    Parameters
    ----------
    host
        Where to listen. Default: every interface.
    port
        Default: 2222.
    web_port
        For the page. Default: 8222, or a free one if that is taken.
    web_host
        Where the page listens. Default: the same as --host.
    web_url
        What links begin with, such as https://play.example.org.
    trusted_proxy
        A proxy or a network whose X-Forwarded headers are believed. It can be repeated.
    data_dir
        Where games and keys are kept. Default: your data folder.
    public_address
        What invitations show. Default: this machine's address.
    moderator_keys
        Who moderates, in authorized_keys format. Default: a key made on the first start.
    lang
        For players who have not chosen. Default: en.
    metrics_port
        Serve /metrics and /health there, on loopback. Default: off.
    config
        A TOML file, which can also set the limits and times.
    """
    settings = load_config(
        {
            "host": host,
            "port": port,
            "web_port": web_port,
            "web_host": web_host,
            "web_url": web_url,
            "trusted_proxy": ",".join(trusted_proxy) if trusted_proxy else None,
            "data_dir": data_dir,
            "public_address": public_address,
            "moderator_keys": moderator_keys,
            "lang": lang,
            "metrics_port": metrics_port,
            "config": config,
        }
    )
    # The imports take a second, in which there is nothing yet to put away.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with loading():
        from server.serve import run
    run(settings)
