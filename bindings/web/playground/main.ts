// Starts the playground, and opens the rules that links and files bring.

import init, { decode } from "../generated/hotdice_web.js";
import { callWasm } from "../js/errors.js";
import { App } from "./app.js";
import { find, notify, showFailureToStart } from "./dom.js";
import { lastShown, newDraft } from "./drafts.js";
import { showGallery } from "./gallery.js";
import { readLink } from "./link.js";
import { sentences } from "./problems.js";
import { share } from "./share.js";
import { Solver } from "./solver.js";

/** One more than a rule file may have, so that the library sees that a longer one is too long. */
const MOST_BYTES_READ = 1_000_001;

async function openLink(app: App): Promise<void> {
  const fragment = location.hash;
  if (!fragment.includes("=")) return;
  // Or else a reload would open the link again, in place of the changes made since.
  history.replaceState(null, "", location.href.split("#")[0]);
  const linked = await readLink(fragment).catch(() => undefined);
  if (!linked) notify("This link is damaged or was cut short, so its rules cannot be opened.");
  else if (linked.text === undefined && !newDraft(linked).preset)
    notify("This link names no game that this playground has.");
  else app.import(linked);
}

async function openFile(app: App, file: File): Promise<void> {
  try {
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
    app.import({ file: file.name, text: callWasm(() => decode(bytes)) });
  } catch (error) {
    notify(`${file.name} cannot be opened. ${sentences((error as Error).message)}`);
  }
}

async function start(): Promise<void> {
  Solver.module = compiled;
  // This thread only reads and edits the rule file. Workers do all the rest.
  await init({ module_or_path: Solver.module });
  find("main").hidden = false;
  const app = new App(lastShown());
  const chooser = find<HTMLInputElement>("#file");
  find("#browse").onclick = () => showGallery((game) => app.start(game));
  find("#share").onclick = () => share(app.draft);
  find("#open").onclick = () => chooser.click();
  chooser.onchange = async () => {
    if (chooser.files?.[0]) await openFile(app, chooser.files[0]);
    chooser.value = "";
  };
  addEventListener("hashchange", () => openLink(app));
  await openLink(app);
  find("#starting").remove();
}

start().catch(showFailureToStart);
