/** Numbers as the site writes them. */

/** @param {number} value */
export function number(value) {
  const size = Math.abs(value);
  const text =
    size > 0 && size < 0.001
      ? value.toExponential(2)
      : (value + 0).toLocaleString("en-GB", size >= 1000 ? WHOLE : FOUR_FIGURES);
  return text.replace(/^-0$/, "0").replace(/^-/, "−");
}

/**
 * The same for players, who never meet an exponent: −0.0004, and "about 0" below that.
 * @param {number} value
 */
export function decimal(value) {
  const size = Math.abs(value);
  if (size === 0 || size >= 0.001) return number(value);
  return size < 0.000_05 ? "about 0" : value.toFixed(4).replace("-", "−");
}

const WHOLE = { maximumFractionDigits: 0 };
const FOUR_FIGURES = { maximumSignificantDigits: 4 };

/**
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/**
 * A share as a percentage, which reads 0% or 100% only when it is exactly that.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) return "under 1%";
  return share < 1 && share >= 0.995 ? "over 99%" : `${Math.round(100 * share)}%`;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
