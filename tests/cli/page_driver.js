// Appended to a replay page by page.rs. It uses the page only as a person could.
(async () => {
  const seen = [];
  const see = (...values) => seen.push(values);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => all(selector)[0].textContent;
  const click = (id) => all(`#${id}`)[0].click();
  const press = (key, more = {}, target = document.body) =>
    target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...more }));
  const isInside = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const isInView = (cell) =>
    !cell || [cell.closest(".scroller").getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)].every((outer) => isInside(cell.getBoundingClientRect(), outer));
  // The labels that are tiny, stick out of their cell, or have something drawn over them.
  function* illegible() {
    for (const label of all(".board b")) {
      label.scrollIntoView({ block: "center", inline: "center" });
      const range = new Range();
      range.selectNodeContents(label);
      const [box, style] = [range.getBoundingClientRect(), getComputedStyle(label)];
      const isOnTop = [0.1, 0.5, 0.9].every((part) => document.elementFromPoint(box.left + part * box.width, box.top + box.height / 2) === label);
      const smallest = document.body.classList.contains("tiles") ? 12 : 10;
      const isClear = isOnTop && style.boxShadow === "none" && parseFloat(style.fontSize) >= smallest;
      if (!isClear || !isInside(box, label.parentElement.getBoundingClientRect())) yield `${label.textContent} at ${innerWidth}`;
    }
  }
  const isVisible = (selector) => all(selector).some((part) => part.checkVisibility({ visibilityProperty: true }));
  const type = (text) => [...text].forEach((letter) => document.execCommand("insertText", false, letter));
  const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const slideTo = (value) => Object.assign(all("#round")[0], { value }).dispatchEvent(new Event("input"));
  const board = (id) => {
    const cells = all(`#${id} .cell`);
    const size = Number(document.body.style.getPropertyValue("--side"));
    const entry = (cell, at) => cell.textContent && `${Math.floor(at / size) + 1},${(at % size) + 1}=${cell.textContent}`;
    return cells.map(entry).filter(Boolean).join(" ");
  };
  try {
    /* script */
  } catch (error) {
    see(String(error));
  }
  parent.postMessage(seen, "*");
})();
