import { verifySealed } from "../../rules/sealed/verify.js";

/**
 * Checks a sealed game that has ended against its secret and against what this device saved before it began.
 * Returns whether it holds, and sentences that say how much was proven or what failed.
 * @param {import("../types.js").Room} room
 */
export async function checkProof({ view, words, seats, device, code }) {
  const { sealed } = view;
  const { commitment, values, valuesCameLate } = device.notes(code);
  const failed = (/** @type {string} */ sentence) => ({ holds: false, sentences: [sentence] });
  if (commitment && commitment !== sealed.commitment) return failed(words.t("proof.commitment"));

  let ownValues = 0;
  for (const line of seats.seated()) {
    const used = sealed.values[Number(line.view?.you)];
    // A site may hand its user another token on each visit.
    const given = used && Object.values(values ?? {}).includes(used) ? used : values?.[String(line.token)];
    if (!given || (valuesCameLate && !used)) continue;
    if (given !== used) return failed(words.t("proof.value"));
    ownValues++;
  }

  const refusal = verifySealed(view);
  if (refusal) return failed(await words.explain(refusal));
  const basis = ownValues ? "proof.ownValue" : sealed.values.some(Boolean) ? "proof.noValue" : "proof.nobodysValue";
  return { holds: true, sentences: [words.t("proof.dice"), words.t(basis)] };
}
