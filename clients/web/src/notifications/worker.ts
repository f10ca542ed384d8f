/** The service worker's part: it shows a push, and a tap opens its screen. */

interface Pushed {
  kind: string;
  text: string;
  language: string;
  path: string;
}

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

interface Tab {
  focus(): Promise<unknown>;
  postMessage(message: unknown): void;
}

/** What is used of a worker's global scope, whose types cannot be loaded beside the DOM's. */
export interface Scope {
  registration: Pick<ServiceWorkerRegistration, "scope" | "showNotification">;
  clients: { matchAll(): Promise<Tab[]>; openWindow(url: string): Promise<unknown> };
  addEventListener(
    type: "push",
    listener: (event: Lasting & { data: { json(): Pushed } | null }) => void,
  ): void;
  addEventListener(
    type: "notificationclick",
    listener: (event: Lasting & { notification: Notification }) => void,
  ): void;
}

export function showPushes(worker: Scope): void {
  worker.addEventListener("push", (event) => {
    if (!event.data) return;
    const { kind, text, language, path } = event.data.json();
    const options = {
      body: text,
      tag: kind,
      renotify: true,
      lang: language,
      icon: "icon-192.png",
      data: { path },
    };
    event.waitUntil(worker.registration.showNotification("Dicehall", options));
  });

  async function open(path: string): Promise<unknown> {
    // The tab that was used last comes first.
    const [tab] = await worker.clients.matchAll();
    if (!tab) return worker.clients.openWindow(`${worker.registration.scope}#${path}`);
    tab.postMessage({ open: path });
    return tab.focus();
  }

  worker.addEventListener("notificationclick", (event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data.path));
  });
}
