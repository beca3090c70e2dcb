"""What `--host` prints: a token that lasts, every adapter's address, and QR codes of them."""

import re
import stat

import httpx
import ifaddr
import numpy as np
import pytest
import zxingcpp

from upcard.errors import StorageError
from upcard.web import BlackjackGUI
from upcard.web.address import Address
from upcard.web.qr import show_codes
from upcard.web.server import Server


@pytest.fixture
def start(monkeypatch, capsys):
    """Starts the table on loopback and stops it. Gives the token, and what was said."""

    def start(refuses=(), **options):
        def ask(server):
            said.append(capsys.readouterr())
            url = said[0].out.split()[-1]
            server.start()
            try:
                assert httpx.get(url, trust_env=False, timeout=60).status_code == 200
                for token in refuses:
                    old = httpx.get(url, params={"token": token}, trust_env=False, timeout=60)
                    assert old.status_code == 403
            finally:
                server.stop()

        said = []
        monkeypatch.setattr(Server, "run", ask)
        BlackjackGUI(seed=1).display(host="127.0.0.1", port=0, open_browser=False, **options)
        return said[0].out.split("token=")[1].strip(), said[0].err

    return start


def test_the_token_is_kept_for_its_owner_until_it_is_renewed(start, home):
    token, _ = start()
    file = home / "token"
    assert (list(home.iterdir()), stat.S_IMODE(file.stat().st_mode)) == ([file], 0o600)
    file.chmod(0o644)
    assert start()[0] == token and stat.S_IMODE(file.stat().st_mode) == 0o600
    renewed, said = start(new_token=True, refuses=[token])
    assert renewed != token and "The token is new" in said
    assert start()[0] == renewed


@pytest.mark.parametrize("damaged", [b"", b"abc\n", b"\xff" * 32])
def test_a_damaged_token_is_replaced(start, home, damaged):
    home.mkdir()
    (home / "token").write_bytes(damaged)
    token, _ = start(refuses=["", "abc"])
    assert len(token) == 32 and (home / "token").read_text() == token + "\n"


def test_a_token_that_cannot_be_kept(start, home):
    (home / "token").mkdir(parents=True)
    token, said = start(refuses=[""])
    assert len(token) == 32 and "This one lasts until you stop" in said
    with pytest.raises(StorageError, match="Cannot keep a new token"):
        start(new_token=True)


@pytest.fixture
def adapters(monkeypatch):
    """Addresses from the ranges that are kept for documentation. Nothing connects to them."""
    own = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["198.51.100.1"],
        "Wi-Fi [5 GHz]": ["192.0.2.7", ("fe80::7", 0, 3), ("2001:db8::7", 0, 0)],
    }
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
        for name, ips in own.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_every_adapter_has_its_address(adapters):
    assert Address("198.51.100.1", 80, "t", everywhere=True).urls == {
        "http://198.51.100.1:80/?token=t": "docker0: 198.51.100.1",
        "http://192.0.2.7:80/?token=t": "Wi-Fi [5 GHz]: 192.0.2.7",
    }
    assert list(Address("2001:db8::7", 80, "t", everywhere=True).urls) == [
        "http://[2001:db8::7]:80/?token=t"
    ]
    assert list(Address("192.0.2.7", 80, "t").urls) == ["http://192.0.2.7:80/?token=t"]


def photograph(screen):
    """A terminal's text as a picture, in which a character is one square wide and two high."""
    lines = re.sub(r"\x1b\[[\d;]*m", "", screen).splitlines()
    halves = [[char in lit for char in line.ljust(80)] for line in lines for lit in ("█▀", "█▄")]
    return np.kron(np.pad(halves, 4), np.full((4, 4), 255)).astype(np.uint8)


def test_the_codes_on_a_terminal_decode_to_the_addresses(adapters, monkeypatch, capsys):
    address = Address("198.51.100.1", 21021, "Ab-_" * 8, everywhere=True)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    show_codes(address.urls)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    show_codes(address.urls)
    out, screen = capsys.readouterr()
    assert {code.text for code in zxingcpp.read_barcodes(photograph(screen))} == set(address.urls)
    assert not out and "Wi-Fi [5 GHz]: 192.0.2.7" in screen and screen.count("\n") < 24
