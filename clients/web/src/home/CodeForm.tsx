import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { Button, Failure } from "../ui";
import { CODE_LENGTH, pathForCode, TOURNAMENT_CODE_LENGTH } from "./code";
import { t } from "./text";

export function CodeForm() {
  const [typed, setTyped] = useState("");
  const [failure, setFailure] = useState("");

  function join(event: Event): void {
    event.preventDefault();
    const path = pathForCode(typed);
    if (path) navigate(path);
    else setFailure(t("code_length", { count: CODE_LENGTH, longer: TOURNAMENT_CODE_LENGTH }));
  }

  return (
    <form class="code-form" onSubmit={join}>
      <input
        class="input"
        dir="ltr"
        aria-label={t("code")}
        aria-invalid={failure !== ""}
        placeholder={t("code")}
        autocapitalize="characters"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="go"
        value={typed}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setFailure("");
        }}
      />
      <Button submit icon="key">
        {t("join")}
      </Button>
      <Failure text={failure} />
    </form>
  );
}
