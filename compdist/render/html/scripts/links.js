// Addresses within the page. They name people, so that they still hold after a rescan.

import { pairOf, runs } from "./model.js";

/** @import {Pair, Run, Submission} from "./model.js" */

/** @param {string} view @param {Run} run @param {Record<string, string | number | undefined>} fields */
function address(view, run, fields) {
  const given = Object.entries({ ...fields, in: run.facts.scope }).filter(([, value]) => value || value === "");
  return `#${view}?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/**
 * `via` says whose pairs "next" goes through: those of the "group", of "a" or of "b".
 * @param {Pair} pair @param {{passage?: number, via?: string}} more
 */
export function pairLink(pair, more = {}) {
  return address("pair", pair.run, { a: pair.a.key, b: pair.b.key, ...more });
}

/** @param {Pair} pair */
export function dossierLink(pair) {
  return address("dossier", pair.run, { a: pair.a.key, b: pair.b.key });
}

/** @param {Submission} submission */
export function studentLink(submission) {
  return address("student", submission.run, { id: submission.key });
}

/** @param {Submission} member */
export function groupLink(member) {
  return address("group", member.run, { of: member.key });
}

/** @param {Submission} member */
export function groupDossierLink(member) {
  return address("dossier", member.run, { of: member.key });
}

/** @param {string} hash */
export function parseLink(hash) {
  const [view, query] = hash.slice(1).split(/\?(.*)/s);
  const fields = new URLSearchParams(query);
  const run = runs.find((one) => one.facts.scope === fields.get("in")) ?? (runs.length === 1 ? runs[0] : undefined);
  /** @param {string} field */
  const person = (field) => run?.byKey.get(fields.get(field) ?? "");
  return { view, fields, run, person, pair: pairOf(person("a"), person("b")) };
}
