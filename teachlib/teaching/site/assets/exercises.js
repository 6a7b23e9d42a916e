// Exercises. Every verdict is Python's: looked up for a plain number or a choice, and else asked for.
function wireExercise(box) {
  const { intervals, otherwise, choices, exercise, judged } = dataOf(box);
  const find = (part) => box.querySelector(part);
  const [form, field, status] = [find("form"), find("input, textarea"), find("[role=status]")];
  const [printed, evidence, editor] = [find(".printed"), find(".evidence"), find(".editor")];
  const numberLines = editor && makeEditor(editor, () => form.requestSubmit());
  const cells = [...document.querySelectorAll("pre.code, .editor textarea")]; // before slides move them
  printed.dataset.heading = say("Your code printed:");
  let shown, checking = false;

  // The page always shows what is in the memory, whether this tab put it there or another did.
  memory.watch(() => {
    const kept = memory.get(box.id);
    const isRehearsal = !editor && onSlides && new Date(kept?.time) < performance.timeOrigin - 1; // the room must not see it
    const entry = (isRehearsal ? null : kept) ?? { answer: field?.defaultValue, correct: null, message: "" };
    if (field && field.value !== entry.answer) field.value = entry.answer;
    if (JSON.stringify(entry) === shown) return;
    shown = JSON.stringify(entry);
    numberLines?.();
    for (const option of box.querySelectorAll("[aria-pressed]")) {
      option.setAttribute("aria-pressed", option.value === entry.answer);
    }
    box.classList.toggle("right", entry.correct === true);
    box.classList.toggle("wrong", entry.correct === false);
    status.textContent = ({ true: "✓ ", false: "✗ " }[entry.correct] ?? "") + retold(entry);
  });

  // A verdict that was given in another language is looked up again, if it can be without Python.
  function retold({ answer, correct, message, language: given = "en" }) {
    if (given === language || !message) return message;
    const again = !editor && lookUp(answer);
    if (again && (again.correct ?? null) === correct) return again.message;
    return correct ? say("Correct.") : say("Not yet. Check it again to see why.");
  }

  field?.addEventListener("input", () => {
    memory.set(box.id, field.value); // a verdict is only ever on the answer that was checked
    if (editor) python.warmUp();
  });
  editor?.addEventListener("focusout", () => field.value.trim() || memory.set(box.id, field.defaultValue));

  function lookUp(typed) {
    if (choices) return choices[typed] && { correct: choices[typed][0], message: choices[typed][1] };
    if (!typed.trim()) return { message: say("Type a number, such as 0.375 or 3/8.") };
    const parts = typed.normalize("NFKC").replace(/[,。]/g, ".").replaceAll("−", "-").split("/");
    const isPlain = (part) => /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(part);
    if (/[²³¹⁰-⁹]/.test(typed) || parts.length > 2 || !parts.every(isPlain)) return null;
    const value = parts[0] / (parts[1] ?? 1); // the one sum done here, so that 3/8 needs no download
    if (!Number.isFinite(value)) return null;
    const [, , correct = false, message = otherwise] = intervals.find(([low, high]) => low <= value && value <= high) ?? [];
    return { correct, message };
  }

  function askPython(answer) {
    if (!editor) {
      return python.ask("number", { exercise, answer }).catch((error) => {
        throw new Error(say("{why} You can still type a plain number, such as 0.375.", { why: error.message }));
      });
    }
    const earlier = cells.slice(0, cells.indexOf(field)).map((cell) => cell.value ?? cell.textContent);
    return python.ask("code", { exercise, judged, answer, earlier }, {
      seconds: 8,
      tooLong: say("Your code ran for 8 seconds, so it was stopped. Look for a loop that never ends."),
      onPrint(text) {
        printed.hidden = false;
        printed.append(text);
      },
    });
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const answer = choices ? event.submitter.value : field.value;
    const known = !editor && lookUp(answer);
    if (known) return memory.set(box.id, answer, known);
    if (checking) return;
    checking = true;
    if (memory.get(box.id)?.answer !== answer) memory.set(box.id, answer);
    printed.hidden = true;
    for (const old of [printed, evidence]) old.replaceChildren();
    box.classList.remove("right", "wrong");
    status.textContent = say("Checking…");
    const verdict = await askPython(answer).catch(({ message }) => ({ message, failed: true }));
    checking = false;
    if (field.value !== answer) return; // it was changed while Python worked
    evidence.innerHTML = verdict.html ?? "";
    if (verdict.failed) status.textContent = verdict.message; // that is no verdict, so an earlier one is kept
    else memory.set(box.id, answer, verdict);
  });
}

document.querySelectorAll(".exercise:has(> form)").forEach(wireExercise);
