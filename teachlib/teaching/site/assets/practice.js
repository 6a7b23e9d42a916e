// Practice sheets. The address names the sheet, as #7 or #gaps-7, so that Back, reload and links all work.
{
  const [form, said, sheet, key, begun] = ["pick-sheet", "said", "sheet", "key", "begun"].map((id) => document.getElementById(id));
  const wanted = () => location.hash.match(/^#(([a-z]+-)?\d{1,30})$/)?.[1];

  async function open() {
    const name = wanted();
    sheet.replaceChildren();
    key.hidden = true;
    said.textContent = name ? say("Making the sheet…") : (python.whyNot ?? "");
    if (!name) return;
    const [seed, topic = ""] = name.split("-").reverse();
    [form.elements[0].value, form.elements.topic.value] = [seed, topic];
    try {
      const made = await python.ask("sheet", { seed, topic: topic || "id3" });
      if (name !== wanted()) return;
      sheet.innerHTML = made.html;
      key.lastChild.innerHTML = made.key;
      sheet.querySelectorAll(".exercise").forEach(wireExercise);
      said.textContent = "";
      key.hidden = key.open = false;
    } catch (error) {
      said.textContent = error.message;
    }
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const name = [form.elements.topic.value, form.elements[0].value.normalize("NFKC").trim()].filter(Boolean).join("-");
    if (name === wanted()) open();
    else location.hash = name;
  };
  addEventListener("hashchange", open);
  open();

  const listed = new Set();
  memory.watch(() => {
    for (const seed of memory.all().map(({ name }) => name.match(/^sheet-(.+)-\d+$/)?.[1])) {
      if (!seed || listed.has(seed)) continue;
      listed.add(seed);
      begun.append(" ", Object.assign(document.createElement("a"), { href: `#${seed}`, textContent: seed, className: "button" }));
    }
    if (!wanted()) begun.hidden = !listed.size; // or it would push the open sheet down
  });
}
