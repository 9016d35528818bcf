// Work as a link. It is all after the `#`, which no server is sent.
import { fromBase64, piped, toBase64 } from "./bytes.ts";
import type { Files } from "./engine.ts";
import { type Work, fromJson, toJson } from "./work.ts";

const PREFIX = "#1.";
/** A short link could unpack to gigabytes. */
const MOST_BYTES = 64 << 20;

/** The files that `text` names, and those that they name. Any other is nobody else's business. */
function namedFiles(text: string, files: Files): Files {
  const named = [...files].filter(([name]) => text.includes(name));
  const texts = named.map(([, bytes]) => new TextDecoder().decode(bytes)).concat(text);
  return new Map([...files].filter(([name]) => texts.some((each) => each.includes(name))));
}

export async function toLink(work: Work): Promise<string> {
  const json = toJson({ ...work, files: namedFiles(work.config, work.files) });
  const packed = new Uint8Array(await new Response(piped(json, new CompressionStream("deflate"))).arrayBuffer());
  const code = toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.replace(/#.*/, "") + PREFIX + code;
}

/** It throws if the link is damaged. */
export async function fromHash(hash: string): Promise<Work> {
  if (!hash.startsWith(PREFIX)) throw new Error("this is no link to work");
  const packed = fromBase64(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
  const reader = piped(packed, new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > MOST_BYTES) throw new Error("the link holds too much");
  }
  return fromJson(json);
}
