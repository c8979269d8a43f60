// Continues each slide that is too full on further slides. Only the browser knows how much room words and
// formulas take, so it tries the possible breaks, and takes the set that costs least. Bond, in blocks.py,
// gives the cost of each break.

const SLIDE_COST = 10;
const EMPTINESS_COST = 6;
// A slide may hold this many characters of prose at no cost. Each further hundred has a price.
const EASY_READ = 380;
const CROWDING_COST = 7;
const SMALL_PICTURE_COST = 50;
const FOLDED_CODE_COST = 70;
const OVERFULL_COST = 5000;
const SIZE_COSTS = { large: 0, medium: 6, small: 20 };
// Pictures are drawn for a notebook. This is the least share of that size at which their labels can be read.
const LEAST_SCALE = 0.9;
const GOOD_SCALE = 1.2;
const WIDEST_BESIDE = 700;
const DEMO_BAR_HEIGHT = 46;
const LEAST_CODE_SIZE = 18;

const is = (block, kind) => block?.classList.contains(kind);

/** Put blocks on a page. Say what share of it they fill, or Infinity if they do not fit. */
function arrange(page, blocks, { size, layout }) {
  const flow = page.querySelector(".flow");
  page.className = `page ${size} ${layout}`;
  const column = (members) => {
    const element = Object.assign(document.createElement("div"), { className: "column" });
    element.append(...members);
    return element;
  };
  const at = blocks.findIndex((block) => is(block, "picture"));
  const [before, after] = [blocks.slice(0, at), blocks.slice(at + 1)];
  if (at < 0) flow.replaceChildren(column(blocks));
  else if (layout === "beside") flow.replaceChildren(blocks[at], column([...before, ...after]));
  else flow.replaceChildren(column(before), blocks[at], column(after));

  const boxes = [flow, ...flow.querySelectorAll(".column, pre")];
  const tooWide = boxes.some((box) => box.scrollWidth > box.clientWidth);
  if (tooWide || flow.scrollHeight > flow.clientHeight) return Infinity;
  return at < 0 ? flow.firstChild.offsetHeight / flow.clientHeight : 1;
}

/**
 * The cheapest way to show these blocks on one page, or undefined if there is none. Each try is slow, so it
 * skips the looks that cost `budget` or more, and those in `tooFull`, which could not hold fewer blocks.
 */
function bestLook(page, blocks, budget = Infinity, tooFull = new Set()) {
  const pictures = blocks.filter((block) => is(block, "picture"));
  if (pictures.length > 1) return undefined;
  const narrow = blocks.length > 1 && pictures[0]?.dataset.width <= WIDEST_BESIDE;
  const prose = blocks.filter((block) => is(block, "words") || is(block, "table"));
  const characters = prose.reduce((sum, block) => sum + block.textContent.length, 0);
  const crowding = (CROWDING_COST * Math.max(0, characters - EASY_READ)) / 100;
  let best;
  for (const [size, sizeCost] of Object.entries(SIZE_COSTS)) {
    for (const layout of narrow ? ["beside", "stacked"] : ["stacked"]) {
      if (best?.cost <= crowding + sizeCost) return best;
      if (budget <= crowding + sizeCost) return best ?? { cost: Infinity };
      const filled = tooFull.has(size + layout) ? Infinity : arrange(page, blocks, { size, layout });
      if (filled > 1) {
        tooFull.add(size + layout);
        continue;
      }
      const shrunk = pictures.length ? Math.max(0, GOOD_SCALE - scaleOf(pictures[0])) : 0;
      const cost = crowding + sizeCost + EMPTINESS_COST * (1 - filled) ** 2 + SMALL_PICTURE_COST * shrunk;
      if (!best || cost < best.cost) best = { blocks, size, layout, cost };
    }
  }
  if (best || !blocks.some((block) => block.querySelector(".source + .printed"))) return best;
  // Better a result without its code, than one without the words that introduce it.
  return Object.keys(SIZE_COSTS)
    .map((size) => ({ blocks, size, layout: "folded", cost: crowding + SIZE_COSTS[size] + FOLDED_CODE_COST }))
    .find((look) => arrange(page, blocks, look) <= 1);
}

function scaleOf(picture) {
  const image = picture.querySelector("img");
  const width = Math.min(image.clientWidth, (image.clientHeight * image.naturalWidth) / image.naturalHeight);
  return width / picture.dataset.width;
}

