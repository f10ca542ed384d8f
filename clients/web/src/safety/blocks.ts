/** The players whom this one has blocked. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api } from "../app/api";
import { setMuted } from "../table/muted";

export interface Block {
  id: string;
  name: string;
  since: number;
}

/** `off` on a server that keeps no database, where a player can only mute. */
export const blocks = signal<Block[] | "off" | null>(null);

async function call(path: string, method?: string): Promise<void> {
  const answer = await api<{ blocks: Block[] }>(`me/blocks${path}`, { method, authorised: true });
  blocks.value = answer.blocks;
}

function readBlocks(): void {
  call("").catch(({ code }) => {
    if (code === "database_off") blocks.value = "off";
  });
}

export function useBlocks(): typeof blocks.value {
  useEffect(readBlocks, []);
  return blocks.value;
}

/** Blocking mutes too, since the two may still be at one table. */
export async function setBlocked(player: string, block: boolean): Promise<void> {
  await call(`/${player}`, block ? "PUT" : "DELETE");
  setMuted(player, block);
}
