// One line of news at the foot of the page.
import { byId, make, prose } from "./dom.ts";

const SHOWN_MS = 7000;
let timer: number | undefined;

export function notify(text: string, action?: { label: string; run: () => void }): void {
  const notice = byId("notice");
  const dismiss = (): void => notice.replaceChildren();
  const buttons = [make("button", { ariaLabel: "Dismiss", className: "quiet", onclick: dismiss }, "✕")];
  if (action) {
    const run = (): void => {
      dismiss();
      action.run();
    };
    buttons.unshift(make("button", { onclick: run }, action.label));
  }
  notice.replaceChildren(make("span", {}, ...prose(text.charAt(0).toUpperCase() + text.slice(1))), ...buttons);
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, action ? 4 * SHOWN_MS : SHOWN_MS);
}
