// Appended to a replay page by page.rs. It uses the page only as a person could.
(async () => {
  const seen = [];
  const see = (...values) => seen.push(values);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector)[0].textContent;
  const click = (id) => all(`#${id}`)[0].click();
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const slideTo = (value) => Object.assign(all("#round")[0], { value }).dispatchEvent(new Event("input"));
  const board = (id) => {
    const cells = all(`#${id} .cell`);
    const size = Math.sqrt(cells.length);
    const entry = (cell, at) => cell.textContent && `${Math.floor(at / size) + 1},${(at % size) + 1}=${cell.textContent}`;
    return cells.map(entry).filter(Boolean).join(" ");
  };
  try {
    /* script */
  } catch (error) {
    see(String(error));
  }
  const textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(Object.assign(document.createElement("script"), { id: "seen", type: "application/json", textContent }));
})();
