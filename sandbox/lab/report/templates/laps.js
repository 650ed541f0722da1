// Adds the cursor, the zoom and the choice of channels. Places are shares of the lap, from 0 to 1.
const laps = document.querySelector(".laps");
const all = (selector, within = laps) => [...within.querySelectorAll(selector)];
const [start, end, last] = ["start", "end", "last"].map((name) => Number(laps.dataset[name]));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const meters = (share) => `${Math.round(start + share * (end - start))} m`;
const NARROWEST = Math.min(1, 20 / (end - start));
let from = 0, width = 1, cursor = 0;

// The map and the g-g plot show the zoomed stretch, with a dot for each run at the cursor.
const pictured = all(".side .run").map((line) => {
  const marker = document.createElementNS(line.namespaceURI, "path");
  marker.setAttribute("class", "marker");
  marker.setAttribute("stroke", line.getAttribute("stroke"));
  line.parentNode.append(marker);
  return { line, marker, points: line.getAttribute("points").split(" ") };
});

function seek(share) {
  cursor = clamp(share, 0, 1);
  const index = Math.round(cursor * last);
  laps.style.setProperty("--cursor", `${100 * cursor}%`);
  laps.querySelector(".at").textContent = `At ${meters(cursor)}`;
  for (const { marker, points } of pictured) {
    marker.setAttribute("d", points[index] ? `M${points[index]}h0` : "");
  }
  for (const plot of all("section:not([hidden])")) {
    plot.querySelector("output").replaceChildren(...all(".run", plot).map((line) => {
      const value = document.createElement("span");
      value.style.color = line.getAttribute("stroke");
      if (index < line.points.length) {
        value.textContent = (-line.points[index].y).toFixed(plot.dataset.decimals).replace(/^-(?=[0.]*$)/, "");
      }
      return value;
    }));
  }
}

function show(newFrom, newWidth) {
  width = clamp(newWidth, NARROWEST, 1);
  from = clamp(newFrom, 0, 1 - width);
  laps.style.setProperty("--zoom", 1 / width);
  laps.style.setProperty("--from", from);
  all(".ends span").forEach((label, side) => (label.textContent = meters(from + side * width)));
  for (const { line, points } of pictured) {
    line.setAttribute("points", points.slice(from * last, (from + width) * last + 2).join(" "));
  }
  all("section:not([hidden])").forEach(fitHeight);
}

function fitHeight(plot) {
  const inView = (line) => [...line.points].slice(from * last, (from + width) * last + 2);
  const values = all(".run", plot).flatMap(inView).map((point) => -point.y);
  if (!values.length) return;
  const digits = Number(plot.dataset.decimals), scale = 10 ** digits;
  const low = Math.floor(Math.min(...values) * scale) / scale;
  const high = Math.max(Math.ceil(Math.max(...values) * scale) / scale, low + 1 / scale);
  const margin = (high - low) / 30;
  plot.querySelector("svg").setAttribute("viewBox", `0 ${-high - margin} ${last} ${high - low + 2 * margin}`);
  all(".scale span", plot).forEach((label, side) => (label.textContent = (side ? low : high).toFixed(digits)));
}

function zoom(factor) {
  const narrowed = clamp(width / factor, NARROWEST, 1);
  show(cursor - ((cursor - from) * narrowed) / width, narrowed);
}

for (const plot of all(".window")) {
  plot.onpointermove = (event) => {
    const box = plot.getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    if (event.buttons) show(cursor - share * width, width);
    else seek(from + share * width);
  };
  plot.onwheel = (event) => {
    if (!event.ctrlKey) return; // the plain wheel scrolls the page
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.25 : 0.8);
  };
}

const map = laps.querySelector(".map");
map.onpointermove = (event) => {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
  const paths = pictured.filter(({ line }) => line.parentNode === map).map(({ points }) => points);
  const longest = paths.reduce((a, b) => (b.length > a.length ? b : a));
  const gaps = longest.map((point) => point.split(",")).map(([px, py]) => Math.hypot(px - x, py - y));
  seek(gaps.indexOf(Math.min(...gaps)) / last);
  show(clamp(from, cursor - width, cursor), width);
};

for (const button of all("[data-zoom]")) button.onclick = () => zoom(button.dataset.zoom);
for (const box of all(".choices input")) {
  box.onchange = () => {
    laps.querySelector(`[data-channel="${box.value}"]`).hidden = !box.checked;
    show(from, width);
    seek(cursor);
  };
}
for (const row of all("tr[data-from]", document)) {
  row.onclick = () => {
    show(row.dataset.from / 100, (row.dataset.to - row.dataset.from) / 100);
    seek(from + width / 2);
    laps.scrollIntoView();
  };
}
seek(0);
