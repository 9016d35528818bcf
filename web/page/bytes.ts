// Bytes as text, and back.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export const toBase64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

export const piped = (data: BlobPart, through: CompressionStream | DecompressionStream): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new Blob([data]).stream().pipeThrough(through);
