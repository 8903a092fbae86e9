const POLL_MS = 700;

/**
 * Asks a relay for a review until it is ready. Throws an error whose message is for the player.
 * @param {() => Promise<any>} ask
 * @param {import("./words.js").Words} words
 * @param {() => boolean} wanted
 */
export async function pollReview(ask, words, wanted) {
  while (wanted()) {
    const review = await ask().catch(async (error) => Promise.reject(new Error(await words.explain(error))));
    if (review?.chances) return review;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return undefined;
}
