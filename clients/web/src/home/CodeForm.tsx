import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { Button, Failure } from "../ui";
import { CODE_LENGTH, roomCode } from "./code";
import { t } from "./text";

export function CodeForm() {
  const [typed, setTyped] = useState("");
  const [failure, setFailure] = useState("");

  function join(event: Event): void {
    event.preventDefault();
    const code = roomCode(typed);
    if (code) navigate(`/join/${code}`);
    else setFailure(t("code_length", { count: CODE_LENGTH }));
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
