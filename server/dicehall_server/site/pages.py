"""The operator's privacy and rules pages."""

from pathlib import Path

from markdown_it import MarkdownIt

from dicehall_server.runtime.failures import CannotOpen
from dicehall_server.settings import Settings

MOST_BYTES = 256 << 10


def read_pages(settings: Settings) -> dict[str, str]:
    """Each as HTML, by name. Raises CannotOpen."""
    files = {"privacy": settings.privacy_page, "rules": settings.rules_page}
    return {name: _rendered(_read(f"--{name}-page", file)) for name, file in files.items() if file}


def _read(flag: str, file: str) -> str:
    try:
        with Path(file).expanduser().open("rb") as opened:
            content = opened.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise CannotOpen(f"{flag} {file} is over {MOST_BYTES >> 10} KiB.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise CannotOpen(f"Cannot read {flag} {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CannotOpen(f"{flag} {file} must be Markdown, saved as UTF-8.") from None


def _rendered(markdown: str) -> str:
    """The page's security policy would block a picture from elsewhere, so one becomes a link."""
    renderer = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    tokens = renderer.parse(markdown)
    # The screen has the first-level heading.
    if any(token.tag == "h1" for token in tokens):
        for token in tokens:
            if token.type in ("heading_open", "heading_close"):
                token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    return str(renderer.renderer.render(tokens, renderer.options, {}))
