// Wires up the attributes that the templates use. The server decides everything else.
import { parse } from "./morph.js";
import { load, loadParts, refresh, request, watchForChanges } from "./sync.js";
import { dismissNews, dismissToast, showToast } from "./toasts.js";
import "./readout.js";

const TYPING_MS = 120;
const TOO_LONG = "That is too long to send. Shorten it and try again.";

const dialog = document.getElementById("dialog");
const box = () => document.getElementById("ask");
let lastAsked = Promise.resolve();
let previews = 0;

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

function whenTypingPauses(work) {
  let timer;
  return (...args) => {
    clearTimeout(timer);
    timer = setTimeout(work, TYPING_MS, ...args);
  };
}

/** True if it was done. A failure in a dialog is shown there, with what was typed kept. */
async function post(source, fields) {
  if (source.ariaBusy) return false;
  source.ariaBusy = "true";
  const wasInReplies = source.closest("#replies");
  const response = await request(`do/${source.dataset.post}`, fields);
  const refusal = `<div class="toast stays"><p class="error">${TOO_LONG}</p></div>`;
  const { failed, html } = response?.ok
    ? JSON.parse(response.text)
    : { failed: true, html: response?.status === 413 ? refusal : "" };
  const content = parse(html);
  if (dialog.contains(source) && failed) {
    const error = content.querySelector(".error") ?? document.getElementById("offline").textContent;
    dialog.querySelector(".sheet-error").replaceChildren(error);
  } else {
    if (dialog.contains(source)) dialog.close();
    if (html) showToast(content);
  }
  await refresh();
  source.ariaBusy = null;
  if (wasInReplies && !source.isConnected) box().focus();
  return !failed;
}

function fieldsOf(form) {
  const isChanged = (control) =>
    control.options ? !control.selectedOptions[0].defaultSelected : control.value !== control.defaultValue;
  const typed = [...form.elements]
    .filter((control) => control.name && (!("changes" in form.dataset) || isChanged(control)))
    .map((control) => [control.name, control.value]);
  const { call, fields = "{}" } = form.dataset;
  if (!call) return { ...JSON.parse(fields), ...Object.fromEntries(typed) };
  const { action, args } = JSON.parse(call);
  return { calls: [{ action, args: { ...args, ...Object.fromEntries(typed) } }] };
}

async function preview() {
  const turn = ++previews;
  const text = box().value.trim();
  const response = text ? await request("preview", { text }) : null;
  const html = response?.ok ? response.text : "";
  if (turn === previews) document.getElementById("preview").replaceChildren(parse(html.trim()));
}

function suggest(text) {
  box().value = text;
  box().focus();
  preview();
}

/** The box empties at once, ready for the next request, and gets its words back on a failure. */
async function ask(form) {
  const text = box().value;
  if (!text.trim()) return document.querySelector("#replies [data-by-enter]")?.click();
  box().value = "";
  preview();
  lastAsked = lastAsked.then(() => post(form, { text })); // a quick typist's requests keep their order
  if (!(await lastAsked) && !box().value) box().value = text;
}

function applyFilters(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", `${location.pathname}${query.size ? "?" : ""}${query}`);
  refresh();
}

async function showAddress() {
  await refresh();
  document.querySelector("[data-filters]")?.reset();
}

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if ("filters" in form.dataset) applyFilters(form);
  else if (form.contains(box())) ask(form);
  else if (await post(form, fieldsOf(form))) form.reset();
});
on("click", "button", (button, event) => {
  // A double click is one request. Its second half would repeat it, or hit the row that moved up.
  if (event.detail > 1 && !("repeats" in button.dataset)) event.preventDefault();
  else if (button.dataset.post) post(button, JSON.parse(button.dataset.fields));
});
on("click", "[data-retry]", (button) => load(button.closest("[data-part]"), true));
on("click", "[data-dismiss]", (button) => {
  if (dialog.contains(button)) dialog.close();
  else if (button.closest("#news")) setTimeout(dismissNews); // a link must first be followed
  else dismissToast();
});
on("click", "[data-open]", async (button, event) => {
  if (event.defaultPrevented) return;
  const response = await request(button.dataset.open);
  if (!response) return;
  dialog.replaceChildren(parse(response.text));
  dialog.showModal();
});
on("click", "main a[href]", (link, event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!isPlain || link.origin + link.pathname !== location.origin + location.pathname) return;
  event.preventDefault();
  if (link.dataset.say) return suggest(link.dataset.say);
  history.pushState(null, "", link.href);
  showAddress();
});
on("change", "[data-filters] :is(select, [type=checkbox])", (control) => applyFilters(control.form));
on("input", "[data-filters] [type=search]", whenTypingPauses((input) => applyFilters(input.form)));
on("input", "#ask", whenTypingPauses(preview));
on("keydown", "body", (_, event) => {
  if (event.key === "Escape" && !dialog.open) [dismissToast, dismissNews].forEach((dismiss) => dismiss());
  if (event.key !== "/" || dialog.open || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  if (box()) box().focus();
  else location.assign("./#ask");
});
addEventListener("popstate", showAddress);

localStorage.setItem("base", new URL("./", location).pathname);
const suggested = new URLSearchParams(location.search).get("say");
if (box() && suggested) {
  history.replaceState(null, "", location.pathname); // so that a reload doesn't bring the words back
  suggest(suggested);
}
document.querySelector("#waiting [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
loadParts();
watchForChanges();
