// What the reader sees: the inputs, and one frame after another.

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

function makeInput(control, controls, set, take) {
  const { kind, name } = control;
  const input =
    kind === "menu"
      ? make("select")
      : make("input", { type: kind === "slider" ? "range" : "checkbox" });
  const title = make("span", {}, control.label);
  const readout = make("b", { ariaHidden: "true" });
  const parts = { slider: [title, input, readout], menu: [title, input], switch: [input, title] };
  let range;
  input.autocomplete = "off"; // or Back would restore the input, and not the picture
  input.onfocus = input.onpointerenter = () => take(name);
  input.oninput = () =>
    set({ [name]: range.values[kind === "switch" ? +input.checked : input.value] });

  function show(state) {
    if (range !== controls.range(control, state)) {
      range = controls.range(control, state);
      if (kind === "menu")
        input.replaceChildren(...range.labels.map((words, i) => new Option(words, i)));
      if (kind === "slider") input.max = range.values.length - 1;
      const widths = range.labels.map((words) => words.replace(/[\u2e80-\uffff]/g, "00").length);
      readout.style.minWidth = `${Math.max(3, ...widths)}ch`; // a Chinese character is two digits wide
    }
    const place = controls.place(control, state);
    input[kind === "switch" ? "checked" : "value"] = place;
    if (kind === "slider") input.ariaValueText = readout.textContent = range.labels[place];
  }
  const element = make("label", { className: `tl-${kind}` }, ...parts[kind]);
  element.dataset.control = name;
  return {
    name,
    element,
    show,
    focus: () => input.focus({ preventScroll: true, focusVisible: false }),
  };
}

/** The page: a new frame keeps the focus, the sideways scroll and the height of the one before. */
class View {
  constructor(root, words) {
    this.inputs = make("div", { className: "tl-controls mathjax_ignore" });
    this.canvas = make("div", { className: "tl-canvas" });
    this.voice = make("div", { className: "tl-voice mathjax_ignore", ariaLive: "polite" });
    this.absent = make("p", { role: "alert" }, words.absent).outerHTML;
    const hint = make("div", { className: "tl-hint mathjax_ignore" }, words.hint);
    const waiting = make("div", { className: "tl-waiting" }, words.waiting);
    this.layout = make(
      "div",
      { className: "tl-layout", tabIndex: -1 },
      this.inputs,
      this.canvas,
      hint,
    );
    this.root = root;
    this.glider = new Glider(root);
    root.classList.add("tl-explorer", "tl-hosted");
    root.replaceChildren(this.layout, waiting, this.voice);
    new ResizeObserver(() => requestAnimationFrame(() => this.hold())).observe(root);
  }
  all = (selector) => [...this.canvas.querySelectorAll(selector)];

  wait(waiting) {
    this.root.ariaBusy = waiting;
  }

  announce() {
    this.voice.textContent = this.all(".tl-caption > :last-child")[0]?.textContent;
  }

  /** The settings that one click would make. */
  offers() {
    return this.all("[data-sets], [data-to]")
      .slice(0, 100)
      .flatMap(({ dataset }) =>
        dataset.sets
          ? [JSON.parse(dataset.sets)]
          : JSON.parse(dataset.to).map(([, settings]) => settings),
      );
  }

  draw(frame, controls, state) {
    if (frame === this.frame) return;
    const refocus = this.focusKeeper();
    this.frame = frame;
    const next = make("template", { innerHTML: frame }).content;
    for (const drawing of next.querySelectorAll("svg")) wake(drawing, controls, state);
    patch(this.canvas, next);
    refocus();
    cancelAnimationFrame(this.painting);
    this.painting = requestAnimationFrame(() => {
      this.hold();
      this.glider.glide();
    });
  }

  focusKeeper() {
    const marks = () => this.all("button, g[tabindex]");
    const nameOf = (mark) =>
      mark.closest("[data-name]")?.dataset.name ?? mark.dataset.words ?? mark.textContent;
    const old = document.activeElement;
    if (!this.canvas.contains(old)) return () => {};
    const [name, place] = [nameOf(old), marks().indexOf(old)];
    return () => {
      const now = marks();
      focusMark(
        now.find((mark) => nameOf(mark) === name) ?? now[place] ?? now.at(-1) ?? this.layout,
      );
    };
  }

  /** Never shrink at one width, so that the page stays still under the reader's hand. */
  hold() {
    if (this.width !== this.root.offsetWidth) {
      this.width = this.root.offsetWidth;
      this.layout.style.cssText = "";
      this.glider.measure();
    }
    const boxes = { "--caption": this.all(".tl-caption")[0], "--whole": this.layout };
    const heights = Object.entries(boxes).map(([name, box]) => [name, box?.offsetHeight ?? 0]);
    for (const [name, height] of heights) this.layout.style.setProperty(name, `${height}px`);
    for (const panel of this.all(".tl-panels > *"))
      if (panel.scrollWidth > panel.clientWidth) panel.tabIndex = 0;
  }
}

/** Let the keyboard reach a drawing's marks: one stop for Tab, then the arrows. */
function wake(drawing, controls, state) {
  const buttons = [...drawing.querySelectorAll("[data-sets], [data-to]")];
  buttons.forEach((mark, i) => Object.assign(mark, { role: "button", tabIndex: i ? -1 : 0 }));
  for (const mark of drawing.querySelectorAll("[data-tracks]")) {
    const control = hiddenTracks(mark, controls)[0];
    if (!control) continue; // its slider serves the keyboard
    const [{ labels }, place] = [controls.range(control, state), controls.place(control, state)];
    Object.assign(mark, { role: "slider", tabIndex: 0, ariaValueMin: 0, ariaValueNow: place });
    Object.assign(mark, { ariaValueMax: labels.length - 1, ariaValueText: labels[place] });
  }
  for (const mark of drawing.querySelectorAll("g[tabindex]")) {
    mark.ariaLabel = mark.dataset.words;
    drawing.role = "group";
  }
}

const hiddenTracks = (mark, controls) =>
  JSON.parse(mark.dataset.tracks)
    .map((track) => controls.named(track.control))
    .filter((control) => control.hidden && control.kind !== "free");

function focusMark(mark, preventScroll = true) {
  if (mark.role === "button") {
    mark.closest("svg").querySelector("[role=button][tabindex='0']").tabIndex = -1;
    mark.tabIndex = 0;
  }
  mark.focus({ preventScroll });
}