/** Make a block fit a page on its own, if anything can. */
function prepare(page, block) {
  if (is(block, "picture")) {
    const image = block.querySelector("img");
    const width = Math.min(image.getAttribute("width") ?? image.naturalWidth, 1190);
    const height = Math.min((width * image.naturalHeight) / image.naturalWidth, 600);
    const label = block.querySelector(".live-bar") ? DEMO_BAR_HEIGHT : 0;
    block.dataset.width = width;
    block.style.setProperty("--least-height", `${LEAST_SCALE * height + label}px`);
    block.style.setProperty("--width-beside", `${Math.max(540, 0.95 * width)}px`);
  }
  for (const code of block.querySelectorAll("pre")) {
    // A monospaced letter is at most 0.61 of its size wide, and the page has 1,160 pixels for a line.
    const longest = Math.max(...code.textContent.split("\n").map((line) => line.length));
    const size = Math.floor(1160 / 0.61 / longest);
    code.style.setProperty("--widest-code", `${Math.max(LEAST_CODE_SIZE, size)}px`);
    code.classList.toggle("wrapped", size < LEAST_CODE_SIZE);
  }
  if (is(block, "formula") && !bestLook(page, [block])) block.classList.add("squeezed");
}

/** The picture, printed result or formula that the words at `start` explain, to show again beside them. */
function reminderFor(blocks, start) {
  if (!is(blocks[start], "words") || is(blocks[start], "runs-on") || blocks[start].dataset.bond < 0) return;
  const shown = blocks[start - 1];
  if (!["picture", "result", "formula"].some((kind) => is(shown, kind))) return;
  const printedByPicture = is(blocks[start - 2], "picture") && shown.querySelector(".printed:only-child");
  const reminder = (printedByPicture ? blocks[start - 2] : shown).cloneNode(true);
  reminder.classList.add("reminder");
  reminder.classList.remove("veiled");
  return reminder;
}

/** The cheapest division of the blocks among pages. */
function paginate(page, blocks, opening) {
  const best = [{ cost: 0, looks: [] }]; // best[n] places the first n blocks
  blocks.forEach((first, start) => {
    const bond = start ? Number(first.dataset.bond) : 0;
    const reminder = start ? reminderFor(blocks, start) : opening;
    const offer = (end, look, breakCost) => {
      const cost = best[start].cost + SLIDE_COST + look.cost + breakCost;
      if (!best[end] || cost < best[end].cost) best[end] = { cost, looks: [...best[start].looks, look] };
    };
    offer(start + 1, { blocks: [first], size: "small", layout: "overfull", cost: OVERFULL_COST }, bond);
    // A reminder mends most of a break's harm, and a question is far better with its picture.
    const choices = [[[], bond], ...(reminder ? [[[reminder], start ? bond / 4 : -30]] : [])];
    for (const [lead, breakCost] of choices) {
      const tooFull = new Set();
      for (let end = start + 1; end <= blocks.length; end++) {
        const budget = (best[end]?.cost ?? Infinity) - best[start].cost - SLIDE_COST - breakCost;
        const look = bestLook(page, [...lead, ...blocks.slice(start, end)], budget, tooFull);
        if (!look) break;
        offer(end, look, breakCost);
      }
    }
  });
  return best[blocks.length].looks;
}

/** Keep a veiled block, and those after it, for the next key press. */
function veil(blocks) {
  let presses = 0;
  for (const block of blocks.slice(1)) {
    if (is(block, "veiled")) presses++;
    if (!presses) continue;
    block.classList.add("fragment");
    block.dataset.fragmentIndex = presses;
  }
}

function divide(section) {
  const page = section.querySelector(".page");
  const opening = page.querySelector(".reminder");
  const blocks = [...page.querySelectorAll(".lesson-block:not(.reminder)")];
  section.style.display = "block";
  for (const block of page.querySelectorAll(".lesson-block")) prepare(page, block);
  const looks = paginate(page, blocks, opening);
  for (const look of looks) {
    const leavesRoom = arrange(page, look.blocks, { ...look, size: "huge" }) < 0.75;
    if (leavesRoom) look.size = "huge";
  }
  page.querySelector(".flow").replaceChildren();
  section.style.display = "";
  for (const look of looks) {
    const slide = section.cloneNode(true);
    section.before(slide);
    arrange(slide.querySelector(".page"), look.blocks, look);
    veil(look.blocks);
    const demo = opening?.querySelector("[data-call]");
    if (demo && !slide.querySelector("[data-call]")) slide.querySelector(".page").append(demo.cloneNode(true));
  }
  section.remove();
}

/** Never begin a line with the unit or the comma that follows a formula. */
function tieToFormulas() {
  for (const formula of document.querySelectorAll(".math.inline, .words code")) {
    const ending = formula.nextSibling?.data?.match(/^( ([mµ]?m|N|s|k?g)\b|[,.;:?)°])+/)?.[0];
    if (!ending) continue;
    const tied = Object.assign(document.createElement("span"), { className: "tied" });
    formula.nextSibling.deleteData(0, ending.length);
    formula.replaceWith(tied);
    tied.append(formula, ending);
  }
}

async function start() {
  await MathJax.startup.defaultPageReady();
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  tieToFormulas();
  document.querySelectorAll("section:not(.title)").forEach(divide);
  const look = { width: 1280, height: 720, margin: 0, center: false, transition: "none", slideNumber: "c/t" };
  await Reveal.initialize({ ...look, controls: false, hash: true, scrollActivationWidth: null });
}

window.MathJax = {
  startup: { pageReady: start },
  options: { enableMenu: false },
};
