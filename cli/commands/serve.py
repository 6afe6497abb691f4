"""`tallyhand serve`."""

import logging
import os
import socket
import sys
import webbrowser
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread

import click
import ifaddr
import segno
from waitress.server import create_server

from tallyhand.cli import flags, options
from tallyhand.cli.commands.keep import beginning_options, usage_told
from tallyhand.cli.output import terminal
from tallyhand.cli.table.showing import failures_told, say
from tallyhand.cli.web.links import Links
from tallyhand.cli.web.site import LONGEST_REQUEST, site
from tallyhand.library.beginning import Beginning
from tallyhand.library.keeping import Keeper
from tallyhand.library.questions import questions
from tallyhand.rules.wording import cause_of, joined, listed, msg

_HERE = "127.0.0.1"


@flags.command(
    msg(
        "Keep the score in a browser, and show it on every phone at the table.\n\n"
        "It prints the scorer's link and then the watchers'. FILE is an ordinary record, and for a new one the page "
        "asks the opening questions. Ctrl-C ends it."
    ),
    "serve friday.yaml",
    "serve friday.yaml --lan --players Anna,Boris,Vera --preset sochi",
)
@click.argument("file", type=click.Path(readable=False))
@flags.section(msg("The network"))
@flags.option("--lan", is_flag=True, help=msg("Let phones on this network in. Nothing is encrypted, so trust it."))
@flags.option(
    "--port", metavar="N", type=flags.between(0, 65535), default=1971, help=msg("1971 by default; 0 takes a free one.")
)
@flags.option("--new-links", is_flag=True, help=msg("Shut out whoever has the earlier links to this file."))
@beginning_options
@flags.section(msg("Files"))
@options.encoding_option
def serve(file: str, lan: bool, port: int, new_links: bool, start: Beginning, encoding: str | None) -> None:
    if file == "-":
        raise click.UsageError(msg("'serve' needs the name of a file, not '-'"))
    addresses, keeper = _addresses() if lan else [_HERE], Keeper(file, encoding)
    with _listening("" if lan else _HERE, port) as listener:
        with failures_told(), usage_told():
            _begin(keeper, start)
            links = Links(file, new_links)
        logging.getLogger("waitress").setLevel(logging.ERROR)  # it would tell of every request that has to wait
        server = create_server(
            site(keeper, start, links, {"localhost", _HERE, *addresses}),
            sockets=[listener],
            threads=1,  # the keeper and the language are one for the process, and a request takes milliseconds
            connection_limit=400,
            max_request_body_size=LONGEST_REQUEST,
            max_request_header_size=LONGEST_REQUEST,
        )
        _announce(links, addresses, listener.getsockname()[1], lan)
        server.run()
    raise KeyboardInterrupt  # waitress returns only when it has swallowed one, or a signal


def _begin(keeper: Keeper, start: Beginning) -> None:
    if os.path.lexists(keeper.file):
        start.take_up(keeper)
        return
    if not Path(keeper.file).parent.is_dir():
        raise click.UsageError(msg("there is no folder for {file}", file=keeper.file))
    if start.known_game and (start.players or start.known_game == "scopone"):
        start.record()  # what the flags have wrong, no answer could mend
    if next(questions(start), None) is None:
        start.start(keeper.file)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        cause = cause_of(error)
        raise click.UsageError(
            msg("port {port} cannot be used: {cause}; choose another with --port", port=str(port), cause=cause)
        ) from None


def _addresses() -> list[str]:
    """This machine's. Those that home routers give come first, and those of containers and tunnels later."""
    found = (IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise click.UsageError(msg("this machine is on no network, so no phone could reach it"))
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith(("172.17.", "100."))))


def _announce(links: Links, addresses: list[str], port: int, lan: bool) -> None:
    scorer, watchers = (f"http://{addresses[0]}:{port}/{secret}/" for secret in (links.scorer, links.watcher))
    for label, link in ((msg("For the scorer"), scorer), (msg("For those who watch"), watchers)):
        say(joined(": ", (label, link)))
        if lan:
            segno.make_qr(link, error="l").terminal(compact=terminal.can_show("▀▄█"), border=2)
    sys.stdout.flush()
    if addresses[1:]:
        others = listed(addresses[1:])
        terminal.note(
            msg("if a phone cannot open its link, try this machine's other addresses: {others}", others=others)
        )
    if terminal.is_terminal(sys.stdout):
        Thread(target=webbrowser.open, args=[scorer], daemon=True).start()  # which waits for some browsers to end
