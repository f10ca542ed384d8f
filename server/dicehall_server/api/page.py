"""The built page's files: compressed once, and cached for good when their names carry a hash."""

import asyncio
import gzip
import mimetypes
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from starlette.convertors import PathConvertor, register_url_convertor
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles

from dicehall_server.api.http import SlicedResponse
from dicehall_server.api.previews import with_full_picture_address

# Not every system's own table has these, or has them right.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


class _OutsideApi(PathConvertor):
    """So that a wrong method or path under /api/ gets the API's own answer."""

    regex = "(?!api/).*"


register_url_convertor("page_file", _OutsideApi())


@dataclass(frozen=True, slots=True)
class _File:
    stamp: tuple[int, int]
    plain: bytes
    packed: bytes
    etag: str


class Page:
    def __init__(self, folder: Path, public_url: str = "") -> None:
        self._public_url = public_url
        self._finder = StaticFiles(directory=folder, check_dir=False)
        self._files: dict[str, _File] = {}

    async def serve(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        found = await asyncio.to_thread(self._load, name)
        if found is None and name == "index.html":
            return PlainTextResponse("The page is not built. Run scripts/build-page.", 503)
        if found is None:
            raise HTTPException(404)
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable"
            if name.startswith("assets/")
            else "no-cache",
            "ETag": found.etag,
            "Vary": "Accept-Encoding",
        }
        if found.etag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        if "gzip" in request.headers.get("accept-encoding", "") and len(found.packed) < len(found.plain):
            return SlicedResponse([found.packed], 200, headers | {"Content-Encoding": "gzip"}, kind)
        return SlicedResponse([found.plain], 200, headers, kind)

    def _load(self, name: str) -> _File | None:
        try:
            path, status = self._finder.lookup_path(name)
            if status is None:
                return None
            stamp = (status.st_mtime_ns, status.st_size)
            if path not in self._files or self._files[path].stamp != stamp:
                plain = Path(path).read_bytes()
                if name == "index.html" and self._public_url:
                    plain = with_full_picture_address(plain, self._public_url)
                etag = f'W/"{sha256(plain).hexdigest()[:20]}"'
                self._files[path] = _File(stamp, plain, gzip.compress(plain), etag)
        except (OSError, ValueError):
            return None
        return self._files[path]
