// Numbers and lists as people say them.

/** @param {number} number */
export function whole(number) {
  return Math.round(number).toLocaleString("en");
}

/** @param {number} number @param {string} one */
export function count(number, one, many = `${one}s`) {
  return `${whole(number)} ${number === 1 ? one : many}`;
}

/** Never 0% for some, nor 100% for not all. @param {number} share */
export function percent(share) {
  const rounded = Math.round(share * 100);
  return rounded === 0 && share > 0 ? "<1%" : `${share < 1 ? Math.min(rounded, 99) : rounded}%`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @template Item @param {Item[]} items @returns {(Item | string)[]} */
export function listed(items) {
  const separator = items.some((item) => (item instanceof Node ? item.textContent : `${item}`)?.includes(","))
    ? "; "
    : ", ";
  return items.flatMap((item, at) => (at ? [at === items.length - 1 ? " and " : separator, item] : [item]));
}

/** @param {number[]} shares */
export function percentRange(shares) {
  const sorted = [...shares].sort((x, y) => x - y);
  return [...new Set([...sorted.slice(0, 1), ...sorted.slice(-1)].map(percent))].join(" to ");
}
