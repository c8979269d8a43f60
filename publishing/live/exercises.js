// The forms of the practice questions and the drills. Python judges; this only shows what it says.
import { draw } from "./page.js";

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export function exerciseActions(askInJson, { install, memory, showSolved }) {
  const ask = async (message) => JSON.parse(await askInJson(JSON.stringify(message)));

  async function check(form) {
    const { question, lesson, number } = form.dataset;
    const text = form.elements.answer.value;
    const reply = await ask(question ? { question, text } : { lesson, number: Number(number), text });
    if (reply.outcome === "right") memory.set(`solved ${question ?? `${lesson}/${number}`}`, text);
    showSolved();
    if (form.dataset.number !== number) return; // another problem has been drawn meanwhile

    // These words can quote what the reader typed, so they are only ever set as text.
    const shown = form.querySelector(".live-reply");
    shown.replaceChildren();
    shown.dataset.outcome = reply.outcome;
    if (reply.read) add(shown, "p", { className: "live-read", textContent: `Your answer was read as ${reply.read}.` });
    const words = add(shown, "p", { className: "live-words", textContent: reply.words });
    if (reply.outcome === "needs-install") {
      words.append(" ");
      add(words, "a", { href: install, textContent: "Install the course to check it." });
    }
    if (reply.picture) draw(shown, reply.picture);
  }

  /** The next problem that is not solved yet, after the last one that this reader saw. */
  function nextNumber({ lesson, number, count }) {
    const last = Number(number === "1" ? (memory.get(`seen ${lesson}`) ?? number) : number) || 1;
    const numbers = Array.from({ length: count }, (_, index) => ((last + index) % count) + 1);
    const others = numbers.filter((each) => each !== Number(number));
    return others.find((each) => memory.get(`solved ${lesson}/${each}`) === null) ?? others[0];
  }

  async function drawAnother(box) {
    const form = box.querySelector(".live-check");
    const [lesson, number] = [form.dataset.lesson, nextNumber(form.dataset)];
    const { statement, solution, picture } = await ask({ lesson, number });
    memory.set(`seen ${lesson}`, number);
    form.dataset.number = number;
    form.reset();
    form.querySelector(".live-reply").replaceChildren();
    showSolved();

    // The build wrote this HTML. Nothing that the reader typed is in it.
    const texts = [box.querySelector(".live-statement"), box.querySelector(".live-solution")];
    window.MathJax?.typesetClear?.(texts);
    [texts[0].innerHTML, texts[1].innerHTML] = [statement, solution];
    box.querySelector(".live-picture").replaceChildren();
    draw(box.querySelector(".live-picture"), picture);
    await window.MathJax?.typesetPromise?.(texts);
    box.dispatchEvent(new Event("typeset", { bubbles: true }));
    texts[0].focus({ preventScroll: true });
    texts[0].scrollIntoView({ block: "start" });
  }

  return { check, drawAnother };
}
