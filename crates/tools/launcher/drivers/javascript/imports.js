// Prints each path that one of the files named may load, a line each.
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
      const isPath = token.type.label === "string" && token.value.startsWith(".");
      if (isPath && ["require", "import", "from"].includes(word)) {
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

console.log(process.argv.slice(2).flatMap(filesLoadedBy).join("\n"));
