"""The `whitemarket` command. It imports late, so that `--help` answers at once."""

import argparse
import importlib.metadata
import importlib.util
import io
import sys
from pathlib import Path

_SANDBOX_MODULES = ("simcord", "linkify_it", "markdown_it", "regex", "PIL")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="whitemarket",
        description="The Market and Opportunities, on Discord. With no command, runs the bot.",
        epilog="DISCORD_TOKEN and WHITEMARKET_DATABASE come from the environment, or from .env here.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    sandbox = commands.add_parser("sandbox", help="play the real bot in a browser, with no token")
    sandbox.add_argument("--no-browser", action="store_true", help="only print the address")
    sandbox.add_argument("--empty", action="store_true", help="start with no game set up")
    sandbox.add_argument("--quiet", action="store_true", help="the other players do nothing")
    commands.add_parser("demo", help="play one sale and one Opportunity, and print the channel")
    commands.add_parser("audit", help="check the books; exits 1 if they are wrong")
    backup = commands.add_parser("backup", help="make a checked copy, also while the bot runs")
    backup.add_argument("path", metavar="PATH", help="a new file, or a folder")
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("path", metavar="PATH", type=Path, help="the backup")
    purge = commands.add_parser("purge", help="remove all that is stored of one server")
    purge.add_argument("server_id", metavar="SERVER_ID", type=int, help="the server's Discord id")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    if arguments.version:
        print("whitemarket", importlib.metadata.version("whitemarket"))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may have no arrows or accents

    from storage.files import HostError

    try:
        if arguments.command is None:
            import bot

            bot.run()
        elif arguments.command in ("sandbox", "demo"):
            _simulate(arguments)
        else:
            _host_tool(arguments)
    except HostError as error:
        sys.exit(str(error))


def _simulate(arguments: argparse.Namespace) -> None:
    if not all(map(importlib.util.find_spec, _SANDBOX_MODULES)):
        sys.exit(
            f"`whitemarket {arguments.command}` needs the sandbox extra: install again from the same "
            'place with it, as in pip install ".[sandbox]" or "whitemarket[sandbox] @ git+URL".'
        )
    from sandbox import demo, page

    if arguments.command == "demo":
        demo.run()
    else:
        page.run(
            open_browser=not arguments.no_browser, empty=arguments.empty, quiet=arguments.quiet
        )


def _host_tool(arguments: argparse.Namespace) -> None:
    from actions import host
    from config import Config

    database = Config.load().database
    match arguments.command:
        case "audit":
            faults = host.audit(database)
            print("\n".join(faults) or f"The books in {database} are in order.")
            sys.exit(1 if faults else 0)
        case "backup":
            is_folder = arguments.path.endswith(("/", "\\"))
            copy = host.backup(database, Path(arguments.path), is_folder=is_folder)
            print(f"Backed up {database} to {copy}, and checked the copy.")
        case "restore":
            kept = host.restore(database, arguments.path)
            old = f" The database that was there is kept as {kept}." if kept else ""
            print(f"Restored {database} from {arguments.path}.{old}")
        case "purge":
            rows = host.purge(database, arguments.server_id)
            print(f"Removed server {arguments.server_id}: {rows:,} rows. Backups still hold it.")


if __name__ == "__main__":
    main()
