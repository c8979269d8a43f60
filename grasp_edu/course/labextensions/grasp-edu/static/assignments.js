// A student's Assignment List on a class server: what its buttons do, and the notices of new work and feedback.
// assignments-view.js draws it, and course/hub/assignment_list.py answers its requests.
import { draw } from "./assignments-view.js";
import * as documents from "./documents.js";

const OPEN = "grasp-edu:open-assignment-list";
const MILLISECONDS_BETWEEN_LOOKS = 10_000;

/** A failure whose message is one sentence for the student. */
class Problem extends Error {}

export async function makePlugin(importShared) {
  const { ILayoutRestorer } = await importShared("@jupyterlab/application");
  const { Dialog, Notification, WidgetTracker, showDialog } = await importShared("@jupyterlab/apputils");
  const { IMainMenu } = await importShared("@jupyterlab/mainmenu");
  const { ServerConnection } = await importShared("@jupyterlab/services");
  const { Menu, Widget } = await importShared("@lumino/widgets");

  function activate(app, mainMenu, restorer) {
    const settings = app.serviceManager.serverSettings;
    const tracker = new WidgetTracker({ namespace: "grasp-edu-assignments" });
    // `messages` holds the outcome of the last button, under an assignment's name or under "" for the page.
    const state = { overview: null, problem: "", messages: new Map(), isBusy: false, isNewsFirst: false };
    const notices = new Map();
    const actions = { submit, fetchUpdate, openFeedback, open };
    let page = null;
    let latestLook = 0;

    async function ask(action, name) {
      const address = `${settings.baseUrl}assignments${action ? `/${action}` : ""}`;
      const request = action ? { method: "POST", body: JSON.stringify({ assignment_id: name }) } : {};
      const response = await ServerConnection.makeRequest(address, request, settings).catch(() => null);
      const answer = response?.ok ? await response.json().catch(() => null) : null;
      if (answer?.problem) throw new Problem(answer.problem);
      if (answer) return answer;
      const lead = action === "submit" ? `There is no receipt for ${name}` : "That did not work";
      throw new Problem(`${action ? lead : "This list may be out of date"}: ${reasonFor(response)}.`);
    }

    async function refresh() {
      const look = ++latestLook;
      try {
        const overview = await ask();
        if (look !== latestLook) return;
        Object.assign(state, { overview, problem: "" });
        forgetOutdatedReceipts();
        await replaceOpenFeedback();
        showNotices();
      } catch (error) {
        state.problem = sentenceFor(error);
      }
      redraw();
    }

    /** What a receipt says changes when the teacher reopens the assignment or gives an extension. */
    function forgetOutdatedReceipts() {
      for (const { name, receipts } of state.overview.assignments) {
        const shown = state.messages.get(name);
        if (!shown || shown.kind === "problem") continue;
        if (!receipts.some((receipt) => receipt.text === shown.text)) state.messages.delete(name);
      }
    }

    function redraw() {
      if (page && !page.isDisposed) draw(page.node, state, actions);
    }

    /** Do what one button asks, and show its outcome beside that button. */
    async function press(name, work) {
      if (state.isBusy) return;
      state.isBusy = true;
      state.messages.clear();
      redraw();
      try {
        await work();
      } catch (error) {
        state.messages.set(name, { kind: "problem", text: sentenceFor(error) });
        showPage();
      }
      await refresh();
      state.isBusy = false;
      redraw();
    }

    /** Save the open documents in some folders, or throw a Problem that begins with `lead`. */
    async function saveFirst(folders, lead) {
      const isInside = (path) => folders.some((folder) => path.startsWith(folder));
      const elsewhere = (await documents.unsavedElsewhere(settings.baseUrl)).find(isInside);
      if (elsewhere) {
        throw new Problem(
          `${lead}: ${elsewhere} has unsaved changes in another browser tab, so save or close it there and try again.`,
        );
      }
      const opened = documents.openDocuments(app, "").filter((context) => isInside(context.path));
      const reason = await documents.saveAll(app, opened);
      if (reason) throw new Problem(`${lead}: ${reason}.`);
      return opened;
    }

    function submit(name) {
      return press(name, async () => {
        await saveFirst([`exercises/${name}/`], `${name} was NOT handed in`);
        await refresh(); // the deadline may have passed since the last look
        const { warning } = state.overview.assignments.find((row) => row.name === name) ?? {};
        if (warning && !(await confirmLate(name, warning))) return;
        const { receipt, counts } = await ask("submit", name);
        state.messages.set(name, { kind: counts ? "done" : "warning", text: receipt });
      });
    }

    async function confirmLate(name, warning) {
      const buttons = [
        Dialog.cancelButton({ label: "Keep the earlier hand-in" }),
        Dialog.warnButton({ label: "Hand in late" }),
      ];
      const title = `Hand in ${name} again, after its due date?`;
      return (await showDialog({ title, body: warning, buttons, defaultButton: 0 })).button.accept;
    }

    function fetchUpdate() {
      return press("", async () => {
        let hasNews;
        app.shell.node.inert = true; // whatever was typed between saving and reloading would be lost
        try {
          const opened = await saveFirst(["lessons/", "exercises/"], "Nothing was fetched");
          try {
            ({ has_news: hasNews } = await ask("fetch"));
          } finally {
            await reloadAll(opened);
          }
        } finally {
          app.shell.node.inert = false;
        }
        if (hasNews) await showNews();
        else state.messages.set("", { kind: "done", text: "Your copy of the course is up to date." });
      });
    }

    /** A running cell may have added output since the save, but the student has typed nothing. */
    async function reloadAll(contexts) {
      for (const context of contexts) {
        if (await documents.hasChangedOnDisk(app, context)) await context.revert();
      }
    }

    /** Only a click counts as reading. A restored page is visible for a moment before a lesson covers it. */
    async function showNews() {
      await ask("read_news").catch(() => {}); // at worst, the notice is shown once more
      state.isNewsFirst = true;
      showPage();
      redraw();
      page.node.scrollTop = 0;
    }

    function open(path) {
      return app.commands.execute("docmanager:open", { path });
    }

    function openFeedback({ name, feedback }) {
      return press(name, async () => {
        await fetchFeedback(name, feedback);
        await open(feedback.path);
      });
    }

    async function fetchFeedback(name, feedback) {
      await ask("fetch_feedback", name);
      await documents.reloadChanged(app, documents.openDocuments(app, feedback.path));
    }

    async function replaceOpenFeedback() {
      for (const { name, feedback } of state.overview.assignments) {
        if (!feedback?.is_new || !documents.openDocuments(app, feedback.path).length) continue;
        await fetchFeedback(name, feedback);
        feedback.is_new = false;
        Notification.info(`Your feedback on ${name} has changed, and its tab shows the new version.`, {
          autoClose: 15_000,
        });
      }
    }

    /** Keep one notice for each thing that waits. One that the student has closed does not come back. */
    function showNotices() {
      const { update, is_news_read: isNewsRead, assignments } = state.overview;
      const wanted = new Map();
      if (update) {
        wanted.set(update, { text: update, label: "Fetch and see what changed", callback: fetchUpdate });
      } else if (!isNewsRead) {
        const text = "Your copy of the course has been updated, and your work is kept.";
        wanted.set(text, { text, label: "See what changed", callback: showNews });
      }
      for (const row of assignments.filter((row) => row.feedback?.is_new)) {
        const text = `You have new feedback on ${row.name}.`;
        wanted.set(row.feedback.version, { text, label: "Open feedback", callback: () => openFeedback(row) });
      }
      for (const [key, id] of notices) {
        if (wanted.has(key)) continue;
        Notification.dismiss(id);
        notices.delete(key);
      }
      for (const [key, { text, label, callback }] of wanted) {
        if (notices.has(key)) continue;
        notices.set(key, Notification.info(shortened(text), { autoClose: false, actions: [{ label, callback }] }));
      }
    }

    function showPage() {
      if (!page || page.isDisposed) {
        page = new Widget();
        page.id = "grasp-edu-assignments";
        page.node.tabIndex = -1;
        Object.assign(page.title, { label: "Assignments", closable: true });
        app.shell.add(page, "main");
        tracker.add(page);
        redraw();
      }
      app.shell.activateById(page.id);
      page.node.focus();
      refresh();
    }

    function showList() {
      state.isNewsFirst = false;
      state.messages.clear();
      showPage();
    }

    app.commands.addCommand(OPEN, { label: "Assignment List", execute: showList });
    restorer?.restore(tracker, { command: OPEN, name: () => "list" });
    // Every homework tells its reader to look in this menu.
    const menu = new Menu({ commands: app.commands });
    menu.title.label = "Nbgrader";
    menu.addItem({ command: OPEN });
    mainMenu.addMenu(menu, true, { rank: 90 });

    documents.announceUnsavedWork(app, settings.baseUrl);
    app.restored.then(() => {
      const look = () => document.hidden || state.isBusy || refresh();
      look();
      setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
      document.addEventListener("visibilitychange", look);
      app.shell.currentChanged.connect(look);
    });
  }

  return {
    id: "grasp-edu:assignments",
    autoStart: true,
    requires: [IMainMenu],
    optional: [ILayoutRestorer],
    activate,
  };
}

function reasonFor(response) {
  if (!response) return "the server cannot be reached, so check your connection and try again";
  if ([401, 403].includes(response.status) || response.redirected) {
    return "you are signed out or your server has stopped, so sign in again in a new browser tab, and then try again here";
  }
  if (response.status === 500) return "the server has a fault, so try again, and tell your teacher if it stays";
  return "your server has stopped, so start it from File ▸ Hub Control Panel, and then try again here";
}

function sentenceFor(error) {
  if (error instanceof Problem) return error.message;
  console.error(error);
  return "That did not work because of a fault in this page, so save your work, reload the page and try again.";
}

/** JupyterLab cuts a notice off after 140 characters. The page has the whole sentence. */
function shortened(text) {
  return text.length > 140 ? "Your teacher has released new or corrected lessons and assignments." : text;
}
