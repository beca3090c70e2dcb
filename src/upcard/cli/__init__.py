"""The `upcard` command: how it starts, and how it ends."""

import errno
import os
import stat
import sys

from upcard.cli.loading import loading, tune_process
from upcard.cli.output import complain, survive_any_encoding
from upcard.errors import UpcardError


def main() -> None:
    if sys.stdout is None:
        complain("There is nowhere to write: standard output is closed.")
        sys.exit(2)
    survive_any_encoding()
    tune_process()
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except UpcardError as error:
        complain(str(error))
        status = 2
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        if _is_closed_pipe(error):
            # The reader has all that it wants. Keep Python from trying to write again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 0
        else:
            complain(f"{error.strerror or error}.")
            status = 2
    except SystemExit as leaving:
        # Rich, which prints --help, answers a closed pipe by exiting with status 1.
        if not isinstance(leaving.__context__, BrokenPipeError):
            raise
        status = 0
    sys.exit(status)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument: github.com/python/cpython/issues/79935."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _run(args: list[str]) -> int:
    with loading():
        from upcard.cli import commands

        args = commands.with_command(args)
        app = commands.load(args[0])
    return commands.run(app, args)
