import { useEffect, useState } from "preact/hooks";
import { api } from "../app/api";
import { notify } from "../app/notices";
import { look } from "../app/settings";
import { t as common } from "../app/text";
import { COSMETICS, type CosmeticKind, CosmeticPreview, cosmeticName } from "../boards/cosmetics";
import { cue } from "../boards/sound";
import { formatNumber } from "../i18n";
import { Button, Dialog, Icon, Page } from "../ui";
import { Confirm } from "../ui/Confirm";
import { change, FREE_LOOK, me, refreshQuietly } from "./account";
import { explain } from "./attempt";
import { CheckIn, Coin } from "./CheckIn";
import { Pending, useLoaded } from "./loaded";
import { t } from "./text";
import "./widgets.css";
import "./screens.css";

interface Item {
  id: string;
  kind: CosmeticKind;
  style: string;
  price: number;
}

const KINDS = Object.keys(COSMETICS) as CosmeticKind[];

export default function Shop() {
  const shop = useLoaded(() => api<{ items: Item[] }>("shop"));
  const [wanted, setWanted] = useState<Item | null>(null);
  useEffect(refreshQuietly, []);
  const items = shop.data?.items;
  return (
    <Page title={common("shop")} wide>
      <p class="balance shop-balance">
        <Coin />
        {t("balance", { count: me.value?.coins ?? 0 })}
      </p>
      <CheckIn />
      {!items && <Pending loaded={shop} />}
      {items &&
        KINDS.map((kind) => (
          <section key={kind} class="stack">
            <div>
              <h2>{t(`shop.${kind}`)}</h2>
              <p class="soft small">{t(kind === "board" ? "shop.yours_alone" : "shop.seen")}</p>
            </div>
            <ul class="shelf plain-list">
              <Ware item={{ id: "", kind, style: FREE_LOOK[kind], price: 0 }} want={setWanted} />
              {items
                .filter((item) => item.kind === kind)
                .map((item) => (
                  <Ware key={item.id} item={item} want={setWanted} />
                ))}
            </ul>
          </section>
        ))}
      <p class="soft small centre">{t("shop.promise")}</p>
      {wanted && <Purchase item={wanted} onClose={() => setWanted(null)} />}
    </Page>
  );
}

function Ware({ item, want }: { item: Item; want: (item: Item) => void }) {
  const { kind, style, price } = item;
  const name = cosmeticName(kind, style);
  const owned = price === 0 || me.value?.owned.includes(item.id);
  const inUse = look.value[kind] === style;
  const affordable = price <= (me.value?.coins ?? 0);

  function choose(): void {
    if (!owned) want(item);
    else if (!inUse)
      change("PATCH", "", { look: { [kind]: style } }).catch((error) => notify(explain(error)));
  }

  return (
    <li class={inUse ? "card ware in-use" : "card ware"}>
      <div class="ware-art baize">
        <CosmeticPreview kind={kind} id={style} />
      </div>
      <h3>{name}</h3>
      {owned ? (
        <Button
          kind={inUse ? "quiet" : undefined}
          label={t(inUse ? "shop.in_use.label" : "shop.use.label", { name })}
          onClick={choose}
        >
          {inUse && <Icon name="check" />}
          {t(inUse ? "shop.in_use" : "shop.use")}
        </Button>
      ) : (
        <Button
          kind={affordable ? "primary" : undefined}
          label={t("shop.buy.label", { name, count: price })}
          onClick={choose}
        >
          <Coin />
          {formatNumber(price)}
        </Button>
      )}
    </li>
  );
}

function Purchase({ item, onClose }: { item: Item; onClose: () => void }) {
  // Fixed on opening, or paying would turn this into the dialog for too few coins as it closes.
  const [coins] = useState(me.value?.coins ?? 0);
  const name = cosmeticName(item.kind, item.style);
  const art = (
    <div class="ware-art baize">
      <CosmeticPreview kind={item.kind} id={item.style} />
    </div>
  );

  async function buy(): Promise<void> {
    await change("POST", "/purchases", { item: item.id });
    cue("coin");
    notify(t("shop.bought", { name }));
  }

  if (coins < item.price) {
    return (
      <Dialog title={name} onClose={onClose}>
        {art}
        <p>{t("shop.short", { count: item.price - coins })}</p>
      </Dialog>
    );
  }
  return (
    <Confirm
      explain={explain}
      title={name}
      action={t("shop.buy", { count: item.price })}
      run={buy}
      onClose={onClose}
    >
      {art}
      <p>{t("shop.left", { count: coins - item.price })}</p>
    </Confirm>
  );
}
