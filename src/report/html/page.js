// Starts the page that `replay --html` writes.
import { pickedGame } from "./heading.js";
import { mountReplay } from "./replay.js";

/** @type {import("./steps.js").Replay} */
const pageData = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const pageGame = pickedGame(pageData);
document.title = pageGame === null ? pageData.title : `${pageData.title}, game ${pageGame}`;
mountReplay(document.body.appendChild(document.createElement("main")), pageData, { heading: "h1" });
