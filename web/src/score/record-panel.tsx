import { openRecord } from "../open/opened";
import type { Sheet } from "../referee/answers";
import { download, fileName } from "../shell/files";
import { Button } from "../shell/parts";
import { ShareButton } from "../shell/share";

/** The ways to take a game's record elsewhere. */
export function RecordPanel({ sheet: { record, players } }: { sheet: Sheet }) {
  const name = fileName(players.join(" "), record);
  // Phones share only a few kinds of file, and a record is told by its content, not by its name.
  const offer = () => {
    const files = [new File([record], `${name}.txt`, { type: "text/plain" })];
    return navigator.canShare?.({ files }) ? { files } : { text: record };
  };
  return (
    <section class="panel stack">
      <h2>The record</h2>
      <div class="segments">
        <Button onClick={() => download(name, record)}>Download</Button>
        <ShareButton label="Share" text={record} offer={offer} />
        <Button onClick={() => openRecord({ name, text: record })}>Replay</Button>
      </div>
    </section>
  );
}
