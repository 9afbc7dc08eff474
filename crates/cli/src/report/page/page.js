// Shows the frames that the engines recorded. The format is described in html.rs.
"use strict";

const byId = (id) => document.getElementById(id);
const { columns, floor, roundName, firstDifference, isWatched, repeatsFrom, replays, strings } = JSON.parse(byId("recording").textContent);
const rows = floor.length / columns;
const longest = replays.reduce((a, b) => (b.frames.length > a.frames.length ? b : a)).frames;
const lastStep = longest.length - 1;
const lastRound = longest[lastStep][0];
const PLAY_INTERVAL_MS = 600;
let step = 0;
let timer = null;
const field = byId("round-field");

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function buildPanel(section) {
  const board = section.querySelector(".board");
  const cells = floor.map((colour) => element("div", `cell ${colour}`));
  for (let column = 0; column <= columns; column++) board.append(element("span", "number", column || ""));
  for (let row = 0; row < rows; row++) {
    board.append(element("span", "number", row + 1), ...cells.slice(row * columns, (row + 1) * columns));
  }
  const scroller = section.querySelector(".scroller");
  scroller.addEventListener("scroll", () => aligned.get(scroller) !== placeOf(scroller) && alignTo(scroller));
  return { section, cells, scroller };
}

// Gives each row and each sentence the room that it will ever need.
function reserveRoom() {
  const highest = Array(rows).fill(1);
  let digits = 3;
  for (const [, , , changes] of replays.flatMap(({ frames }) => frames)) {
    for (let at = 0; at < changes.length; at += 2) {
      const row = Math.floor(changes[at] / columns);
      const content = strings[changes[at + 1]];
      highest[row] = Math.max(highest[row], content.split("\t").length);
      digits = Math.max(digits, content.length);
    }
  }
  document.body.style.setProperty("--digits", digits);
  const sentences = new Set(replays.flatMap(({ frames, conclusion }) => [conclusion, ...frames.map(([, sentence]) => strings[sentence])]));
  const longestSentences = [...sentences].sort((a, b) => b.length - a.length).slice(0, 20);
  for (const { section, cells } of panels) {
    cells.forEach((cell, at) => cell.style.setProperty("--highest", highest[Math.floor(at / columns)]));
    const line = section.querySelector(".sentence");
    line.style.minHeight = "";
    const heights = longestSentences.map((sentence) => Object.assign(line, { textContent: sentence }).getBoundingClientRect().height);
    line.style.minHeight = `${Math.max(...heights)}px`;
  }
}

// Scrolls the boards together, and if need be the page, to the cell that this step is about.
function follow(movesPage) {
  // The titles and the sentences stay in view with the boards.
  const { top, bottom } = document.querySelector("main").getBoundingClientRect();
  const below = bottom + document.querySelector("nav").offsetHeight - innerHeight;
  if (movesPage && (top < 0 || below > 0)) scrollBy(0, top < 0 ? top : Math.min(top, below));
  const focuses = panels.map(({ cells }) => cells.findIndex((cell) => cell.classList.contains("focus")));
  const differing = panels[0].cells.findIndex((cell) => cell.classList.contains("differs"));
  const places = focuses.filter((at) => at >= 0);
  const isDifference = step === firstDifference && differing >= 0 && !places.some((at) => panels[0].cells[at].classList.contains("differs"));
  const at = isDifference ? differing : places[0] ?? differing;
  if (at < 0) return;
  const [inner, outer] = [panels[0].cells[at], panels[0].scroller].map((part) => part.getBoundingClientRect());
  const towardsMiddle = (low, high) => (inner[low] < outer[low] || inner[high] > outer[high] ? (inner[low] + inner[high] - outer[low] - outer[high]) / 2 : 0);
  panels[0].scroller.scrollBy(towardsMiddle("left", "right"), towardsMiddle("top", "bottom"));
  alignTo(panels[0].scroller);
}

// Where each board was last put by us, so that the echo of that is not taken for the reader's scrolling.
const aligned = new Map();
const placeOf = ({ scrollLeft, scrollTop }) => `${scrollLeft},${scrollTop}`;

function alignTo(leader) {
  for (const { scroller } of panels) {
    if (scroller !== leader) scroller.scrollTo(leader.scrollLeft, leader.scrollTop);
    aligned.set(scroller, placeOf(scroller));
  }
}

function contentsAt(frames, wanted) {
  const contents = floor.map(() => "");
  for (const [, , , changes] of frames.slice(0, wanted + 1)) {
    for (let at = 0; at < changes.length; at += 2) contents[changes[at]] = strings[changes[at + 1]];
  }
  return contents;
}

