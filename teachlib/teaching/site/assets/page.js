// What every page needs: a few helpers, and the layout that CSS cannot do alone.
const dataOf = (element) => JSON.parse(element.querySelector(":scope > script").textContent);
const onSlides = new URLSearchParams(location.search).has("slides");
const language = document.documentElement.lang;
const WORDS = dataOf(document.head);

/** The sentence in the page's language, with the values put in its {places}. */
const say = (sentence, values) => WORDS[sentence].replace(/\{(\w+)\}/g, (_, name) => values[name]);

function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

{
  // Whatever is too wide is first set closer. If it still scrolls, it says so, and takes the keyboard.
  const BOXES = "article :is(pre, .wide, div.math, [style*='overflow'])";
  const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
  let waiting = false, width;

  function fit() {
    waiting = false;
    const boxes = [...document.querySelectorAll(BOXES)];
    if (width !== innerWidth) for (const box of boxes) box.classList.remove("close", "scrolls");
    width = innerWidth;
    for (const box of boxes.filter(overflows)) box.classList.add("close");
    for (const [box, scrolls] of boxes.map((box) => [box, overflows(box)])) {
      box.classList.toggle("scrolls", scrolls);
      if (!scrolls) continue;
      box.tabIndex = 0;
      box.dataset.sign = say("Scroll sideways to see all of this.");
    }
  }

  function fitSoon() {
    if (!waiting) waiting = requestAnimationFrame(fit);
  }

  if (!onSlides) {
    new MutationObserver(fitSoon).observe(document.body, { childList: true, subtree: true });
    for (const event of ["load", "resize", "toggle"]) addEventListener(event, fitSoon, true);
    fit();
  }
}

// The contents are always open beside a wide page. Over a narrow one, they close when a link is followed.
{
  const [contents, wide] = [document.querySelector("nav details"), matchMedia("(min-width: 1000px)")];
  const reset = () => (contents.open = wide.matches);
  wide.onchange = reset;
  contents.addEventListener("click", ({ target }) => target.closest("a") && reset());
  reset();
}

// The switch of language leads to the same slide or sheet, or to the cell that is being read.
for (const event of ["click", "auxclick", "contextmenu"]) {
  addEventListener(event, ({ target }) => {
    if (!target.matches?.(".switch")) return;
    const reading = scrollY && [...document.querySelectorAll(".cell")].find((cell) => cell.getBoundingClientRect().bottom > innerHeight / 2);
    target.search = location.search;
    target.hash = reading ? reading.id : location.hash.replace(/^#cell-.*/, "");
  });
}
