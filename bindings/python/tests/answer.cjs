// Answers a list of calls on standard input with the WebAssembly package, a line of JSON each.
const hotdice = require("../../web");

for (const [question, args, keywords] of JSON.parse(require("node:fs").readFileSync(0, "utf8"))) {
  const options = Object.keys(keywords).length > 0 ? [keywords] : [];
  console.log(JSON.stringify(hotdice[question](...args, ...options)));
}
