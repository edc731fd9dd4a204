// What chat apps do to a text on its way.

const TIME = String.raw`\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]\.? ?m\.?)?`;
const DATE = String.raw`\d{1,4}[-/.]\d{1,2}(?:[-/.]\d{1,4})?`;
const WHEN = `(?:${DATE},? ${TIME}|${TIME}(?:,? ${DATE})?)`;
/** "[29/12, 21:03] Meena: " or "29/12/26, 21:03 - Meena: ", at the start of each message that was copied. */
const SENDER = new RegExp(String.raw`^\u200e?(?:\[${WHEN}\]|${WHEN} -) [^:\n]{1,80}:(?: |\r?\n)`, "gim");

export function asTyped(pasted: string): string {
  return pasted.replace(/[\u00a0\u2007\u202f]/g, " ").replace(SENDER, "");
}

/** The fragment of a link to a dispute, if the text is a line or two that holds one. */
export function disputeIn(text: string): string | undefined {
  return /^\s*["']?players["']?\s*:|^\s*[{[]/im.test(text) ? undefined : /#dispute\?\S*/.exec(text)?.[0];
}

export function isLink(text: string): boolean {
  return /^\s*<?https?:\/\/\S+\s*$/i.test(text);
}
