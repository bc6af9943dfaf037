// Prints each of the files named that another of them loads, a line each.
//
// Usage: node --expose-internals imports.js FILE...

const fs = require("fs");
const path = require("path");
// This is the parser that Node itself uses, for which it has no public name.
const { tokenizer } = require("internal/deps/acorn/acorn/dist/acorn");

/** The files that the strings after `require(`, `import` and `from` lead to. */
function filesLoadedBy(file) {
  const loaded = [];
  let word = "";
  try {
    const options = { ecmaVersion: "latest", allowHashBang: true };
    for (const token of tokenizer(fs.readFileSync(file, "utf8"), options)) {
      if (token.type.label === "string" && ["require", "import", "from"].includes(word)) {
        const stem = path.resolve(path.dirname(file), token.value);
        loaded.push(stem, stem + ".js", path.join(stem, "index.js"));
      }
      word = token.type.label === "(" ? word : token.value;
    }
  } catch {
    // The syntax is checked later, with a better message.
  }
  return loaded.filter((other) => other !== file);
}

const files = process.argv.slice(2);
const loaded = new Set(files.flatMap(filesLoadedBy));
console.log(files.filter((file) => loaded.has(file)).join("\n"));
