import { Board, boardRatio, offerOf, type Stage, seatClass, seatNames } from "../boards";
import { VIEWS } from "../boards/views";
import type { Setup, State } from "../protocol";
import "./named-board.css";

interface NamedBoardProps {
  table: Setup & Pick<State, "seats" | "positions"> & Partial<Pick<State, "turn">>;
  /** Animates the board. Without one it shows the table's positions. */
  stage?: Stage;
}

/** A board for onlookers, with names on its yards and the open choice marked. It fills whatever box it is given. */
export function NamedBoard({ table, stage }: NamedBoardProps) {
  const view = VIEWS[table.game];
  const box = view.box(table);
  const names = seatNames(table);
  const { seats, positions, turn } = table;
  return (
    <div class="named-board" style={{ "--ratio": boardRatio(table) }}>
      <Board
        setup={table}
        {...{ stage, seats, positions, turn }}
        preview={stage?.busy.value ? undefined : offerOf(turn)}
      >
        {seats.map((player, seat) => {
          const edge = player && view.yardEdge?.(table, seat);
          return (
            edge && (
              <bdi
                key={seat}
                class={`yard-name ${seatClass(table, seat)} ${seat === turn?.seat ? "active" : ""}`}
                style={{
                  left: `${(100 * (edge.x - box.x)) / box.width}%`,
                  top: `${(100 * (edge.y - box.y)) / box.height}%`,
                }}
              >
                {names[seat]}
              </bdi>
            )
          );
        })}
      </Board>
    </div>
  );
}
