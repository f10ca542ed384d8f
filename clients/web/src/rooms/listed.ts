import { t } from "./text";

export interface ListedRoom {
  code: string;
  name: string;
  game: string;
  used_at: number;
}

export const roomTitle = ({ name, code }: ListedRoom) => name || t("unnamed", { code });
