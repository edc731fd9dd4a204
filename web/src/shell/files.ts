// Records out of the browser and into it.

/** A request to the referee is at most 8 MB, and quoting a text makes it longer. */
const MOST_MEGABYTES = 6;
export const MOST_BYTES = MOST_MEGABYTES << 20;
export const TOO_LARGE = `it is over ${MOST_MEGABYTES} MB, which only the command line takes`;

/** A file's name from a title, with the ending that suits the record. */
export function fileName(title: string, record: string): string {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${/^\s*[{[]/.test(record) ? "json" : "yaml"}`;
}

export function download(name: string, record: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([record], { type: "application/yaml" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Offers something to another app, or else copies it. Says which was done. */
export async function share(text: string, offer: ShareData): Promise<"shared" | "copied" | "neither"> {
  try {
    if (navigator.canShare?.(offer)) return await navigator.share(offer).then(() => "shared" as const);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "shared";
  }
  try {
    await navigator.clipboard.writeText(text);
    return "copied";
  } catch {
    return "neither";
  }
}

/** Reads no further than the limit, since a small gzipped file can hold a vast text. */
async function bytesOf(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<Blob> {
  const [reader, chunks] = [stream.getReader(), [] as Uint8Array<ArrayBuffer>[]];
  for (let size = 0; ; ) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new Error("it is damaged")));
    if (done) return new Blob(chunks);
    size += value.length;
    if (size > MOST_BYTES) throw new Error(TOO_LARGE);
    chunks.push(value);
  }
}

/** The text of a file, gzipped or not. The browser tells UTF-16 from UTF-8 by its byte-order mark. */
export async function textOf(file: File): Promise<string> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzipped = first === 0x1f && second === 0x8b;
  const bytes = await bytesOf(isGzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream());
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(bytes);
  });
  const text = reader.result;
  if (typeof text === "string" && !text.includes("\ufffd") && !text.includes("\0")) return text;
  throw new Error("it is not text in UTF-8, or in UTF-16 with a byte-order mark");
}
