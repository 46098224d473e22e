// Line charts, each with its figures as a table for those who cannot point or see.

import { figureCell, grid, make } from "./dom.js";
import { significant } from "./format.js";

/** How to draw each chart again. @type {Map<HTMLElement, () => void>} */
const charts = new Map();
const resizing = new ResizeObserver((entries) => {
  // Drawing changes the height, which must not happen while sizes are being reported.
  requestAnimationFrame(() =>
    entries.forEach(({ target }) => charts.get(/** @type {HTMLElement} */ (target))?.()),
  );
});

export function redrawCharts() {
  charts.forEach((draw) => draw());
}

/**
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.across
 * @param {number[]} options.xs
 * @param {Series[]} options.series
 * @param {(value: number) => string} [options.show]
 * @param {number} [options.top] The highest value that the axis needs.
 * @param {number} [options.marker] A place on the horizontal axis to mark.
 */
export function chart({ title, across, xs, series, show = (value) => significant(value, 4), top, marker }) {
  const holder = make("div", { class: "chart", role: "img", "aria-label": title });
  /** @type {uPlot | undefined} */
  let plot;
  let drawn = "";
  charts.set(holder, () => {
    const style = getComputedStyle(holder);
    const appearance = `${holder.clientWidth} ${style.color}`;
    if (appearance === drawn) return;
    drawn = appearance;
    plot?.destroy();
    if (!holder.isConnected) {
      resizing.unobserve(holder);
      charts.delete(holder);
      return;
    }
    const colour = (/** @type {string} */ name) => resolve(holder, name);
    const axis = {
      stroke: colour("muted"),
      grid: { stroke: colour("line"), width: 1 },
      ticks: { show: false },
      font: `12px ${style.fontFamily}`,
    };
    const isWhole = xs.every(Number.isInteger);
    plot = new uPlot(
      {
        width: holder.clientWidth,
        height: 250,
        padding: [12, 24, 0, 0],
        cursor: { drag: { x: false, y: false }, y: false },
        scales: {
          x: { time: false },
          y: { range: (_plot, _least, most) => [0, top ?? (most > 0 ? most * 1.08 : 1)] },
        },
        axes: [
          {
            ...axis,
            label: across,
            labelFont: axis.font,
            labelSize: 18,
            size: 30,
            space: 70,
            values: (_plot, ticks) =>
              ticks.map((tick) => (isWhole && !Number.isInteger(tick) ? "" : compact(tick))),
          },
          {
            ...axis,
            values: (_plot, ticks) => ticks.map(show),
            size: (_plot, labels) => 20 + 7 * Math.max(3, ...(labels ?? []).map((label) => label.length)),
          },
        ],
        series: [
          { label: across, value: (_plot, x) => (x == null ? "–" : significant(x, 15)) },
          ...series.map(({ name, dashed }, index) => ({
            label: name,
            stroke: colour(dashed ? "muted" : `series-${index % 7}`),
            width: 2,
            pxAlign: 0,
            dash: dashed ? [6, 5] : undefined,
            points: { show: xs.length < 16 },
            value: (/** @type {uPlot} */ _plot, /** @type {number | null} */ y) =>
              y == null ? "–" : show(y),
          })),
        ],
        hooks: { draw: [(drawing) => mark(drawing, marker, colour("muted"))] },
      },
      [xs, ...series.map(({ values }) => values)],
      holder,
    );
  });
  resizing.observe(holder);
  const figures = make("details", {}, make("summary", {}, "Figures"));
  const cells = (/** @type {number} */ index) =>
    series.map(({ values }) => figureCell(values[index] == null ? "–" : show(values[index])));
  const rows = () => xs.map((x, index) => make("tr", {}, figureCell(significant(x, 15)), cells(index)));
  const headings = [across, ...series.map(({ name }) => name)].map((name) => `>${name}`);
  figures.addEventListener(
    "toggle",
    () => figures.append(make("div", { class: "scrolls", tabindex: 0 }, grid(headings, rows()))),
    { once: true },
  );
  return make("figure", {}, make("figcaption", {}, title), holder, figures);
}

/** @param {number} value */
function compact(value) {
  return value.toLocaleString("en-US", {
    notation: Math.abs(value) < 1e4 ? "standard" : "compact",
    maximumSignificantDigits: 4,
  });
}

/** A canvas cannot read the theme's colours by name. @param {HTMLElement} holder @param {string} name */
function resolve(holder, name) {
  const probe = holder.appendChild(make("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** @param {uPlot} plot @param {number | undefined} marker @param {string} colour */
function mark(plot, marker, colour) {
  const x = plot.valToPos(marker ?? NaN, "x", true);
  const { left, top, width, height } = plot.bbox;
  if (x >= left && x <= left + width) {
    plot.ctx.fillStyle = colour;
    plot.ctx.fillRect(x, top, devicePixelRatio, height);
  }
}
