// A text area that knows about Python's indentation, by keyboard and by touch.
function makeEditor(editor, check) {
  const INDENT = "    ";
  const [area, numbers] = [editor.querySelector("textarea"), editor.querySelector(".numbers")];
  const lineStart = () => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
  const beforeCaret = () => area.value.slice(lineStart(), area.selectionStart);
  let tabLeaves = false;

  function type(text) {
    area.focus();
    document.execCommand(text ? "insertText" : "delete", false, text); // the one way that keeps Undo
  }

  function shift(change) {
    const { selectionStart: start, selectionEnd: end, value } = area;
    const [from, to] = [lineStart(), `${value}\n`.indexOf("\n", Math.max(start, end - 1))];
    const lines = value.slice(from, to), shifted = lines.split("\n").map(change).join("\n");
    if (shifted === lines) return;
    area.setSelectionRange(from, to);
    type(shifted);
    const newEnd = Math.max(from, end + shifted.length - lines.length);
    area.setSelectionRange(start === end ? newEnd : from, newEnd);
  }
  const indent = () => shift((line) => INDENT + line);
  const outdent = () => shift((line) => line.replace(/^( {1,4}|\t)/, ""));

  area.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !tabLeaves) {
      event.preventDefault();
      event.shiftKey ? outdent() : indent();
    } else if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      check();
    }
    tabLeaves = event.key === "Escape" || (tabLeaves && ["Shift", "Tab"].includes(event.key));
  });
  // Someone who is only tabbing through the page passes on, until they click or type here.
  area.addEventListener("focus", () => (tabLeaves = document.body.dataset.tabbing === "true"));
  area.addEventListener("pointerdown", () => (tabLeaves = false));

  // A phone's keyboard does not name its keys, but it does say what they are about to do.
  area.addEventListener("beforeinput", (event) => {
    const before = beforeCaret(), hasSelection = area.selectionStart !== area.selectionEnd;
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      type(`\n${before.match(/^\s*/)[0]}${/^[^#]*[:([{]\s*(#.*)?$/.test(before) ? INDENT : ""}`);
    } else if (event.cancelable && event.data?.includes("\u00a0")) { // code copied from a chat has no-break spaces
      event.preventDefault();
      type(event.data.replaceAll("\u00a0", " "));
    } else if (event.inputType === "deleteContentBackward" && !hasSelection && /^( {4})+$/.test(before)) {
      area.selectionStart -= INDENT.length;
    }
  });

  for (const key of editor.querySelectorAll(".keys button")) {
    key.onmousedown = (event) => event.preventDefault(); // or the phone's keyboard would close
    key.onclick = { indent, outdent }[key.value] ?? (() => type(key.textContent));
  }

  return function numberLines() {
    const count = area.value.split("\n").length;
    area.rows = Math.max(count + 1, 5);
    numbers.textContent = Array.from({ length: count }, (_, line) => line + 1).join("\n");
  };
}

addEventListener("keydown", (event) => (document.body.dataset.tabbing = event.key === "Tab"), true);
addEventListener("pointerdown", () => (document.body.dataset.tabbing = false), true);
