// Shows the frames that the engines recorded. The format is described in html.rs.
"use strict";

const byId = (id) => document.getElementById(id);
const { side, floor, roundName, firstDifference, replays, strings } = JSON.parse(byId("recording").textContent);
const longest = replays.reduce((a, b) => (b.frames.length > a.frames.length ? b : a)).frames;
const lastStep = longest.length - 1;
const lastRound = longest[lastStep][0];
const PLAY_INTERVAL_MS = 600;
let step = 0;
let timer = null;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function buildPanel(section) {
  const board = section.querySelector(".board");
  const cells = floor.map((colour) => element("div", `cell ${colour}`));
  for (let column = 0; column <= side; column++) board.append(element("span", "number", column || ""));
  for (let row = 0; row < side; row++) {
    board.append(element("span", "number", row + 1), ...cells.slice(row * side, (row + 1) * side));
  }
  return { section, cells };
}

function contentsAt(frames, wanted) {
  const contents = floor.map(() => "");
  for (const [, , , changes] of frames.slice(0, wanted + 1)) {
    for (let at = 0; at < changes.length; at += 2) contents[changes[at]] = strings[changes[at + 1]];
  }
  return contents;
}

function fillCell(cell, content) {
  const labels = content ? content.split(" ") : [];
  cell.replaceChildren(...labels.map((label) => element("b", "", label)));
  cell.style.setProperty("--height", labels.length);
  cell.style.setProperty("--digits", content.length);
  cell.style.setProperty("--rank", Math.log2(Number(content) || 1));
}

function show(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  const boards = replays.map(({ frames }) => contentsAt(frames, step));
  replays.forEach(({ frames, conclusion }, index) => {
    const { section, cells } = panels[index];
    const [, sentence, marked] = frames[step] ?? [0, null, []];
    section.querySelector(".sentence").textContent = strings[sentence] ?? "Play has stopped.";
    section.querySelector(".conclusion").textContent = step >= frames.length - 1 ? conclusion : "";
    cells.forEach((cell, at) => {
      fillCell(cell, boards[index][at]);
      cell.classList.toggle("marked", marked.includes(at));
      cell.classList.toggle("differs", boards.some((board) => board[at] !== boards[index][at]));
    });
  });
  const round = longest[step][0];
  byId("round").value = round;
  byId("position").textContent = round ? `${roundName} ${round} of ${lastRound}` : "start";
  for (const id of ["start", "back"]) byId(id).ariaDisabled = step === 0;
  for (const id of ["next", "end"]) byId(id).ariaDisabled = step === lastStep;
  if (step === lastStep) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function togglePlay() {
  if (timer !== null) return pause();
  if (step === lastStep) show(0);
  timer = setInterval(() => show(step + 1), PLAY_INTERVAL_MS);
  byId("play").textContent = "Pause";
}

function jump(wanted) {
  pause();
  show(wanted);
}

function jumpToRound(wanted) {
  jump(longest.findLastIndex(([round]) => round <= wanted));
}

async function copyInput() {
  let copied = true;
  try {
    await navigator.clipboard.writeText(byId("input").textContent);
  } catch {
    // Some browsers keep the clipboard from pages that are opened as files.
    getSelection().selectAllChildren(byId("input"));
    copied = document.execCommand("copy");
  }
  byId("copy").textContent = copied ? "Copied" : "Selected: press Ctrl+C";
}

const actions = {
  start: () => jump(0),
  back: () => jump(step - 1),
  play: togglePlay,
  next: () => jump(step + 1),
  end: () => jump(lastStep),
  difference: () => jump(firstDifference ?? step),
  copy: copyInput,
};

function onKey(event) {
  // Space presses a focused button by itself.
  if (event.ctrlKey || event.metaKey || event.altKey || (event.key === " " && event.target.tagName === "BUTTON")) return;
  const round = longest[step][0];
  const action = {
    ArrowLeft: event.shiftKey ? () => jumpToRound(round - 1) : actions.back,
    ArrowRight: event.shiftKey ? () => jumpToRound(round + 1) : actions.next,
    Home: actions.start,
    End: actions.end,
    " ": actions.play,
    d: actions.difference,
    D: actions.difference,
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

document.body.style.setProperty("--side", side);
const panels = [...document.querySelectorAll("main section")].map(buildPanel);
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("difference").hidden = firstDifference === null;
byId("round").max = lastRound;
byId("round").addEventListener("input", (event) => jumpToRound(Number(event.target.value)));
document.addEventListener("keydown", onKey);
show(location.hash === "#first-difference" ? (firstDifference ?? 0) : 0);
