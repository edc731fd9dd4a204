// Records out of the browser and into it.

import { Gunzip } from "fflate";

/** A request to the referee is at most 8 MB, and quoting a text makes it longer. */
const MOST_MEGABYTES = 6;
export const MOST_BYTES = MOST_MEGABYTES << 20;
export const TOO_LARGE = `it is over ${MOST_MEGABYTES} MB, which only the command line takes`;

const TYPES = { yaml: "application/yaml", json: "application/json", csv: "text/csv", html: "text/html" };

/** A text, to be saved or sent as a file. */
export interface Outgoing {
  title: string;
  text: string;
  /** By default, the one that suits a record. */
  ending?: keyof typeof TYPES;
}

export function fileOf({ title, text, ending = /^\s*[{[]/.test(text) ? "json" : "yaml" }: Outgoing): File {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["game"];
  return new File([text], `${[...words.join("-")].slice(0, 60).join("")}.${ending}`, { type: TYPES[ending] });
}

export function download(outgoing: Outgoing) {
  const [file, link] = [fileOf(outgoing), document.createElement("a")];
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Offers something to another app, or else copies it. Says which was done. */
export async function share(text: string, offer: ShareData): Promise<"shared" | "cancelled" | "copied" | "neither"> {
  try {
    if (navigator.canShare?.(offer)) return await navigator.share(offer).then(() => "shared" as const);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "cancelled";
  }
  try {
    await navigator.clipboard.writeText(text);
    return "copied";
  } catch {
    return "neither";
  }
}

/** Reads no further than the limit, since a small gzipped file can hold a vast text. */
function gunzipped(bytes: Uint8Array): Blob {
  const [parts, piece] = [[] as Uint8Array<ArrayBuffer>[], 1 << 14];
  let size = 0;
  const stream = new Gunzip((part) => {
    parts.push(part);
    size += part.length;
  });
  try {
    for (let at = 0; at < bytes.length && size <= MOST_BYTES; at += piece) {
      stream.push(bytes.subarray(at, at + piece), at + piece >= bytes.length);
    }
  } catch {
    throw new Error("it is damaged");
  }
  return new Blob(parts);
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  if (blob.size > MOST_BYTES) throw new Error(TOO_LARGE);
  return new Uint8Array(await blob.arrayBuffer());
}

/** What a file's first two bytes say that it is. */
const MARKS: Record<string, string> = { "31,139": "gzip", "255,254": "utf-16le", "254,255": "utf-16be" };
const markOf = (bytes: Uint8Array) => MARKS[bytes.subarray(0, 2).join()];

/** The text of a file, gzipped or not. */
export async function textOf(file: File): Promise<string> {
  const packed = await bytesOf(file);
  const bytes = markOf(packed) === "gzip" ? await bytesOf(gunzipped(packed)) : packed;
  try {
    return new TextDecoder(markOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not text in UTF-8, or in UTF-16 with a byte-order mark");
  }
}
