"""WebSocket frames, as far as the native socket path handles them without the `websockets` parser."""

FINAL_TEXT = 0x81
MASKED = 0x80
PING = b"\x89\x00"


class TextFrames:
    """A broadcast sends one message to socket after socket, so the last frame made is kept."""

    __slots__ = ("_batch", "_batch_frames", "_frame", "_message")

    def __init__(self) -> None:
        self._message = self._frame = self._batch_frames = b""
        self._batch: tuple[bytes, ...] = ()

    def frame(self, message: bytes) -> bytes:
        if message is not self._message:
            size = len(message)
            if size < 126:
                head = b"\x81%c" % size
            else:
                head = b"\x81\x7e" + size.to_bytes(2) if size < 65_536 else b"\x81\x7f" + size.to_bytes(8)
            self._message, self._frame = message, head + message
        return self._frame

    def frames(self, messages: tuple[bytes, ...]) -> bytes:
        if messages is not self._batch:
            self._batch, self._batch_frames = messages, b"".join(map(self.frame, messages))
        return self._batch_frames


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
