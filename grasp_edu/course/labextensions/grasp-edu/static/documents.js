// The documents that are open in JupyterLab: saving them, and keeping them the same as their files.

/** The contexts of the open documents whose paths begin with `prefix`. Views of one file share a context. */
export function openDocuments(app, prefix) {
  const widgets = [...app.shell.widgets("main"), ...app.shell.widgets("down")];
  const contexts = new Set(widgets.map((widget) => widget.context));
  return [...contexts].filter((context) => context?.isReady && context.path.startsWith(prefix));
}

/** Whether the file has changed since the document was read or saved. A file that is gone has not. */
export async function hasChangedOnDisk(app, context) {
  const file = await app.serviceManager.contents.get(context.path, { content: false }).catch(() => null);
  return file !== null && file.last_modified !== context.contentsModel.last_modified;
}

export async function reloadChanged(app, contexts) {
  for (const context of contexts) {
    if ((await hasChangedOnDisk(app, context)) && !context.model.dirty) await context.revert();
  }
}

/** Save each document that needs it. Return "", or the reason why one is not saved and what to do. */
export async function saveAll(app, contexts) {
  for (const context of contexts) {
    // A picture or a table that a notebook has written again is newer than its tab. Between two versions
    // of a notebook, only the student can choose.
    const isInDoubt = context.path.endsWith(".ipynb") && (await hasChangedOnDisk(app, context));
    if (!context.model.dirty && !isInDoubt) continue;
    try {
      // If the file has changed too, JupyterLab asks the student which version to keep.
      await context.save();
    } catch (error) {
      if (error.name === "ModalCancelError") {
        return `${context.path} differs from its file on the disk, so try again and choose which version to keep`;
      }
      return `${context.path} could not be saved, so keep its tab open, check your connection and your disk space, and try again`;
    }
  }
  return "";
}

// One browser tab cannot save another's documents. So each holds a lock for every document that has unsaved
// changes, which the other tabs can see. The browser drops the locks when their tab closes.
const THIS_TAB = String(Math.random());

export function announceUnsavedWork(app, server) {
  const watched = new WeakSet();
  app.shell.currentChanged.connect(() => {
    const context = app.shell.currentWidget?.context;
    if (!context || watched.has(context)) return;
    watched.add(context);
    let lock = null;
    function update() {
      lock?.release();
      lock = null;
      if (context.isDisposed || !context.model.dirty) return;
      lock = {};
      const released = new Promise((resolve) => (lock.release = resolve));
      navigator.locks?.request(["unsaved", server, THIS_TAB, context.path].join("\n"), () => released);
    }
    context.model.stateChanged.connect((_, change) => change.name === "dirty" && update());
    context.pathChanged.connect(update);
    context.disposed.connect(update);
  });
}

/** The paths of the documents that have unsaved changes in this browser's other tabs. */
export async function unsavedElsewhere(server) {
  const locks = (await navigator.locks?.query())?.held ?? [];
  return locks
    .map((lock) => lock.name.split("\n"))
    .filter(([kind, owner, tab]) => kind === "unsaved" && owner === server && tab !== THIS_TAB)
    .map((parts) => parts[3]);
}
