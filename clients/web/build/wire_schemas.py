"""Prints the API's two documents, for wire-types.ts."""

import json

import dicehall_server.wiring  # noqa: F401  Routes are declared as their modules load.
from dicehall_server.api.description.messages import asyncapi
from dicehall_server.api.description.routes import openapi

print(json.dumps({"asyncapi": asyncapi(), "openapi": openapi()}))
