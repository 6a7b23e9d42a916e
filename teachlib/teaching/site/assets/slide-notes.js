// The speaker's notes, in a second window. `speaker` is its content, from deck.html.
function speakerNotes(speaker, slides, nextLesson) {
  const find = (part) => speaker.querySelector(part);
  const headline = (slide) => slide?.querySelector("h2").cloneNode(true).childNodes ?? [];
  const isOpen = () => view && !view.closed;
  let view, number;

  function open(actions) {
    view = window.open("", "notes", "popup,width=720,height=640");
    if (!view) return;
    const styles = [...document.querySelectorAll("link[rel=stylesheet]")].map(({ href }) => `<link rel="stylesheet" href="${href}">`);
    view.document.open();
    view.document.write(`<!doctype html><html lang="${language}"><base target="_blank">${styles.join("")}<body class="notes">`);
    view.document.close();
    view.document.title = document.title;
    view.document.body.append(speaker);
    obeyKeys(view, actions);
    turnTo(number);
  }

  function turnTo(slideNumber) {
    number = slideNumber;
    if (!isOpen()) return;
    const slide = slides[number - 1];
    // A slide with no notes of its own goes on with those of the one before.
    const noted = slides.slice(0, number).findLast(({ dataset }) => dataset.notes !== "[]") ?? slide;
    const said = JSON.parse(noted.dataset.notes).map((place) => slideLayout.cells[place]);
    const waiting = slide.querySelectorAll(".words[inert]");
    find("header b").replaceChildren(`${number} / ${slides.length} · `, ...headline(slide));
    find(".said").replaceChildren(...[...said, ...waiting].map(slideLayout.copy));
    find(".said").scrollTop = 0;
    find("footer b").replaceChildren(...headline(slides[number]));
    for (const fold of speaker.querySelectorAll("details")) fold.open = true;
  }

  const tick = () => (find("time").textContent = new Date().toLocaleTimeString([], { timeStyle: "short" }));
  setInterval(tick, 10_000);
  tick();

  // The window follows to the next lesson, unless the pages come straight from a folder.
  addEventListener("pagehide", () => nextLesson?.search === "?slides&notes" || view?.close());
  nextLesson?.addEventListener("click", () => {
    if (isOpen() && location.protocol !== "file:") nextLesson.search = "?slides&notes";
  });

  return { open, turnTo };
}
