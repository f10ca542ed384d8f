import { catalogue } from "../../i18n";
import en from "./en.json";

export const t = catalogue(en, import.meta.glob("./{hi,es,ar}.json"));
