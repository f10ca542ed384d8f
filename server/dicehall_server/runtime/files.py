"""The limit on open files. Each socket is a file, and many systems start a process with room for 1,024."""

import contextlib
import sys

PLENTY = 1 << 20


def file_limit() -> int:
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit


def raise_file_limit() -> None:
    """macOS calls its hard limit infinite, yet refuses anything above a ceiling of its own."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = PLENTY if hard == resource.RLIM_INFINITY else hard
        while wanted > file_limit():
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            wanted = wanted * 7 // 8
