import { useEffect, useState } from "preact/hooks";
import type { ServerInfo } from "../protocol";
import { api } from "./api";

/** The address that others can reach, which is not this page's when it is open on localhost. Null until known. */
export function useLinkBase(): string | null {
  const [base, setBase] = useState<string | null>(null);
  useEffect(() => {
    const own = location.origin + location.pathname;
    api<ServerInfo>("server").then(
      ({ public_url }) => setBase(public_url?.replace(/\/*$/, "/") ?? own),
      () => setBase(own),
    );
  }, []);
  return base;
}
