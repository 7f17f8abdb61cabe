// Makes the type smaller until the sheet fits one page, whatever fonts the reader has.
const MILLIMETRE = 96 / 25.4;
// Within its margins, A4 is the narrower and Letter the shorter.
const [WIDTH, HEIGHT] = [186 * MILLIMETRE, 250 * MILLIMETRE];
const SMALLEST = 7;

const sheet = /** @type {HTMLElement} */ (document.querySelector(".sheet"));
sheet.style.width = `${WIDTH}px`;
let size = parseFloat(getComputedStyle(sheet).fontSize);
while (sheet.offsetHeight > HEIGHT && size > SMALLEST) {
  size -= 0.25;
  sheet.style.fontSize = `${size}px`;
}
sheet.style.width = "";
