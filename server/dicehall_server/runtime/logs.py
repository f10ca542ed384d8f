"""Log lines, as text or JSON. Nothing logged may hold a token, a seed, a room code or an email address."""

import json
import logging
from datetime import UTC, datetime
from time import monotonic
from typing import Any

from dicehall_server.settings import Settings

REPEAT_SECONDS = 600


class Occasional:
    """For warnings that any request can cause, and that must not fill the log."""

    def __init__(self, log: logging.Logger) -> None:
        self._log = log
        self._quiet_until: dict[str, float] = {}

    def warning(self, message: str, *values: object) -> None:
        if monotonic() >= self._quiet_until.get(message, 0):
            self._quiet_until[message] = monotonic() + REPEAT_SECONDS
            self._log.warning(message, *values)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


def ignore_clients_faults() -> None:
    """A client that sends bad text is closed, and must not be able to fill the log with tracebacks."""
    logging.getLogger("uvicorn.error").addFilter(_not_a_clients_fault)


def _not_a_clients_fault(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("Invalid UTF-8")


def log_config(settings: Settings) -> dict[str, Any]:
    """For `logging.config.dictConfig`, which uvicorn calls in each worker."""
    formats = {"text": {"format": "%(asctime)s %(levelname)s %(message)s"}, "json": {"()": JsonLines}}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": formats[settings.log_format]},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if settings.log_level == "error" else "WARNING"},
        "loggers": {"dicehall_server": {"level": settings.log_level.upper()}},
    }
