// Makes what is on screen match fresh HTML in place, so that focus and half-typed text survive.
// The work is Idiomorph's. This says which state belongs to the browser and must be left alone.

const SET_HERE = new Set(["open", "aria-busy", "tabindex"]);
const TYPED = new Set(["value", "checked"]);

const callbacks = {
  beforeNodeMorphed(shown, fresh) {
    if (shown.isEqualNode(fresh) || shown.matches?.("[data-own]")) return false;
    if (shown.matches?.("[data-part]")) {
      Object.assign(shown.dataset, fresh.dataset); // its content is fetched apart
      return false;
    }
    // A field shows a new default only while the user has not changed it.
    if (shown.matches?.("input")) {
      if (shown.defaultValue !== fresh.defaultValue) shown.defaultValue = fresh.defaultValue;
      shown.defaultChecked = fresh.defaultChecked;
    }
  },
  beforeAttributeUpdated(name, shown, change) {
    if (TYPED.has(name) && shown.matches("input")) return false;
    return !(change === "remove" && SET_HERE.has(name));
  },
};

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(shown, fresh) {
  const focused = document.activeElement;
  const holder = focused.closest("[data-holds-focus], main");
  Idiomorph.morph(shown, [...fresh.childNodes], { morphStyle: "innerHTML", callbacks });
  if (document.activeElement !== document.body || focused === document.body) return;
  const heir = focused.isConnected ? focused : document.getElementById(focused.id);
  if (!heir && holder) holder.tabIndex = -1;
  (heir ?? holder)?.focus({ preventScroll: true });
}
