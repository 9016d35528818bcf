// Saves the config, the picture, the output or the report as a file; or gives a link to all of the work.
import type { Answers } from "./answers.ts";
import { byId, make } from "./dom.ts";
import { Engine } from "./engine.ts";
import { toLink } from "./link.ts";
import { notify } from "./notice.ts";
import type { Race } from "./race.ts";
import type { Store } from "./work.ts";

/** Some programs cut a link that is longer than this. */
const LONG_LINK = 8000;

function download(extension: string, content: BlobPart): void {
  const title = byId("title").textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: `${title?.slice(0, 8).join("-") ?? "wazir"}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function offerSaving(store: Store, answers: Answers, race: Race): void {
  const painter = new Engine();
  byId("save").onclick = () => byId("save-dialog", HTMLDialogElement).showModal();
  byId("save-config").onclick = () => download("toml", store.work.config);
  byId("save-output").onclick = () => download("txt", answers.output);
  byId("save-report").onclick = () => download("html", race.report ?? "");
  byId("save-picture").onclick = async () => {
    const { config, input, files } = store.work;
    const place = Math.max(0, byId("shown").hidden ? 0 : byId("shown", HTMLSelectElement).selectedIndex);
    painter.stop();
    const slow = setTimeout(() => notify("The picture is being drawn.", { label: "Stop", run: () => painter.stop() }), 500);
    const { value, fault } = await painter.call("picture", { config, input, place }, files);
    clearTimeout(slow);
    if (value) download("svg", value);
    else if (fault) notify(fault.message);
  };

  const link = byId("link", HTMLInputElement);
  byId("share").onclick = async () => {
    link.value = await toLink(store.work);
    byId("long-link").hidden = link.value.length <= LONG_LINK;
    byId("local-link").hidden = location.protocol !== "file:";
    byId("share-dialog", HTMLDialogElement).showModal();
    link.select();
  };
  byId("copy").onclick = async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      byId("share-dialog", HTMLDialogElement).close();
      notify("The link is copied.");
    } catch {
      // A page that is not served securely has no clipboard. The user can copy what is selected.
      link.select();
    }
  };
}
