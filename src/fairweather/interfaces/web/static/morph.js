// Makes what is on screen match fresh HTML in place, so that focus and half-typed text survive.

const SET_HERE = new Set(["open", "aria-busy", "tabindex"]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(shown, fresh) {
  const focused = document.activeElement;
  const holder = focused.closest("[data-holds-focus], main");
  morphChildren(shown, fresh);
  if (document.activeElement !== document.body || focused === document.body) return;
  const heir = focused.isConnected ? focused : document.getElementById(focused.id);
  if (!heir && holder) holder.tabIndex = -1;
  (heir ?? holder)?.focus({ preventScroll: true });
}

function morphChildren(shown, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  const spare = [...shown.childNodes].filter((node) => !node.id || ids.has(node.id));
  const kept = wanted.map((node) => {
    const at = spare.findIndex((old) => old.nodeName === node.nodeName && old.id === node.id);
    return at < 0 ? node : update(spare.splice(at, 1)[0], node);
  });
  const staying = new Set(kept);
  for (const node of [...shown.childNodes]) if (!staying.has(node)) node.remove();
  let next = shown.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else shown.insertBefore(node, next);
  }
}

function update(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
    return shown;
  }
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !SET_HERE.has(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  if (!shown.matches("[data-part], [data-own]")) morphChildren(shown, fresh);
  return shown;
}
