// The dialog that gives a link.

import { fill, find } from "./dom.js";
import type { Draft } from "./drafts.js";
import { linkTo } from "./link.js";

export async function share(draft: Draft): Promise<void> {
  const dialog = find<HTMLDialogElement>("#link");
  const [input, status] = [find<HTMLInputElement>("input", dialog), find("[role=status]", dialog)];
  const onDisk =
    " This page is a file on your device, so the link works only here. Others can add the part from # on to the address of their own copy.";
  fill(
    find("p", dialog),
    "The rules are in the link itself, and on no server.",
    location.protocol === "file:" && onDisk,
  );
  fill(status);
  input.value = await linkTo(draft);
  find("[value=close]", dialog).onclick = () => dialog.close();
  find("[value=copy]", dialog).onclick = async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      fill(status, "Copied.");
    } catch {
      fill(status, "The browser would not copy it. It is selected, for you to copy.");
    }
  };
  dialog.showModal();
  input.select();
}
