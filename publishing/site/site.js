// Fits formulas and tables to a phone, once the formulas have been typeset. site.css does the rest.

// A formula that would have to shrink further than this scrolls in its own box.
const LEAST_SCALE = 0.6;

function limitShrinking() {
  for (const formula of document.querySelectorAll(".formulas mjx-container > svg")) {
    formula.style.setProperty("--least-width", `calc(${LEAST_SCALE} * ${formula.getAttribute("width")})`);
  }
}

function turnWideTablesIntoCards() {
  for (const table of document.querySelectorAll(".bd-article table:not(.cards)")) {
    if (table.scrollWidth <= table.parentElement.clientWidth) continue;
    const headings = table.querySelectorAll("th");
    for (const cell of table.querySelectorAll("td")) {
      const heading = Object.assign(document.createElement("span"), { className: "heading" });
      heading.append(...(headings[cell.cellIndex]?.cloneNode(true).childNodes ?? []));
      cell.prepend(heading);
    }
    table.classList.add("cards");
  }
}

window.addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  limitShrinking();
  turnWideTablesIntoCards();
  window.addEventListener("resize", turnWideTablesIntoCards);
  document.addEventListener("typeset", limitShrinking); // a new drill
  document.body.classList.add("fitted");
});
