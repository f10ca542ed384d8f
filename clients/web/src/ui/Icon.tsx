const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.5v.01",
  back: "m14.5 5-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13.5C7 18 10 18.5 12 20c2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5V20",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4h2M9 13v2M15 13v2",
  bulb: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 20.5h4",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "m5 12.5 4.5 4.5L19 7",
  clock: "M12 3a9 9 0 1 0 .01 0zM12 7v5l3.5 2",
  close: "m6 6 12 12M18 6 6 18",
  coin: "M12 3a9 9 0 1 0 .01 0zM12 8l3 4-3 4-3-4z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  die: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5v.01M15.5 8.5v.01M12 12v.01M8.5 15.5v.01M15.5 15.5v.01",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  edit: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM12 9a3 3 0 1 0 .01 0z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  globe: "M12 3a9 9 0 1 0 .01 0zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  home: "m3 11.5 9-8 9 8M6 10v10h12V10",
  key: "M8 11a4.5 4.5 0 1 0 .01 0zM11.5 12.5 20 4M16.5 7.5l3 3",
  leave: "M10 4H5v16h5M10 12h10m-4-4 4 4-4 4",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6v.01M4.5 12v.01M4.5 18v.01",
  menu: "M4 7h16M4 12h16M4 17h16",
  mute: "M4 9.5h3L12 5v14l-5-4.5H4zM16 9.5l5 5m0-5-5 5",
  next: "m9.5 5 7 7-7 7",
  offline: "M3 9q9-7 18 0M6.5 13q5.5-4.5 11 0M12 18v.01M4 3l16 17",
  pause: "M8 5v14M16 5v14",
  people: "M9 5a3.5 3.5 0 1 0 .01 0zM2.5 20q1-5 6.5-5t6.5 5M16 5.5c3.5 1 3.5 5 0 6M18.5 15.5q2.5 1 3 4.5",
  person: "M12 4a4 4 0 1 0 .01 0zM4.5 20.5q1-5.5 7.5-5.5t7.5 5.5",
  phone: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 17.5h2",
  play: "M7 4.5v15L19 12z",
  plus: "M12 5v14M5 12h14",
  repeat: "M19.5 14A7.8 7.8 0 1 1 18 7l2 2.5M20 4v5.5h-5.5",
  screen: "M3 5h18v12H3zM8 21h8",
  settings: "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5a2.5 2.5 0 1 0 .01 0zM9.5 14.5a2.5 2.5 0 1 0 .01 0z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  shield: "M12 3 4.5 6v6q1 6.5 7.5 9 6.5-2.5 7.5-9V6zM8.5 12l2.5 2.5 4.5-5",
  smile: "M12 3a9 9 0 1 0 .01 0zM8 14q4 4.5 8 0M9 9.5v.01M15 9.5v.01",
  sound: "M4 9.5h3L12 5v14l-5-4.5H4zM15.5 9q2 3 0 6M18.5 6q4.5 6 0 12",
  speech: "M4 5h16v11H11l-4.5 4v-4H4zM8 9h8M8 12h5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5q0 5 4 5.5M17 6h3.5q0 5-4 5.5M12 14v6M8 20h8",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
