// The drawing code that the site shares with the page of `vazhushal replay --html`.

export { cardBack } from "../../src/report/html/cards.js";
export { chancesChart, percent } from "../../src/report/html/chart.js";
export { FAULTED } from "../../src/report/html/commentary.js";
export { counted, reveal } from "../../src/report/html/dom.js";
export { hashOf } from "../../src/report/html/links.js";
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
