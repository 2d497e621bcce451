// Reads out one hour of the week's chart, under the pointer or by the arrow keys.

const readout = Object.assign(document.createElement("div"), { className: "readout", role: "status" });
const cursor = Object.assign(document.createElement("div"), { className: "cursor", hidden: true });
document.body.append(cursor, readout);
let hour = 12;
let isFirstTouch = false;

const plotOf = (event) => event.target.closest?.(".plot");
const readingsOf = (plot) => JSON.parse(plot.dataset.readings);

function hide() {
  cursor.hidden = true;
  readout.replaceChildren();
}

function show(plot, index) {
  const readings = readingsOf(plot);
  if (!readings.length) return hide();
  hour = Math.max(0, Math.min(readings.length - 1, index));
  const [x, , ...texts] = readings[hour];
  const lines = texts.filter(Boolean).map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  readout.replaceChildren(...lines);
  const frame = plot.getBoundingClientRect();
  const [left, top, width] = [frame.left + (frame.width * x) / 100, frame.top + scrollY, frame.width / 24];
  const place = (element, sizes) => Object.entries(sizes).forEach(([name, px]) => (element.style[name] = `${px}px`));
  const furthest = document.documentElement.clientWidth - readout.offsetWidth - 8;
  place(cursor, { left, top, width, height: frame.height });
  place(readout, {
    left: Math.max(8, Math.min(furthest, left + width / 2 - readout.offsetWidth / 2)),
    top: top - readout.offsetHeight - 6,
  });
  cursor.hidden = false;
}

function point(event) {
  const plot = plotOf(event);
  if (!plot) return hide();
  const frame = plot.getBoundingClientRect();
  const share = ((event.clientX - frame.left) / frame.width) * 100;
  show(plot, readingsOf(plot).findLastIndex(([x]) => x <= share));
}

function choose(plot) {
  const at = readingsOf(plot)[hour]?.[1];
  if (at) plot.dispatchEvent(new CustomEvent("hour", { bubbles: true, detail: at }));
}

addEventListener("resize", hide);
document.addEventListener("pointermove", point);
document.addEventListener("pointerdown", (event) => {
  const before = cursor.hidden ? "" : cursor.style.cssText;
  point(event);
  isFirstTouch = event.pointerType === "touch" && before !== cursor.style.cssText; // it only reads
});
document.addEventListener("click", (event) => plotOf(event) && !isFirstTouch && choose(plotOf(event)));
document.addEventListener("focusin", (event) => (plotOf(event) ? show(plotOf(event), hour) : hide()));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hide();
  const plot = plotOf(event);
  if (plot && event.key === "Enter") {
    event.preventDefault();
    choose(plot);
  }
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!plot || !step || event.altKey) return;
  event.preventDefault();
  const plots = [...document.querySelectorAll(".plot")];
  const neighbour = plots[plots.indexOf(plot) + step];
  if (readingsOf(plot)[hour + step] || !neighbour) return show(plot, hour + step);
  hour = step > 0 ? 0 : Infinity;
  neighbour.focus();
});
