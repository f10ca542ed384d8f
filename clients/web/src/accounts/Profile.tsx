import { useState } from "preact/hooks";
import { token } from "../app/api";
import { GAME_NAMES } from "../app/games";
import type { ScreenProps } from "../app/router";
import { t as common } from "../app/text";
import { Die } from "../boards/Die";
import { Token } from "../boards/Token";
import { playerName } from "../i18n/names";
import { SkillCard } from "../skill/SkillCard";
import { Button, Icon, IconButton, Page } from "../ui";
import { type Me, me, refresh } from "./account";
import { Coin } from "./CheckIn";
import { Pending, useLoaded } from "./loaded";
import { OwnData } from "./OwnData";
import { Rename } from "./Rename";
import { Results, readResults } from "./Results";
import { Safekeeping } from "./Safekeeping";
import { Tally } from "./Tally";
import { t } from "./text";
import "./widgets.css";
import "./screens.css";

const RECENT = 3;

export default function Profile({ query }: ScreenProps) {
  const loaded = useLoaded(refresh, token.value);
  const account = me.value;
  return (
    <Page title={common("profile")} wide>
      {account ? (
        <div key={account.id} class="profile">
          <div class="stack">
            <Nameplate account={account} />
            <SkillCard />
            <Record account={account} />
          </div>
          <div class="stack">
            <Safekeeping account={account} query={query} />
            <OwnData account={account} />
          </div>
        </div>
      ) : (
        <>
          <Pending loaded={loaded} />
          {loaded.failure && <SkillCard />}
        </>
      )}
    </Page>
  );
}

function Nameplate({ account }: { account: Me }) {
  const [renaming, setRenaming] = useState(false);
  return (
    <section class="card nameplate">
      <div class="nameplate-art baize" aria-hidden="true">
        <Token colour={0} look={account.look.token} />
        <Die face={5} look={account.look.die} />
      </div>
      <div class="nameplate-words">
        <h2>
          <bdi>{playerName(account.name)}</bdi>
        </h2>
        <IconButton icon="edit" label={t("rename")} onClick={() => setRenaming(true)} />
      </div>
      <div class="row spread">
        <p class="balance">
          <Coin />
          {t("balance", { count: account.coins })}
        </p>
        <div class="row">
          <Button href="#/friends">{t("friends")}</Button>
          <Button href="#/shop">{common("shop")}</Button>
        </div>
      </div>
      {renaming && <Rename onClose={() => setRenaming(false)} />}
    </section>
  );
}

function Record({ account }: { account: Me }) {
  const loaded = useLoaded(() => readResults());
  const results = loaded.data?.matches;
  return (
    <section class="card stack">
      <h2>{t("record")}</h2>
      <div class="even">
        {GAME_NAMES.map((game) => (
          <div key={game} class="game-record">
            <h3>{common(`game.${game}`)}</h3>
            <dl class="tallies">
              <Tally label={t("played")} value={account.games[game]?.played ?? 0} />
              <Tally label={t("won")} value={account.games[game]?.won ?? 0} />
            </dl>
          </div>
        ))}
      </div>
      {results?.length === 0 && <p class="soft">{t("history.none.text")}</p>}
      {loaded.failure && <Pending loaded={loaded} />}
      {results?.[0] && <Results results={results.slice(0, RECENT)} />}
      {results?.length !== 0 && (
        <Button href="#/history">
          {t("history")}
          <Icon name="next" />
        </Button>
      )}
    </section>
  );
}
