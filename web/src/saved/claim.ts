// One owner for each draft. Web Locks would do, but they need HTTPS and keep a page out of the back/forward cache.

import { newId } from "./entry.ts";
import { Records } from "./web-storage.ts";

const claims = new Records<{ page: string; time: number }>("localStorage", "jobsetcheck.claim.");

/** A page that is ended without notice leaves its claim behind. */
const lifetime = 30 * 24 * 60 * 60 * 1000;

/** A page's right to change one draft. A page that lacks it makes a new draft instead. */
export class Claim {
  readonly #page = newId();
  #id?: string;
  /** Without storage no other page can know the draft, so the claim holds unrecorded. */
  #recorded = false;

  holds(id: string): boolean {
    return id === this.#id && (!this.#recorded || claims.get(id)?.page === this.#page);
  }

  /** Takes or renews the claim to a draft, unless another page has it. */
  take(id: string): void {
    if (id !== this.#id) this.release();
    if ((claims.get(id)?.page ?? this.#page) !== this.#page) return;
    this.#id = id;
    this.#recorded = claims.set({ page: this.#page, time: Date.now() }, id);
  }

  release(): void {
    if (this.#id !== undefined && this.holds(this.#id)) claims.delete(this.#id);
    this.#id = undefined;
  }

  /** Ends any page's claim to a draft. */
  revoke(id: string): void {
    if (id === this.#id) this.release();
    claims.delete(id);
  }
}

/** The drafts that some page is editing. */
export function claimedIds(): string[] {
  for (const id of claims.names()) {
    if (Date.now() - (claims.get(id)?.time ?? 0) > lifetime) claims.delete(id);
  }
  return claims.names();
}

export const clearClaims = () => claims.clear();