function fillCell(cell, content) {
  const labels = content ? content.split("\t") : [];
  cell.replaceChildren(...labels.map((label) => element("b", label === "R" || label === "B" ? label : "", label)));
  cell.style.setProperty("--rank", Math.log2(Number(content) || 1));
}

function show(wanted) {
  step = Math.max(0, Math.min(lastStep, wanted));
  const boards = replays.map(({ frames }) => contentsAt(frames, step));
  // Nothing is known of a watched program's later states.
  const isFollowed = !isWatched || step <= firstDifference;
  document.body.classList.toggle("unfollowed", !isFollowed);
  replays.forEach(({ frames, conclusion }, index) => {
    const { section, cells } = panels[index];
    const [, sentence, marked, , focus] = frames[step] ?? [0, null, []];
    section.querySelector(".sentence").textContent = strings[sentence] ?? conclusion;
    cells.forEach((cell, at) => {
      fillCell(cell, boards[index][at]);
      cell.classList.toggle("marked", marked.includes(at));
      cell.classList.toggle("focus", at === focus);
      cell.classList.toggle("differs", isFollowed && boards.some((board) => board[at] !== boards[index][at]));
    });
  });
  const round = longest[step][0];
  byId("round").value = round;
  field.value = round;
  document.body.classList.toggle("repeats", repeatsFrom !== null && round >= repeatsFrom);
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
  timer = setInterval(() => (show(step + 1), follow(true)), PLAY_INTERVAL_MS);
  byId("play").textContent = "Pause";
}

function jump(wanted, movesPage = true) {
  pause();
  show(wanted);
  follow(movesPage);
}

function jumpToRound(wanted, movesPage = true) {
  jump(longest.findLastIndex(([round]) => round <= wanted), movesPage);
}

// The field shows the round that the boards are on, unless it has just been emptied.
function onTyping() {
  const digits = field.value.replace(/\D/g, "");
  if (digits) jumpToRound(Number(digits), false);
  else field.value = "";
}

// In mid-round this ends the round; at its end, the next.
function finishRound() {
  jumpToRound(longest[Math.min(step + 1, lastStep)][0]);
}

function showDifference(movesPage = true) {
  if (firstDifference !== null) jump(firstDifference, movesPage);
}

const actions = {
  start: () => jump(0),
  back: () => jump(step - 1),
  play: togglePlay,
  next: () => jump(step + 1),
  end: () => jump(lastStep),
  difference: () => showDifference(),
};

// Elsewhere, Space is the focused button's own.
const playsOnSpace = (target) => lastStep > 0 && target !== byId("copy") && !target.closest?.("pre");

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || lastStep === 0) return;
  // In a listing, the keys scroll.
  if (event.target.closest?.("pre")) return;
  if (event.key === " " && !playsOnSpace(event.target)) return;
  const round = longest[step][0];
  const action = {
    ArrowLeft: event.shiftKey ? () => jumpToRound(round - 1) : actions.back,
    ArrowRight: event.shiftKey ? finishRound : actions.next,
    Home: actions.start,
    End: actions.end,
    " ": actions.play,
    d: actions.difference,
    D: actions.difference,
  }[event.key];
  if (event.target === field && (action || ["Enter", "Escape"].includes(event.key))) field.blur();
  if (!action) return;
  event.preventDefault();
  action();
}

document.body.style.setProperty("--side", columns);
document.body.style.setProperty("--rows", rows);
const panels = [...document.querySelectorAll("main section")].map(buildPanel);
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("difference").hidden = firstDifference === null;
byId("round").max = lastRound;
byId("round").addEventListener("input", (event) => jumpToRound(Number(event.target.value), false));
byId("position").textContent = `of ${lastRound}`;
byId("cycle").hidden = repeatsFrom === null;
field.addEventListener("input", onTyping);
field.addEventListener("focus", () => (pause(), field.select()));
// A click would put the caret where the selection was.
field.addEventListener("click", () => field.select());
field.addEventListener("blur", () => show(step));
document.addEventListener("keydown", onKey);
// Some browsers press a focused button when Space is let go.
document.addEventListener("keyup", (event) => event.key === " " && playsOnSpace(event.target) && event.preventDefault());
// Going back to the page may restore the controls and not the boards.
addEventListener("pageshow", () => show(step));
addEventListener("resize", () => (reserveRoom(), show(step)));
const blamed = document.querySelector("#source .first");
blamed?.parentElement.scrollTo(0, blamed.offsetTop - blamed.parentElement.clientHeight / 2);
reserveRoom();
show(0);
showDifference(false);
