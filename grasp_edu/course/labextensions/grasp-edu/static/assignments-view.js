// Draws the Assignment List. Every string becomes a text node, so a file's name or a cell is never markup.
const stylesheet = element("link", { rel: "stylesheet", href: new URL("assignments.css", import.meta.url) });
document.head.append(stylesheet);

const drawn = new WeakMap();

export function draw(node, state, actions) {
  // Drawing the same thing again would take away the focus and the selection.
  const description = JSON.stringify([state, [...state.messages]]);
  if (drawn.get(node) === description) return;
  drawn.set(node, description);

  const { overview, problem, messages, isBusy } = state;
  const button = (label, onclick, kind = "accept") =>
    element("button", { className: `jp-mod-styled jp-mod-${kind}`, disabled: isBusy, onclick }, label);
  const link = (path) =>
    element("button", { className: "ge-link", onclick: () => actions.open(path) }, path.split("/").pop());

  function assignment(row) {
    const outcome = messages.get(row.name);
    const { feedback } = row;
    return element(
      "section",
      { className: "ge-assignment", ariaLabel: row.name },
      element(
        "header",
        {},
        element("h3", {}, row.name),
        element("span", { className: "ge-notebooks" }, ...row.notebooks.map(link)),
        feedback && button(feedback.is_new ? "Open new feedback" : "Open feedback", () => actions.openFeedback(row)),
        row.can_submit && button("Submit", () => actions.submit(row.name), feedback ? "reject" : "accept"),
      ),
      row.terms && element("p", {}, row.terms),
      row.lacks_files && element("p", {}, "Your copy lacks some of this assignment's files. Press Fetch to get them."),
      message(outcome),
      element(
        "ul",
        { className: "ge-receipts" },
        ...row.receipts
          .filter((receipt) => receipt.text !== outcome?.text)
          .map((receipt) => element("li", { className: receipt.counts ? "ge-counts" : "" }, receipt.text)),
        !row.receipts.length && element("li", {}, "You have not handed this in."),
      ),
    );
  }

  function newsItem({ title, notebooks, remarks, passages, is_folded: isFolded }) {
    return element(
      "details",
      { className: "ge-news", open: !isFolded },
      element("summary", {}, title),
      element("p", { className: "ge-notebooks" }, ...notebooks.map(link)),
      element("ul", {}, ...remarks.map((remark) => element("li", {}, remark))),
      ...passages.map((pieces) => element("pre", {}, ...pieces.map(piece))),
    );
  }

  const news = overview?.news.length > 0 && [element("h2", {}, "What changed"), ...overview.news.map(newsItem)];
  const list = overview && [
    element(
      "header",
      {},
      element("h2", {}, "Assignments"),
      !overview.update && button("Fetch", actions.fetchUpdate, "reject"),
    ),
    ...overview.assignments.map(assignment),
    !overview.assignments.length && element("p", {}, "Your teacher has not released an assignment yet."),
  ];
  const update =
    overview?.update &&
    element(
      "div",
      { className: "ge-message ge-update" },
      element("span", {}, `${overview.update} Fetching keeps your work.`),
      button("Fetch and see what changed", actions.fetchUpdate),
    );
  const parts = [
    message(problem && !messages.size && { kind: "problem", text: problem }),
    message(messages.get("")),
    update,
    ...(state.isNewsFirst ? [news, list] : [list, news]).flat(),
    !overview && !problem && element("p", {}, "Loading…"),
  ];
  node.replaceChildren(element("div", { className: "ge-assignments", ariaBusy: isBusy }, ...parts));
}

function message(outcome) {
  return outcome && element("p", { className: `ge-message ge-${outcome.kind}`, role: "alert" }, outcome.text);
}

function piece([kind, text]) {
  return kind === "same" ? text : element(kind === "added" ? "ins" : "del", {}, text);
}

/** Children that are false or empty are left out. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}
