// A right solution to 2048. The tests alter it to make wrong ones.
const [n, ...tiles] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

function pushLeft(row) {
  const waiting = row.filter(Boolean);
  return row.map(() => (waiting.length > 1 && waiting[0] === waiting[1] ? waiting.shift() + waiting.shift() : waiting.shift() ?? 0));
}

function best(rows, moves) {
  let largest = Math.max(...rows.flat());
  for (let turn = 0; moves > 0 && turn < 4; turn++) {
    rows = rows.map((_, c) => rows.map((row) => row[c]).reverse());
    largest = Math.max(largest, best(rows.map(pushLeft), moves - 1));
  }
  return largest;
}

console.log(String(best(Array.from({ length: n }, (_, r) => tiles.slice(r * n, r * n + n)), 5)));
