// All that the page remembers, apart from its answers. Only `update` changes it, and then the page is drawn again.

/** @type {Readonly<PageState>} */
export const state = {
  kind: "guide",
  revision: "",
  worldsRevision: "",
  isReachable: true,
  address: location.hash,
  settings: stored("sessionStorage", "settings") ?? {},
  statuses: stored("sessionStorage", "statuses") ?? [],
  theme: stored("localStorage", "theme"),
  search: "",
  isListOpen: false,
  opened: [],
  pickedItems: {},
  prefersLog: null,
  roll: null,
  dismissedRevision: null,
};

/** @type {(() => void)[]} */
const listeners = [];
let isDrawDue = false;

/** @param {() => void} listener */
export function onUpdate(listener) {
  listeners.push(listener);
}

/** Several updates in a row are drawn once. @param {Partial<PageState>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (changes.settings) store("sessionStorage", "settings", changes.settings);
  if (changes.statuses) store("sessionStorage", "statuses", changes.statuses);
  if (changes.theme) store("localStorage", "theme", changes.theme);
  if (isDrawDue) return;
  isDrawDue = true;
  queueMicrotask(() => {
    isDrawDue = false;
    listeners.forEach((listener) => listener());
  });
}

/** Whether the reader has opened this list or section. @param {string} name */
export function isOpen(name) {
  return state.opened.includes(name);
}

/** @param {string} name @param {boolean} open */
export function setOpen(name, open) {
  const others = state.opened.filter((other) => other !== name);
  update({ opened: open ? [...others, name] : others });
}

/** @param {"sessionStorage" | "localStorage"} storage @param {string} name */
export function stored(storage, name) {
  try {
    return JSON.parse(window[storage].getItem(`lootsmith ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"sessionStorage" | "localStorage"} storage @param {string} name @param {unknown} value
 */
export function store(storage, name, value) {
  try {
    window[storage].setItem(`lootsmith ${name}`, JSON.stringify(value));
  } catch {
    // A browser may forbid storage. The page then only forgets on a reload.
  }
}
