// Numbers as people read them.

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function counted(number, one, many = `${one}s`) {
  return `${count(number)} ${number === 1 ? one : many}`;
}

/** @param {[number, number]} span */
export function frames([first, last]) {
  return first === last ? `frame ${count(first)}` : `frames ${count(first)} to ${count(last)}`;
}

/**
 * @param {number} amount
 * @param {number} step
 * @param {string[]} units
 */
function scaled(amount, step, units) {
  const power = Math.min(units.length - 1, Math.floor(Math.log(Math.max(1, amount)) / Math.log(step) + 1e-9));
  const value = amount / step ** power;
  return `${value.toFixed(power === 0 || value >= 100 ? 0 : 1)} ${units[power]}`;
}

/** @param {number} amount */
export function bytes(amount) {
  return scaled(amount, 1024, ["B", "KiB", "MiB", "GiB"]);
}

/** @param {number} nanoseconds */
export function time(nanoseconds) {
  return scaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"]);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
