import { attachFrom, type NamedBlob } from "./attach.ts";

/** Enough of a large file to tell what it is. */
const headBytes = 256 * 1024;

/** A file as UTF-8. Of a large one, the text is only the start. */
export interface ReadFile extends NamedBlob {
  text: string;
  large: boolean;
}

/** Reads UTF-8, or UTF-16 that has a byte-order mark, as the command line does. */
export async function readFile(name: string, file: Blob): Promise<ReadFile> {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark];
  const contents = encoding ? new Blob([new TextDecoder(encoding).decode(await file.arrayBuffer())]) : file;
  const large = contents.size >= attachFrom;
  return { name, contents, large, text: await (large ? contents.slice(0, headBytes) : contents).text() };
}
