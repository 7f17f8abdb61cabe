// The roll explorer. It scores nothing: every answer is looked up in the page's table.

/**
 * @typedef {object} Lookup
 * @property {number} dice The most dice in a roll.
 * @property {number} least The fewest.
 * @property {boolean} ordered Whether the order of the dice matters.
 * @property {string} start The roll shown first.
 * @property {Record<string, number[]>} rolls A place in `chances`, then one in `partitions` a scorer.
 * @property {string[]} chances The number, a bar, and the same in words.
 * @property {string[]} partitions The points, then places among the template's pieces.
 */

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

const explorer = find(document, ".explorer", HTMLElement);
/** @type {Lookup} */
const lookup = JSON.parse(find(explorer, "script", HTMLScriptElement).text);
const pieces = find(explorer, "template", HTMLTemplateElement).content.children;
const faceButtons = [...find(explorer, ".faces", HTMLElement).querySelectorAll("button")];
const faces = faceButtons.map((button) => button.value);
const tray = find(explorer, ".roll", HTMLElement);
const input = find(explorer, "input", HTMLInputElement);
const answer = find(explorer, ".answer", HTMLElement);
const scorings = find(explorer, ".scorings", HTMLElement);

/** @type {string[]} */
let roll = [];
/** Whether the reader is making this roll. If not, the next face starts a new one. */
let isOwn = false;

/** @param {string[]} dice */
function sorted(dice) {
  return [...dice].sort((a, b) => faces.indexOf(a) - faces.indexOf(b)).join(" ");
}

/** @param {string[]} dice */
function show(dice) {
  [roll, isOwn] = [dice, true];
  if (document.activeElement !== input) input.value = "";
  tray.replaceChildren(...roll.map(dieButton));
  const key = lookup.ordered ? roll.join(" ") : sorted(roll);
  const [chance, ...partitions] = (roll.length >= lookup.least && lookup.rolls[key]) || [];
  find(explorer, ".chance", HTMLElement).textContent = describe(key, chance);
  scorings.hidden = partitions.length === 0;
  const taken = partitions.map((place) => lookup.partitions[place].split(" "));
  taken.forEach(([points, ...places], scorer) => {
    const row = scorings.children[scorer];
    // Scores may be too large for a Number.
    const gap = BigInt(points) - BigInt(taken[0][0]);
    const verdict = gap < 0 ? `${grouped(-gap)} too low` : `${grouped(gap)} too high`;
    find(row, "em", HTMLElement).textContent = gap ? verdict : "";
    find(row, ".partition > b", HTMLElement).textContent = grouped(BigInt(points));
    const drawn = places.flatMap((place) => [pieces[Number(place)].cloneNode(true), " "]);
    find(row, ".partition > span", HTMLElement).replaceChildren(...drawn);
  });
  // It never shrinks, or the page would jump under the pointer.
  for (const box of [tray, answer]) box.style.minHeight = `${box.getBoundingClientRect().height}px`;
}

/** Makes room for the tallest answers, by showing the rolls with the most pieces. */
function reserveRoom() {
  const size = (/** @type {string} */ key) =>
    lookup.rolls[key].slice(1).flatMap((place) => lookup.partitions[place].split(" ")).length;
  const sizes = Object.keys(lookup.rolls).map((key) => ({ key, size: size(key) }));
  sizes.sort((a, b) => b.size - a.size || b.key.length - a.key.length);
  for (const { key } of sizes.slice(0, 8)) show(key.split(" "));
}

/** @param {string} face */
function add(face) {
  show([...(isOwn ? roll : []), face].slice(-lookup.dice));
}

/** Reads `1 1 5`, `1,1,5`, `coin shark` or, where each face is one character, `115`. */
function showTyped() {
  // A dash parts two dice, unless a face is negative.
  const text = faces.some((face) => face.startsWith("-")) ? input.value : input.value.replaceAll("-", " ");
  const words = text.match(/-?\d+|\p{L}[\p{L}\p{N}_]*/gu) ?? [];
  const typed = faces.every((face) => face.length === 1) ? [...words.join("")] : words;
  const dice = typed.map((word) => faces.find((it) => it.toLowerCase() === word.toLowerCase()) ?? word);
  const stray = dice.find((it) => !faces.includes(it));
  show(stray ? [] : dice.slice(-lookup.dice));
  if (stray) find(explorer, ".chance", HTMLElement).textContent = `No die has the face ${stray}.`;
}

/** @param {bigint} number */
function grouped(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {string} key
 * @param {number | undefined} chance
 */
function describe(key, chance) {
  if (roll.length === 0) return "No dice yet.";
  if (roll.length < lookup.least) return `Add more dice: a throw has ${lookup.least}.`;
  if (chance === undefined) return `These dice cannot show ${key}.`;
  const [number, words] = lookup.chances[chance].split("|");
  const dice = roll.length === 1 ? "1 die" : `${roll.length} dice`;
  if (Number(number) === 0) return `Only other dice than the hand's first ${dice} can show ${key}.`;
  if (!lookup.ordered) return `The chance of ${key} with ${dice} is ${words}.`;
  return `The chance of ${key}, in this order, is ${words}. ${otherOrders(key)}`;
}

/**
 * What the same dice score when thrown in another order.
 * @param {string} key
 */
function otherOrders(key) {
  const points = (/** @type {string} */ it) => lookup.partitions[lookup.rolls[it][1]].split(" ")[0];
  const alike = (/** @type {string} */ it) => sorted(it.split(" ")) === sorted(roll);
  const other = Object.keys(lookup.rolls).find((it) => points(it) !== points(key) && alike(it));
  if (!other) return "These dice score the same in any order.";
  return `Thrown as ${other}, they score ${grouped(BigInt(points(other)))}.`;
}

/**
 * @param {string} face
 * @param {number} place
 */
function dieButton(face, place) {
  const button = document.createElement("button");
  button.type = "button";
  button.ariaLabel = `Take away the ${face}`;
  button.append(find(faceButtons[faces.indexOf(face)], "i", HTMLElement).cloneNode(true));
  button.addEventListener("click", () => {
    show(roll.filter((_, other) => other !== place));
    // The button is gone, and the focus would go back to the top of the page.
    const left = tray.querySelectorAll("button");
    (left[Math.min(place, left.length - 1)] ?? faceButtons[0]).focus();
  });
  return button;
}

/** A roll of the most dice, each as likely as the table says. */
function randomRoll() {
  let [luck, picked] = [Math.random(), roll];
  for (const [key, [place]] of Object.entries(lookup.rolls)) {
    const [dice, chance] = [key.split(" "), parseFloat(lookup.chances[place])];
    if (dice.length === lookup.dice && chance > 0 && luck >= 0) {
      [luck, picked] = [luck - chance, dice];
    }
  }
  return picked;
}

for (const button of faceButtons) button.addEventListener("click", () => add(button.value));
input.addEventListener("input", showTyped);
explorer.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
  if (isPlain && event.target !== input && faces.includes(event.key)) {
    // A die of the roll is about to be replaced, and would take the focus with it.
    if (tray.contains(document.activeElement)) faceButtons[faces.indexOf(event.key)].focus();
    add(event.key);
  }
});
find(explorer, ".throw", HTMLElement).addEventListener("click", () => {
  show(randomRoll());
  isOwn = false;
});
find(explorer, ".clear", HTMLElement).addEventListener("click", () => show([]));
find(document, ".without-script", HTMLElement).remove();
explorer.hidden = false;
reserveRoom();
show(lookup.start.match(/\S+/g) ?? []);
isOwn = false;

export {};
