/**
 * How many deals the strong player samples for one decision. They are fewer than on the command line, so that a slow
 * phone thinks for about a second at most. docs/web.md has the timings.
 */
export const SAMPLES = { turn: 300, hint: 200 };

/** A long record gets fewer, so that the wait does not grow with it. @param {number} steps */
export function samplesForReview(steps) {
  return Math.max(10, Math.min(100, Math.floor(8000 / steps)));
}
