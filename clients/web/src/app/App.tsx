import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { address } from "./router";
import { findRoute } from "./routing";

export function App() {
  const [screen, setScreen] = useState<ComponentChildren>(null);
  useEffect(() => {
    const found = findRoute(address.value);
    found?.route.load().then(({ default: Screen }) => setScreen(<Screen {...found.props} />));
  }, [address.value]);
  return <main>{screen}</main>;
}
