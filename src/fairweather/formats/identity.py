"""The names by which a task is known again when it comes back in a file."""

import re
from hashlib import blake2b
from uuid import UUID

SHORT_ID = "fw[0-9a-f]{14}"
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SHORT_ID = re.compile(SHORT_ID)


def uid_from(content: str) -> str:
    """A UUID that depends only on the text (version 8, for those made by a rule of one's own)."""
    digits = blake2b(content.encode(), digest_size=16).hexdigest()
    return str(UUID(f"{digits[:12]}8{digits[13:16]}a{digits[17:]}"))


def as_uuid(uid: str) -> str:
    """For Taskwarrior, which takes no other kind of id."""
    return uid.lower() if _UUID.fullmatch(uid.lower()) else uid_from(uid)


def short_id(uid: str) -> str:
    """For lines that people read."""
    if _SHORT_ID.fullmatch(uid):
        return uid
    return "fw" + blake2b(uid.encode(), digest_size=7).hexdigest()
