// What floats over the page: a button's reply at the foot, and new notices at the top.
import { parse } from "./morph.js";
import { request } from "./sync.js";

const TOAST_MS = 10000;

const main = document.getElementById("main");
const toast = document.getElementById("toast");
const news = document.getElementById("news");
let toastTimer, beforeToast;
let newestShown = main.dataset.notice;
let newestDismissed = newestShown;

function empty(holder, heir) {
  if (holder.contains(document.activeElement)) (heir?.isConnected ? heir : main).focus({ preventScroll: true });
  holder.replaceChildren();
}

export function dismissToast() {
  empty(toast, beforeToast);
}

export function dismissNews() {
  newestDismissed = newestShown;
  empty(news);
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

main.addEventListener("refreshed", async () => {
  const newest = main.dataset.notice;
  if (!newest || newest === newestShown) return;
  newestShown = newest;
  const response = await request(`parts/news?after=${newestDismissed}&page=${main.className}`);
  if (response) news.replaceChildren(parse(response.text));
});
