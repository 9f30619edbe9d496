// A position is { n, queens, blocked }. This file edits one, and keeps it in the address.

import { nameOf } from "./board.js";

export const LARGEST = 20;

export const empty = (n) => ({ n, queens: [], blocked: [] });

/** Put a queen or a block on the square in place of whatever is there, or take it off. */
export function toggled(position, square, kind) {
  const isOther = ([row, column]) => row !== square[0] || column !== square[1];
  const { n, queens, blocked } = position;
  const next = { n, queens: queens.filter(isOther), blocked: blocked.filter(isOther) };
  if (position[kind].every(isOther)) next[kind].push(square);
  return next;
}

/** Such as "n=8&queens=b4.d5". */
export function toAddress(position) {
  const names = (kind) => position[kind].map((square) => nameOf(square, position.n)).join(".");
  const parts = ["queens", "blocked"].filter(names).map((kind) => `${kind}=${names(kind)}`);
  return [`n=${position.n}`, ...parts].join("&");
}

/** Null if the address is no position. */
export function fromAddress(address) {
  const fields = new URLSearchParams(address);
  const n = Number(fields.get("n") ?? 8);
  const squares = (kind) =>
    (fields.get(kind)?.split(".") ?? []).map((name) => [n - name.slice(1), name.charCodeAt(0) - 97]);
  const position = { n, queens: squares("queens"), blocked: squares("blocked") };
  const isBelow = (bound) => (index) => Number.isInteger(index) && index >= 0 && index < bound;
  const indexes = [...position.queens, ...position.blocked].flat();
  return isBelow(LARGEST)(n - 1) && indexes.every(isBelow(n)) ? position : null;
}

export class History {
  #past = [];
  #future = [];

  constructor(now) {
    this.now = now;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  go(position) {
    if (toAddress(position) === toAddress(this.now)) return;
    this.#past.push(this.now);
    this.#future = [];
    this.now = position;
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  #move(from, to) {
    if (!from.length) return;
    to.push(this.now);
    this.now = from.pop();
  }
}
