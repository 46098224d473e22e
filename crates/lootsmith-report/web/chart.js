// Line charts, each with its figures as a table for those who cannot point or see.

import { Component, h } from "preact";
import uPlot from "uplot";
import { significant } from "./format.js";
import { figureCell, folded, grid } from "./parts.js";

/**
 * @typedef {object} ChartOptions
 * @property {string} title
 * @property {string} across
 * @property {number[]} xs
 * @property {Series[]} series
 * @property {(value: number) => string} show
 * @property {number} [top] The highest value that the axis needs.
 * @property {number} [marker] A place on the horizontal axis to mark.
 */

/** @param {Omit<ChartOptions, "show"> & Partial<ChartOptions>} options */
export function chart({ show = (value) => significant(value, 4), ...options }) {
  const { title, across, xs, series } = options;
  const figures = () => {
    const cells = (/** @type {number} */ index) =>
      series.map(({ values }) => figureCell(values[index] == null ? "–" : show(values[index])));
    const rows = xs.map((x, index) => h("tr", {}, figureCell(significant(x, 15)), cells(index)));
    const headings = [across, ...series.map(({ name }) => name)].map((name) => `>${name}`);
    return h("div", { class: "scrolls", tabindex: 0 }, grid(headings, rows));
  };
  const plot = h(Plot, { ...options, show });
  return h("figure", {}, h("figcaption", {}, title), plot, folded(`figures ${title}`, "Figures", figures));
}

/** uPlot draws into this element by itself. @extends {Component<ChartOptions>} */
class Plot extends Component {
  /** @type {uPlot | undefined} */
  plot;
  /** What the plot was drawn from. */
  drawn = "";
  // Drawing changes the height, which must not happen while sizes are being reported.
  resizing = new ResizeObserver(() => requestAnimationFrame(() => this.componentDidUpdate()));

  render() {
    return h("div", { class: "chart", role: "img", "aria-label": this.props.title });
  }

  componentDidMount() {
    if (this.base instanceof HTMLElement) this.resizing.observe(this.base);
  }

  componentDidUpdate() {
    const holder = this.base;
    if (!(holder instanceof HTMLElement) || !holder.isConnected) return;
    const wanted = JSON.stringify([this.props, holder.clientWidth, getComputedStyle(holder).color]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    this.plot?.destroy();
    this.plot = drawPlot(holder, this.props);
  }

  componentWillUnmount() {
    this.resizing.disconnect();
    this.plot?.destroy();
  }
}

/** @param {HTMLElement} holder @param {ChartOptions} options */
function drawPlot(holder, { across, xs, series, show, top, marker }) {
  const style = getComputedStyle(holder);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  const axis = {
    stroke: colour("muted"),
    grid: { stroke: colour("line"), width: 1 },
    ticks: { show: false },
    font: `12px ${style.fontFamily}`,
  };
  const isWhole = xs.every(Number.isInteger);
  return new uPlot(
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
          value: (/** @type {uPlot} */ _plot, /** @type {number | null} */ y) => (y == null ? "–" : show(y)),
        })),
      ],
      hooks: { draw: [(drawing) => mark(drawing, marker, colour("muted"))] },
    },
    [xs, ...series.map(({ values }) => values)],
    holder,
  );
}

/** @param {number} value */
function compact(value) {
  return value.toLocaleString("en-US", {
    notation: Math.abs(value) < 1e4 ? "standard" : "compact",
    maximumSignificantDigits: 4,
  });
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
