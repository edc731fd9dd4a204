// The drawing code that the site shares with the page of `vazhushal replay --html`.

export { counted, reveal } from "../../src/report/html/dom.js";
export { mountReplay } from "../../src/report/html/replay.js";
export type { Replay as ReplayData } from "../../src/report/html/steps.js";
export type { Table as TableData, TableOptions } from "../../src/report/html/table.js";
export {
  asSentence,
  cardFace,
  cardName,
  drawTable,
  keepInView,
  proseFor,
  suitShape,
} from "../../src/report/html/table.js";
