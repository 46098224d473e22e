// Figures as people read them.

/** @param {number} value @param {number} digits */
export function significant(value, digits) {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-9 && Math.abs(value) < 1e15);
  return isPlain
    ? value.toLocaleString("en-US", { maximumSignificantDigits: digits })
    : value.toExponential(2);
}

/** Never rounds an uncertain thing up to 100%. @param {number} chance */
export function percent(chance, digits = 5) {
  const text = significant(chance * 100, digits);
  return text === "100" && chance < 1 - 1e-12 ? ">99.99%" : `${text}%`;
}

/** Only exact odds can rule a drop out, and a sample cannot say "always". @param {number} chance @param {Method} method */
export function oneIn(chance, method = "exact") {
  if (chance <= 0) return method === "exact" ? "does not happen" : "none found";
  if (chance >= 1 - 1e-12) return method === "sampled" ? "in every sample" : "always";
  const share = (/** @type {number} */ part) =>
    `1 in ${part < 0.001 ? significant(Math.round(1 / part), 15) : significant(1 / part, 3)}`;
  // "1 in 1.001" would be rounded to "1 in 1".
  return chance > 0.9501 ? `all but ${share(1 - chance)}` : share(chance);
}

/** @param {number} count @param {string} noun */
export function plural(count, noun, nouns = `${noun}s`) {
  return `${significant(count, 15)} ${count === 1 ? noun : nouns}`;
}

/** @param {Method | null | undefined} method */
export function unlessExact(method) {
  return method && method !== "exact" ? ` (${method})` : "";
}
