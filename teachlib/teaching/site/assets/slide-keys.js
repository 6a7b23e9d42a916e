// The keys that work a deck, in its own window or in that of the notes.
function obeyKeys(view, actions) {
  const KEYS = { " ": "on", PageDown: "on", PageUp: "back", ArrowRight: "on", ArrowLeft: "back", Home: "first", End: "last", f: "fullScreen", n: "notes" };
  const isText = (target) => target.matches("textarea, input[type=text]");
  let pointing = false;

  /** Only what is being typed in keeps Space. A slider keeps the arrows only if Tab led to it. */
  function actionFor({ key, target, shiftKey }) {
    if (key.startsWith("Page")) return KEYS[key];
    if (isText(target)) return null;
    if (/^(Arrow|Home|End)/.test(key) && !pointing && target.matches("[type=range], select, g")) return null;
    return key === " " && shiftKey ? "back" : KEYS[key];
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (key === "Tab") pointing = false;
    if (key === "Enter" && target.matches("[type=checkbox]")) target.click();
    if (key === "Escape" && target.closest(".slide")) target.blur();
    else if (key === "Escape" && !document.fullscreenElement && view === window) actions.leave();
    const action = actions[actionFor(event)];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  view.addEventListener("keydown", onKey, true); // before an explorer can keep the key to itself
  view.addEventListener("keyup", (event) => event.key === " " && !isText(event.target) && event.preventDefault(), true);
  view.addEventListener("pointerdown", () => (pointing = true), true);
}
