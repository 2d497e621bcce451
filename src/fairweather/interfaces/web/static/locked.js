// Storage belongs to one port, unlike cookies, so it may remember the page's secret path.
const base = localStorage.getItem("base");
if (base && (await fetch(`${base}version`)).ok) location.replace(base);
