/**
 * Writes src/wire.generated.ts from the server's AsyncAPI and OpenAPI documents. It holds only types, so the
 * type checker needs it and a build does not.
 */

import { existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { runPython } from "./games.ts";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** The page comes with its server, so it meets no values but today's. */
function closed(_key: string, value: JSONSchema | null): unknown {
  if (value?.["x-extensible-enum"]) return { ...value, enum: value["x-extensible-enum"] };
  if (value?.$ref) return { ...value, $ref: value.$ref.replace("components/schemas", "definitions") };
  return value;
}

const python = path("../../../.venv/bin/python");
if (existsSync(python)) process.env.DICEHALL_PYTHON ??= python;
const { asyncapi, openapi } = JSON.parse(runPython(path("wire_schemas.py")), closed);

function messagesOf(operation: string): JSONSchema {
  const listed: { $ref: string }[] = asyncapi.operations[operation].messages;
  return { anyOf: listed.map(({ $ref }) => ({ $ref: `#/definitions/${$ref.split("/").at(-1)}` })) };
}

const definitions: Record<string, JSONSchema> = {
  ...asyncapi.components.schemas,
  ...openapi.components.schemas,
  ClientMessage: messagesOf("receive"),
  ServerMessage: messagesOf("send"),
};
const everything = { anyOf: Object.keys(definitions).map((name) => ({ $ref: `#/definitions/${name}` })) };
const types = await compile({ ...everything, definitions }, "Described", {
  additionalProperties: false,
  bannerComment: "// Written by `deno task types`. Change the server's types, not this file.",
  format: false,
  maxItems: 2,
});
writeFileSync(path("../src/wire.generated.ts"), types);
