// With ?slides in its address, a lesson's page becomes its deck. #7 is slide 7, and #7.2 is that
// slide after two more key presses.
function present(template) {
  const [deck, speaker] = template.content.cloneNode(true).children;
  const slides = [...deck.querySelectorAll(".slide")];
  const stops = slides.flatMap((slide, i) =>
    Array.from({ length: Number(slide.dataset.steps) + 1 }, (_, step) => (
      { slide, step, number: i + 1, name: step ? `${i + 1}.${step}` : `${i + 1}` }
    )));
  const nextLesson = deck.querySelector("[rel=next]");
  const notes = speakerNotes(speaker, slides, nextLesson);
  let at = 0, resting, pressed = false;

  slides.forEach(slideLayout.fill);
  document.body.classList.add("slides");
  document.body.append(deck);

  function show(place) {
    const before = stops[at].slide;
    at = Math.max(0, Math.min(stops.length - 1, place));
    const { slide, step, number, name } = stops[at];
    for (const part of slide.querySelectorAll("[data-step]")) part.inert = part.dataset.step > step;
    if (slide.hidden) {
      if (before.contains(document.activeElement)) document.activeElement.blur();
      before.hidden = true;
      slide.hidden = false;
      slideLayout.enliven(slide);
      slideLayout.arrange(slide);
      changes.takeRecords();
    }
    deck.querySelector(".count").textContent = `${number} / ${slides.length}`;
    if (nextLesson) nextLesson.hidden = at < stops.length - 1;
    history.replaceState(null, "", `#${name}`);
    notes.turnTo(number);
  }

  // What outgrows the slide shrinks at once. It grows back when the hand has let go.
  function refit() {
    if (slideLayout.overflows(stops[at].slide)) slideLayout.fit(stops[at].slide);
    clearTimeout(resting);
    resting = setTimeout(() => (pressed ? refit() : slideLayout.fit(stops[at].slide)), 400);
  }
  const changes = new MutationObserver(refit);
  for (const slide of slides) changes.observe(slide, { childList: true, characterData: true, subtree: true, attributeFilter: ["open", "viewBox"] });
  addEventListener("pointerdown", () => (pressed = true), true);
  for (const end of ["pointerup", "pointercancel", "change"]) addEventListener(end, () => (pressed = false), true);

  const actions = {
    back: () => show(at - 1),
    on: () => show(at + 1),
    first: () => show(0),
    last: () => show(Infinity),
    notes: () => notes.open(actions),
    print: () => print(),
    handout() {
      deck.classList.add("handout");
      print();
    },
    fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    leave: () => location.assign(`${location.pathname}#slide-${stops[at].name}`),
  };
  for (const button of deck.querySelectorAll(".slide-bar button")) button.onclick = actions[button.name];

  obeyKeys(window, actions);
  deck.addEventListener("submit", () => document.activeElement.blur());

  addEventListener("beforeprint", () => {
    for (const slide of slides) slide.hidden = false;
    slides.forEach(slideLayout.arrange);
  });
  addEventListener("afterprint", () => {
    for (const slide of slides) slide.hidden = slide !== stops[at].slide;
    deck.classList.remove("handout");
  });

  const scale = () => deck.style.setProperty("--scale", Math.min(innerWidth / 1280, innerHeight / 720));
  const goToHash = () => show(stops.findIndex(({ name }) => `#${name}` === location.hash));
  addEventListener("resize", scale);
  addEventListener("hashchange", goToHash);
  scale();
  goToHash();
  if (new URLSearchParams(location.search).has("notes")) actions.notes();
}

/** On the lesson's page: come back to where the slides were left, and enter them where one reads. */
function keepPlace(template) {
  const starts = [...template.content.querySelectorAll(".slide")].map((slide) => slideLayout.cells[slide.dataset.cell]);
  const left = location.hash.match(/^#slide-((\d+)[.\d]*)$/);
  if (left && starts[left[2] - 1]) scrollBy(0, starts[left[2] - 1].getBoundingClientRect().top - 60);
  const cameBackTo = scrollY;
  const link = document.querySelector(".tools a");
  link.onclick = () => {
    const reading = scrollY && starts.findLast((cell) => cell.getBoundingClientRect().top < innerHeight / 4);
    link.hash = left && Math.abs(scrollY - cameBackTo) < 50 ? left[1] : starts.indexOf(reading) + 1 || 1;
  };
}

addEventListener("load", () => {
  const template = document.querySelector("template#deck");
  if (!template.content.querySelector(".slide")) return;
  (onSlides ? present : keepPlace)(template);
});
