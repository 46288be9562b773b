// Shared helpers, the page state in the URL fragment, and the data that is loaded on demand.

function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function createButton(text, onclick, properties) {
  return createElement("button", { type: "button", onclick, ...properties }, text);
}

function clamp(value, min, max) {
  return Math.min(max, Math.max(min, value));
}

/** The fragment has the form "#anchor&key=value&key=value"; every part is optional. */
const urlState = {
  anchor: "",
  parameters: new URLSearchParams(),
  listeners: new Set(),

  readFragment() {
    const [, anchor = "", query] = /^#?(?:([^=&]*)(?:&|$))?(.*)/.exec(location.hash);
    this.anchor = anchor;
    this.parameters = new URLSearchParams(query);
    this.notifyListeners();
  },

  /** Sets each key of `changes` to its value or array of values; null removes the key. */
  applyChanges(changes, { anchor = this.anchor, addsHistoryEntry = false } = {}) {
    for (const [key, values] of Object.entries(changes)) {
      this.parameters.delete(key);
      [values ?? []].flat().forEach((value) => this.parameters.append(key, value));
    }
    this.anchor = anchor;
    const url = new URL(location.href);
    url.hash = [anchor, this.parameters.toString()].filter(Boolean).join("&");
    try {
      history[addsHistoryEntry ? "pushState" : "replaceState"]({}, "", url);
    } catch (error) {
      // Sandboxed frames and Safari's rate limit reject the update; the page works without it.
      if (error.name !== "SecurityError") throw error;
    }
    this.notifyListeners();
  },

  notifyListeners() {
    this.listeners.forEach((listener) => listener());
  },
};

const dataPartPromises = new Map();
const dataPartResolvers = new Map();

/** Returns a promise of the data part `name`, which is embedded in the page or a file in assets/. */
function loadDataPart(name) {
  if (!dataPartPromises.has(name)) {
    const embeddedPart = document.querySelector(`script[data-part="${name}"]`);
    dataPartPromises.set(name, embeddedPart ? decodeDataPart(embeddedPart.textContent) : requestDataPart(name));
  }
  return dataPartPromises.get(name);
}

function decodeDataPart(base64Gzip) {
  const bytes = Uint8Array.from(atob(base64Gzip), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Uses a script element, since a page loaded from a file: URL cannot use fetch. */
function requestDataPart(name) {
  return new Promise((resolve, reject) => {
    const src = `assets/${name}.js`;
    dataPartResolvers.set(name, resolve);
    document.head.append(createElement("script", { src, onerror: () => reject(new Error(`cannot load ${src}`)) }));
  });
}

window.receiveDataPart = (name, data) => dataPartResolvers.get(name)(data);
