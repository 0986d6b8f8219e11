import asyncio
import codecs
import stat

import asyncssh
import pytest
from hypothesis import given, settings, strategies as st

from engine.phrases import Refused
from server.ssh import keys
from server.ssh.keys import (
    ModeratorKeys,
    ensure_operator_key,
    fingerprint_of,
    load_host_key,
    read_keys,
)
from store.folder import HOST_KEY, MODERATOR_KEYS

ANNA = asyncssh.generate_private_key("ssh-ed25519", "anna@casa")
NICCOLO = asyncssh.generate_private_key("ecdsa-sha2-nistp256", "Niccolò al mare")
ANNA_LINE, NICCOLO_LINE = (key.export_public_key().decode().strip() for key in (ANNA, NICCOLO))
CLEAN = f"{ANNA_LINE}\n{NICCOLO_LINE}\n"
BOTH = {fingerprint_of(ANNA): "anna@casa", fingerprint_of(NICCOLO): "Niccolò al mare"}


def test_the_host_key_is_made_once_and_kept_private(tmp_path):
    first = load_host_key(tmp_path / "data")
    assert first.get_algorithm() == "ssh-ed25519"
    assert fingerprint_of(load_host_key(tmp_path / "data")) == fingerprint_of(first)
    (only,) = (tmp_path / "data").iterdir()
    assert stat.S_IMODE(only.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "damaged",
    [b"", b"\xff\0", ANNA.export_private_key()[:200], ANNA.export_public_key()],
    ids=["empty", "noise", "cut", "public"],
)
def test_a_damaged_host_key_is_refused_and_left_alone(tmp_path, damaged):
    path = tmp_path / HOST_KEY
    path.write_bytes(damaged)
    with pytest.raises(Refused, match=f"{HOST_KEY} is damaged"):
        load_host_key(tmp_path)
    assert path.read_bytes() == damaged


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="--data-dir"):
        load_host_key(tmp_path / "file" / "data")


def test_the_first_start_makes_an_operator_key_and_lists_it(tmp_path):
    private = ensure_operator_key(tmp_path)
    fingerprint = fingerprint_of(asyncssh.read_private_key(private))
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert ensure_operator_key(tmp_path) == private
    assert ModeratorKeys(tmp_path / MODERATOR_KEYS).name_of(fingerprint) == "operator"


def test_an_operator_key_that_was_struck_off_stays_off(tmp_path):
    ensure_operator_key(tmp_path)
    (tmp_path / MODERATOR_KEYS).write_text(ANNA_LINE)
    assert ensure_operator_key(tmp_path) is None
    assert (tmp_path / MODERATOR_KEYS).read_text() == ANNA_LINE


SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "joined": b"".join(line.encode("utf-8-sig") for line in CLEAN.splitlines(keepends=True)),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "powershell": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "no last newline": CLEAN.strip().encode(),
    "blanks and comments": f"\n# Ours\n  {ANNA_LINE}  \n \t\n  # x\n{NICCOLO_LINE}\n\n".encode(),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "options": f'restrict,pty {ANNA_LINE}\nenvironment="A=b \\" c",no-pty {NICCOLO_LINE}'.encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_the_file_reads_the_same_however_it_was_saved(how):
    assert read_keys(SAVED[how]) == (BOTH, [])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("hello", "is not a public key"),
        (ANNA_LINE[:40], "damaged key"),
        (ANNA.export_private_key().decode(), "private key"),
        (ANNA.export_public_key("rfc4716").decode(), "ssh-keygen -i"),
        (f"cert-authority {ANNA_LINE}", "does not count"),
        (f'environment="x {ANNA_LINE}', "is not a public key"),
    ],
    ids=["words", "cut", "private", "rfc4716", "authority", "open quote"],
)
def test_a_bad_line_is_named_and_the_rest_count(bad, cause):
    names, (problem,) = read_keys(f"# Ours\n{bad}\n{NICCOLO_LINE}\n".encode())
    assert list(names) == [fingerprint_of(NICCOLO)]
    assert problem.startswith("line 2 ")
    assert cause in problem


def test_a_key_inside_an_option_or_a_comment_is_nobody():
    text = f'environment="A={ANNA_LINE}" {NICCOLO_LINE}\n#{ANNA_LINE}\n{NICCOLO_LINE} {ANNA_LINE}'
    assert list(read_keys(text.encode())[0]) == [fingerprint_of(NICCOLO)]


def test_a_key_with_a_restriction_that_cannot_be_enforced_does_not_count():
    names, (problem,) = read_keys(f'from="192.0.2.1" {ANNA_LINE}'.encode())
    assert names == {}
    assert "cannot enforce the option from" in problem


def test_a_name_has_no_control_characters_and_is_never_empty():
    bare = " ".join(ANNA_LINE.split()[:2])
    assert list(read_keys(f"{bare} a\x1b[31m".encode())[0].values()) == ["a?[31m"]
    assert fingerprint_of(ANNA).startswith(read_keys(bare.encode())[0][fingerprint_of(ANNA)])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, len(ANNA_LINE)), st.integers(0, 20), st.binary(max_size=20))
def test_no_damage_to_one_line_affects_another(at, lost, noise):
    line = ANNA_LINE.encode()
    content = f"{NICCOLO_LINE}\n".encode() + line[:at] + noise + line[at + lost :]
    assert fingerprint_of(NICCOLO) in read_keys(content)[0]


async def test_an_edit_counts_at_once_and_a_fault_is_logged_once(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(keys, "_WATCH_SECONDS", 0)
    path, anna = tmp_path / "keys", fingerprint_of(ANNA)
    path.write_text(f"{ANNA_LINE}\nnonsense\n")
    moderators = ModeratorKeys(path)
    removal = asyncio.create_task(moderators.removal_of(anna))
    await asyncio.sleep(0)
    assert (moderators.name_of(anna), removal.done()) == ("anna@casa", False)
    assert caplog.text.count("line 2 is not a public key") == 1

    path.write_text(NICCOLO_LINE)
    assert moderators.name_of(anna) is None
    await removal
    path.unlink()
    assert len(moderators) == 0
    assert "nobody can moderate" in moderators.problems[0]
