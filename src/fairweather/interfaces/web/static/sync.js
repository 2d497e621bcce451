// Keeps the page the same as the data, whoever changed it.
import { morph, parse } from "./morph.js";

const POLL_MS = 1500;
const STOPPED = "Fairweather is not answering, so this may be out of date. Is “fairweather web” still running?";
const RESTARTED = "Fairweather has restarted. Open the new address that it printed.";

const main = document.getElementById("main");
const offline = document.getElementById("offline");
const requested = new WeakMap(); // each part's newest request
let refreshes = 0;

/** The server's answer, or null once the user has been told why there is none. */
export async function request(url, fields) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(url, fields && { ...post, body: JSON.stringify(fields) })
    .then(async (answer) => ({ ok: answer.ok, status: answer.status, text: await answer.text() }))
    .catch(() => null);
  const trouble = !response ? STOPPED : response.status === 401 ? RESTARTED : "";
  if (offline.textContent !== trouble) offline.textContent = trouble;
  offline.hidden = !trouble;
  return trouble ? null : response;
}

export async function refresh() {
  const turn = ++refreshes;
  const html = (await request(location.href))?.text;
  const fresh = html && parse(html).getElementById("main");
  if (!fresh || turn !== refreshes) return;
  Object.assign(main.dataset, fresh.dataset);
  morph(main, fresh);
  loadParts();
}

/** A part is fetched when its address is new; a live or failed one after every change too. */
export function loadParts() {
  for (const part of main.querySelectorAll("[data-part]")) {
    const isNew = requested.get(part)?.url !== part.dataset.part;
    if (isNew || "live" in part.dataset || part.querySelector(".problem")) load(part, isNew);
  }
}

export async function load(part, showWait) {
  const underWay = requested.get(part);
  if (underWay?.waiting && underWay.url === part.dataset.part) {
    underWay.again = true; // a slow forecast must not use up the browser's few connections
    return;
  }
  const ticket = { url: part.dataset.part, waiting: true };
  requested.set(part, ticket);
  if (showWait) part.setAttribute("aria-busy", "true");
  ticket.answer = request(ticket.url);
  const html = (await ticket.answer)?.text;
  if (requested.get(part) !== ticket) return;
  ticket.waiting = false;
  part.removeAttribute("aria-busy");
  if (html) morph(part, parse(html));
  else requested.delete(part);
  if (ticket.again) load(part);
}

/** Waits until the part shows the present, so that its buttons can't act on the past. */
export async function settled(part) {
  while (requested.get(part)?.waiting) await requested.get(part).answer;
}

export async function watchForChanges() {
  if (!document.hidden) {
    const wasOffline = !offline.hidden;
    const version = (await request("version"))?.text;
    if (version && (wasOffline || version !== main.dataset.version)) await refresh();
  }
  setTimeout(watchForChanges, POLL_MS);
}
