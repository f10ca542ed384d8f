"""WebSocket frames, as far as the native socket path handles them without the `websockets` parser."""

from functools import lru_cache

FINAL_TEXT = 0x81
MASKED = 0x80
PING = b"\x89\x00"


@lru_cache(maxsize=1)
def text_frame(message: bytes) -> bytes:
    """A broadcast sends one message to socket after socket, so the last frame made is kept."""
    size = len(message)
    if size < 126:
        return b"\x81%c%b" % (size, message)
    head = b"\x81\x7e" + size.to_bytes(2) if size < 65_536 else b"\x81\x7f" + size.to_bytes(8)
    return head + message


@lru_cache(maxsize=1)
def text_frames(messages: tuple[bytes, ...]) -> bytes:
    return b"".join(map(text_frame, messages))


def measure(data: bytes, start: int) -> tuple[int, int] | None:
    """Where the payload of the frame at `start` begins, and its size; None until the header is whole."""
    if len(data) < start + 2:
        return None
    second = data[start + 1]
    size, begins = second & 0x7F, start + 2
    if size >= 126:
        begins += 2 if size == 126 else 8
        if len(data) < begins:
            return None
        size = int.from_bytes(data[start + 2 : begins])
    return begins + (4 if second & MASKED else 0), size
