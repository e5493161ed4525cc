// Pairs the members of two collections, for deep comparison.
'use strict';

/** @typedef {{ candidate: unknown, holder: unknown }} Pair */

/** Gives wanted items offered ones of their own. */
class Matching {
  #offered;
  #matches;
  /** The free ones stay in order between these two, so that the same order and its reverse both take linear time. */
  #first = 0;
  #last;
  /** @type {Pair[]} */
  #taken = [];

  /**
   * @param {unknown[]} offered
   * @param {(offered: unknown, wanted: unknown) => boolean} matches
   */
  constructor(offered, matches) {
    this.#offered = offered;
    this.#last = offered.length - 1;
    this.#matches = matches;
  }

  /** @param {unknown} item */
  add(item) {
    return this.#takeFree(item) || this.#takeFromAnother(item);
  }

  /** @param {unknown} item */
  #takeFree(item) {
    const offered = this.#offered;
    for (let step = 0; this.#first + step <= this.#last; step++) {
      // The first, then the last, then those between.
      const at = step === 1 ? this.#last : this.#first + Math.max(step - 1, 0);
      if (!this.#matches(offered[at], item)) continue;
      this.#taken.push({ candidate: offered[at], holder: item });
      if (at === this.#last) this.#last--;
      else offered.copyWithin(this.#first + 1, this.#first++, at);
      return true;
    }
    return false;
  }

  /**
   * Loose and partial equality are not transitive, so a chain of holders may each have a second choice.
   * @param {unknown} item
   */
  #takeFromAnother(item) {
    /** @type {{ item: unknown, held?: Pair, claimant?: any }[]} */
    const seekers = [{ item }];
    let unclaimed = this.#taken;
    for (const seeker of seekers) {
      if (seeker.held && this.#takeFree(seeker.item)) {
        for (let link = seeker; link.held; link = link.claimant) link.held.holder = link.claimant.item;
        return true;
      }
      unclaimed = unclaimed.filter((held) => {
        const isClaimed = this.#matches(held.candidate, seeker.item);
        if (isClaimed) seekers.push({ item: held.holder, held, claimant: seeker });
        return !isClaimed;
      });
    }
    return false;
  }
}

module.exports = { Matching };
