import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { Button, Failure } from "../ui";
import { t } from "./text";

const CODE_LENGTH = 6;

/** Takes a room code however it is typed, or a whole pasted invite link. */
export function CodeForm() {
  const [typed, setTyped] = useState("");
  const [failure, setFailure] = useState("");

  function join(event: Event): void {
    event.preventDefault();
    const code = typed.replace(/.*\/join\//, "").replace(/[^a-z0-9]/gi, "");
    if (code.length === CODE_LENGTH) navigate(`/join/${code.toUpperCase()}`);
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
