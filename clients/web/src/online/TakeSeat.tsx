import { Slot } from "../app/slots";
import { Button, Failure } from "../ui";
import { useRequest } from "./request";
import { t } from "./text";

/** The session takes the player to the seat once it is theirs. */
export function TakeSeat({ code }: { code: string }) {
  const request = useRequest("snapshot");
  return (
    <>
      <Slot name="identity" />
      <Failure text={request.failure} />
      <Button kind="primary" big busy={request.waiting} onClick={() => request.send({ type: "join", code })}>
        {t("take_seat")}
      </Button>
    </>
  );
}
