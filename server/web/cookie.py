"""The cookie that a browser is known by. Only its hash goes any further than this file."""

import hashlib
import re
import secrets

_NAME = "tavolata"
_LIFETIME = 400 * 24 * 3600
"""The longest that browsers allow. Every visit begins it again."""
_OURS = re.compile(rf"(?:^|;)\s*{_NAME}=([\w-]{{43}})\s*(?:;|$)", re.ASCII)


def token_in(header: str) -> str | None:
    """Other programs on the same host set cookies too, and not all of them well-formed."""
    found = _OURS.search(header)
    return found[1] if found else None


def new_token() -> str:
    return secrets.token_urlsafe(32)


def set_cookie(token: str, *, secure: bool) -> str:
    flags = "HttpOnly; SameSite=Lax; Secure" if secure else "HttpOnly; SameSite=Lax"
    return f"{_NAME}={token}; Max-Age={_LIFETIME}; Path=/; {flags}"


def browser_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
