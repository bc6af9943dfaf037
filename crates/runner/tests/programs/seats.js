let hall = require("fs").readFileSync("input.txt", "utf8").trim().split("\n");

function next(cell, x, y) {
  let occupied = 0;
  for (const row of [y - 1, y, y + 1]) {
    for (const column of [x - 1, x, x + 1]) occupied += hall[row]?.[column] === "#";
  }
  if (cell === "L" && occupied === 0) return "#";
  return cell === "#" && occupied > 4 ? "L" : cell;
}

for (let before; before !== hall.join(); ) {
  before = hall.join();
  hall = hall.map((row, y) => [...row].map((cell, x) => next(cell, x, y)).join(""));
}
console.log(hall.join().split("#").length - 1);
