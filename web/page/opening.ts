// Opens files that are picked or dropped: a config, a map with whatever it names, or a problem's input.
import { byId } from "./dom.ts";
import type { Drafts } from "./drafts.ts";
import type { Edits } from "./edits.ts";
import { notify } from "./notice.ts";
import { BLANK, type Store, withNewlines } from "./work.ts";

const MOST_BYTES = 64 << 20;

/** A reader heeds the mark that begins UTF-16, which `File.text` does not. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.onload = () => {
      const text = typeof reader.result === "string" ? reader.result : "";
      if (/[\0\ufffd]/u.test(text)) reject(new Error(`${file.name} is not text in UTF-8. Save it as that, and open it again`));
      else resolve(withNewlines(text));
    };
    reader.readAsText(file);
  });
}

async function contentsOf(files: File[]): Promise<[string, Uint8Array][]> {
  return Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
}

export function offerOpening(store: Store, drafts: Drafts, edits: Edits): void {
  async function open(files: File[]): Promise<void> {
    const large = files.find((file) => file.size > MOST_BYTES);
    if (large) throw new Error(`${large.name} is larger than the ${MOST_BYTES >> 20} MiB that this page opens. Use the command`);
    const isNamed = (file: File): boolean => [`"`, `'`].some((quote) => store.work.config.includes(file.name + quote));
    const isProblem = document.body.classList.contains("problem");
    const config = files.find((file) => /\.toml$/i.test(file.name) && !isNamed(file));
    const others = files.filter((file) => file !== config);
    const input = others.find((file) => /\.in$/i.test(file.name) || (isProblem && !config && !isNamed(file)));
    const maps = others.filter((file) => file !== input);
    if (config) {
      const texts = { config: await textOf(config), input: input ? await textOf(input) : "" };
      return drafts.replace({ ...BLANK, ...texts, files: new Map(await contentsOf(maps)) });
    }
    if (input && !isProblem) throw new Error(`${input.name} is a judge's input. Pick its problem first, under Examples`);
    if (input) store.change({ input: await textOf(input) });
    if (maps.length === 0) return;
    store.change({ files: new Map([...store.work.files, ...(await contentsOf(maps))]) });
    // A ROS map is a YAML file and the image that it names.
    const map = maps.find((file) => /\.ya?ml$/i.test(file.name)) ?? maps[0];
    const isAwaited = maps.some(isNamed) || byId("faults").textContent.includes(map?.name ?? "");
    if (map && !isAwaited) edits.apply({ kind: "open", name: map.name });
  }

  const take = (files: FileList | null | undefined): void =>
    void open([...(files ?? [])]).catch((error: Error) => notify(error.message));
  const picker = byId("file", HTMLInputElement);
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    take(picker.files);
    picker.value = "";
  };
  for (const type of ["dragover", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") take(event.dataTransfer.files);
    };
    addEventListener(type, listener, { capture: true });
  }
}
