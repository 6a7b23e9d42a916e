// Filling a slide with what it borrows from the lesson's page, and making that as large as fits.
const slideLayout = (() => {
  const LIVE = ".tl-explorer, .exercise";
  const [SMALLEST, LARGEST] = [0.4, 2.2];
  const LEGIBLE = 1.1; // times a drawing's own size, at which its words are 16 or 17 pixels tall
  const cells = [...document.querySelectorAll("article > .cell")];
  const live = cells.map((cell) => cell.querySelector(LIVE));

  function copy(element) {
    const still = element.cloneNode(true);
    still.removeAttribute("id");
    const menus = element.querySelectorAll("select");
    still.querySelectorAll("select").forEach((menu, i) => (menu.value = menus[i].value));
    return still;
  }

  function withoutInnerSteps(step) {
    for (const inner of step.querySelectorAll(".tl-step")) inner.remove();
    return step;
  }

  function borrowed(place, show) {
    const all = (selector) => [...cells[place].querySelectorAll(selector)].map(copy);
    if (show === "solution") return all(".exercise > details:last-of-type > :not(summary)");
    if (show === "code") return all(":scope > pre");
    const [first, last = first] = show.split("-").map(Number);
    if (first) return all(".tl-step").slice(first - 1, last).map(withoutInnerSteps);
    return live[place] ? [copy(live[place])] : all(":scope > :is(.output, .prose, p:not(.aside))");
  }

  function fill(slide) {
    for (const part of slide.querySelectorAll("[data-show]")) {
      part.append(...borrowed(part.dataset.cell, part.dataset.show));
      part.className = part.querySelector(".exercise, .prose") ? "words" : "figure";
      part.hidden = !part.children.length;
    }
    for (const part of slide.querySelectorAll(".words:has(img)")) part.className = "figure";
  }

  /** There is one working explorer or answer box. It goes where it is seen, and leaves a copy. */
  function enliven(slide) {
    for (const part of slide.querySelectorAll("[data-show=output]")) {
      const working = live[part.dataset.cell];
      if (!working || part.contains(working)) continue;
      working.replaceWith(copy(working));
      part.replaceChildren(working);
    }
  }

  function overflows(slide) {
    const boxes = slide.querySelectorAll(".parts, .parts > *, .wide, div.math, pre, [style*='overflow-x']");
    return slide.querySelector(".parts").offsetHeight > slide.querySelector(".stage").clientHeight
      || [...boxes].some((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1);
  }

  function largestSize(slide) {
    const fitsAt = (size) => (slide.style.setProperty("--size", size), !overflows(slide));
    let [low, high] = [SMALLEST, LARGEST];
    slide.querySelector(".stage").classList.remove("too-full");
    if (fitsAt(high)) return high;
    while (high - low > 0.03) {
      const middle = (low + high) / 2;
      if (fitsAt(middle)) low = middle;
      else high = middle;
    }
    slide.querySelector(".stage").classList.toggle("too-full", !fitsAt(low));
    return low;
  }

  /** The tallest figure goes beside the rest, if that lets it be clearly larger. */
  function fit(slide) {
    slide.querySelector(".beside")?.classList.remove("beside");
    const stacked = largestSize(slide);
    const parts = [...slide.querySelectorAll(".parts > :not([hidden])")];
    const height = (part) => part.getBoundingClientRect().height;
    const [tallest] = parts.filter((part) => part.matches(".figure")).sort((a, b) => height(b) - height(a));
    if (!tallest || parts.length < 2 || stacked > 1.7 || slide.querySelector(".tl-explorer, .tl-step")) return;
    const before = height(tallest);
    tallest.classList.add("beside");
    if (largestSize(slide) > 1.1 * stacked && height(tallest) > before) return;
    tallest.classList.remove("beside");
    largestSize(slide);
  }

  /** A drawing that would be too small for a room takes space from the headline and the controls. */
  function arrange(slide) {
    fit(slide);
    const onScreen = slide.getBoundingClientRect().width / slide.offsetWidth;
    const isSmall = (drawing) => drawing.getBoundingClientRect().width < LEGIBLE * onScreen * drawing.getAttribute("width");
    if (![...slide.querySelectorAll(".figure :is(svg, img)[width]")].some(isSmall)) return;
    slide.classList.add("crowded");
    fit(slide);
  }

  return { cells, copy, fill, enliven, overflows, fit, arrange };
})();
