// Files by their paths, where there is a disk.

import { decode } from "../generated/hotdice_web.js";
import { HotdiceError, callWasm } from "./errors.js";

interface Disk {
  isFile(path: string): boolean;
  read(path: string): Uint8Array;
}

let disk: Disk | undefined;

export function useDisk(given: Disk): void {
  disk = given;
}

/** As for the command, a file comes before a preset of the same name. */
export function isPath(name: string): boolean {
  if (name.includes("\n")) return false;
  return /[./\\]/.test(name) || (disk?.isFile(name) ?? false);
}

/** `instead` says how to give the text where there is no disk. */
export function readBytes(path: string, instead: string): Uint8Array {
  return reading(path, () => {
    if (!disk) throw new Error(`a browser has no files; give the text ${instead}`);
    return disk.read(path);
  });
}

export function readText(path: string): string {
  const bytes = readBytes(path, "to `Rules.fromToml`");
  return reading(path, () => callWasm(() => decode(bytes)));
}

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const message = `cannot read ${path}: ${(cause as Error).message}`;
    throw new HotdiceError({ kind: "file", message }, { cause });
  }
}
