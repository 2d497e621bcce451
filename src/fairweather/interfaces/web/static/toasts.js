// A button's reply, which floats at the foot of the page.

const TOAST_MS = 10000;

const main = document.getElementById("main");
const toast = document.getElementById("toast");
let toastTimer, beforeToast;

/** False if there was none. */
export function dismissToast() {
  if (!toast.firstChild) return false;
  const heir = beforeToast?.isConnected ? beforeToast : main;
  if (toast.contains(document.activeElement)) heir.focus({ preventScroll: true });
  toast.replaceChildren();
  return true;
}

export function showToast(content) {
  dismissToast();
  toast.append(content);
  beforeToast = document.activeElement;
  toast.querySelector(".asks .buttons :is(input, button)")?.focus();
  clearTimeout(toastTimer);
  const expire = () => {
    if (toast.matches(":hover, :focus-within")) toastTimer = setTimeout(expire, TOAST_MS);
    else if (!toast.querySelector(".stays")) dismissToast();
  };
  toastTimer = setTimeout(expire, TOAST_MS);
}
