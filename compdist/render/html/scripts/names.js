// Finds people by any spelling of their name, login or number.

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ss", "ae", "oe", "th"];
const LEAST_LIKENESS = 0.4; // of a suggestion for a misspelt name
const collator = new Intl.Collator("en", { sensitivity: "base" });
/** @type {Map<string, string>} The collator knows that Ł is an L, but not that a dotless ı is an i. */
const plainLetters = new Map([["ı", "i"]]);

/** @param {string} letter */
function plainLetter(letter) {
  if (!plainLetters.has(letter))
    plainLetters.set(letter, LETTERS.find((plain) => !collator.compare(plain, letter)) ?? letter);
  return plainLetters.get(letter) ?? letter;
}

/** In lower case, without accents and apostrophes. @param {string} text @returns {string[]} */
export function plainWords(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’‘ʼ`]/gu, "");
  return plain.replace(/[^\P{L}a-z]/gu, plainLetter).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** @param {string[]} words */
function letterPairs(words) {
  return new Set(words.flatMap((word) => Array.from(`${word} `, (_, at) => ` ${word} `.slice(at, at + 2))));
}

/** A name as a login might spell it: in one word, starting from any of its parts. @param {string[]} words */
function logins(words) {
  return words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(""));
}

/** @template Item */
export class NameIndex {
  /** @param {Item[]} items @param {(item: Item) => string[]} namesOf @param {(item: Item) => string[]} pathsOf */
  constructor(items, namesOf, pathsOf = () => []) {
    this.entries = items.map((item) => ({
      item,
      names: namesOf(item).map(plainWords),
      paths: pathsOf(item).flatMap(plainWords),
    }));
  }

  /**
   * Every word must fit one person. Whole words come first, and looser matches only if nothing else fits.
   * @param {string} query
   */
  find(query) {
    const wanted = plainWords(query);
    /** @typedef {(typeof this.entries)[number]} Entry */
    const having = (/** @type {(entry: Entry, word: string) => boolean} */ fits) =>
      wanted.length
        ? this.entries.filter((entry) => wanted.every((word) => fits(entry, word))).map((entry) => entry.item)
        : [];
    const whole = having(({ names }, word) => names.flat().includes(word));
    const begun = having(({ names }, word) => names.flat().some((name) => name.startsWith(word)));
    const tiers = [
      () => [...new Set([...whole, ...begun])],
      () => having(({ names, paths }, word) => [...names.flat(), ...paths].includes(word)),
      () =>
        having(({ names, paths }, word) => [...names.flatMap(logins), ...paths].some((name) => name.includes(word))),
    ];
    return tiers.reduce((found, tier) => (found.length ? found : tier()), /** @type {Item[]} */ ([]));
  }

  /** Those whose names are spelt nearly so, nearest first. @param {string} query */
  suggest(query) {
    const wanted = letterPairs(plainWords(query));
    const likeness = (/** @type {string[]} */ words) => {
      const own = letterPairs(words);
      return (2 * [...wanted].filter((pair) => own.has(pair)).length) / (wanted.size + own.size);
    };
    return this.entries
      .map(({ item, names }) => ({
        item,
        near: Math.max(...[...names, ...names.flat().map((word) => [word])].map(likeness)),
      }))
      .filter(({ near }) => near >= LEAST_LIKENESS)
      .sort((x, y) => y.near - x.near)
      .map(({ item }) => item);
  }
}
