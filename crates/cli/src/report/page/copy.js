// The button that copies the input.
"use strict";

async function copyInput() {
  let copied = true;
  try {
    await navigator.clipboard.writeText(document.getElementById("input").textContent);
  } catch {
    // Some browsers keep the clipboard from pages that are opened as files.
    getSelection().selectAllChildren(document.getElementById("input"));
    copied = document.execCommand("copy");
  }
  document.getElementById("copy").textContent = copied ? "Copied" : "Selected: press Ctrl+C";
}

document.getElementById("copy").addEventListener("click", copyInput);
