// Wires up the attributes that the templates use. The server decides everything else.
import { fieldsOf, hasChanges } from "./forms.js";
import { parse } from "./morph.js";
import { load, loadParts, refresh, request, settled, watchForChanges } from "./sync.js";
import { dismissToast, showToast } from "./toasts.js";
import "./readout.js";

const TYPING_MS = 120;
const TOO_LONG = "That is too long to send. Shorten it and try again.";

const dialog = document.getElementById("dialog");
const box = () => document.getElementById("ask");
const listed = { sinceAsking: false, sinceTouching: false };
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
  const [wasInReplies, part] = [source.closest("#replies"), source.closest("[data-part]")];
  if (source.dataset.post !== "read") listed.sinceTouching = false;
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
  await settled(part);
  source.ariaBusy = null;
  if (wasInReplies && !source.isConnected) box().focus();
  return !failed;
}

/** With the rows that "the first one" and "it" may mean. */
function withScreen(text) {
  const rows = [...document.querySelectorAll("#tasks [data-row]")].map((row) => row.dataset.row);
  return { text, rows, since_asking: listed.sinceAsking, since_touching: listed.sinceTouching };
}

async function openDialog(url) {
  const response = await request(url);
  if (!response) return;
  dialog.replaceChildren(parse(response.text));
  dialog.showModal();
}

function closeDialog() {
  const question = dialog.querySelector(".discard");
  if (!question || !hasChanges(question.closest("form"))) return dialog.close();
  question.hidden = false;
  question.querySelector("[data-keep]").focus();
}

async function preview() {
  const turn = ++previews;
  const text = box().value.trim();
  const response = text ? await request("preview", withScreen(text)) : null;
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
  if (!text.trim()) return;
  const said = withScreen(text);
  listed.sinceAsking = listed.sinceTouching = false;
  box().value = "";
  preview();
  lastAsked = lastAsked.then(() => post(form, said)); // a quick typist's requests keep their order
  if (!(await lastAsked) && !box().value) box().value = text;
}

function applyFilters(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", `${location.pathname}${query.size ? "?" : ""}${query}`);
  listed.sinceAsking = listed.sinceTouching = true;
  refresh();
}

async function showAddress() {
  listed.sinceAsking = listed.sinceTouching = true;
  await refresh();
  document.querySelector("[data-filters]")?.reset();
}

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if ("filters" in form.dataset) applyFilters(form);
  else if (form.contains(box())) ask(form);
  else if (await post(form, fieldsOf(form, event.submitter))) form.reset();
});
on("click", "button", (button, event) => {
  // A double click is one request. Its second half would repeat it, or hit the row that moved up.
  if (event.detail > 1 && !("repeats" in button.dataset)) event.preventDefault();
  else if (button.dataset.post) {
    const field = document.getElementById(button.dataset.with);
    post(button, { ...JSON.parse(button.dataset.fields), ...(field && { [field.name]: field.value }) });
  }
});
on("click", "[data-retry]", (button) => load(button.closest("[data-part]"), true));
on("click", "[data-dismiss]", (button) => {
  if (dialog.contains(button)) closeDialog();
  else dismissToast();
});
on("click", "[data-discard]", () => dialog.close());
on("click", "[data-keep]", (button) => {
  button.closest(".discard").hidden = true;
  dialog.querySelector("input").focus();
});
on("click", "[data-clear]", (button) => (button.form.elements[button.dataset.clear].value = ""));
on("click", "[data-choose-all]", () => document.querySelectorAll("#tasks .chooser").forEach((each) => (each.checked = true)));
on("click", "[data-open]", (button, event) => event.defaultPrevented || openDialog(button.dataset.open));
on("hour", ".plot", (_, { detail: at }) => {
  const task = new URLSearchParams(location.search).get("task") ?? "";
  openDialog(`parts/hour?${new URLSearchParams({ at, task })}`);
});
on("click", "main a[href]", async (link, event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!isPlain || link.hash || link.origin + link.pathname !== location.origin + location.pathname) return;
  event.preventDefault();
  if (link.dataset.say) return suggest(link.dataset.say);
  history.pushState(null, "", link.href);
  const top = link.dataset.top;
  await showAddress();
  if (top) document.getElementById(top).scrollIntoView();
});
on("change", "[data-filters] :is(select, [type=checkbox], [type=date])", (control) => applyFilters(control.form));
on("input", "[data-filters] [type=search]", whenTypingPauses((input) => applyFilters(input.form)));
on("input", "#ask", whenTypingPauses(preview));
on("keydown", "body", (_, event) => {
  if (event.key === "Escape" && dialog.open) {
    event.preventDefault(); // a browser lets only the first attempt to close be refused
    closeDialog();
  } else if (event.key === "Escape" && !dismissToast()) document.querySelector(".banner > button")?.click();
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
