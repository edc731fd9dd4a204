// A browser may clear a site's storage. This says when the games are not safe from that, and keeps them in a file.

import { useState } from "preact/hooks";
import { messageOf } from "../referee/ask";
import { counted } from "../shared";
import { textOf } from "../shell/files";
import { Button, FileButton, Notice, type Tone } from "../shell/parts";
import { remembered } from "../shell/remember";
import { SendButtons } from "../shell/share";
import { useShared } from "../shell/shared-value";
import { archiveOf, type Restored, restore } from "./archive";
import { askToPersist, usePersisted } from "./persist";
import { expected, type Game, unsaved } from "./store";

/** When all the games were last saved as a file. */
const lastFiled = remembered("localStorage", "filed", 0);

function restoredWords({ added, present, doubled, unreadable }: Restored): string {
  return [
    `Restored ${counted(added, "game")}.`,
    present > 0 && `Already here, and left alone: ${present}.`,
    doubled > 0 && `Also here in an earlier version, which is kept for you to delete: ${doubled}.`,
    unreadable.length > 0 && `Not a game that can be read: record ${unreadable.slice(0, 20).join(", ")} of the file.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Says so if games that this device had are gone, though nobody deleted them. */
export function Cleared({ games }: { games: Game[] }) {
  const lost = useShared(expected).filter((id) => !games.some((game) => game.id === id));
  if (lost.length === 0) return null;
  return (
    <Notice tone="bad" title={`The browser has cleared away ${counted(lost.length, "game")}`}>
      <p>
        If you saved your games as a file, <a href="#score/file">restore them from it</a>.
      </p>
      <Button onClick={() => expected.set(expected.value.filter((id) => !lost.includes(id)))}>Understood</Button>
    </Notice>
  );
}

export function SafetyReminder() {
  return (
    usePersisted() === false && (
      <p class="notice doubt">
        This browser may clear your games away. <a href="#score/file">Save them as a file</a> to be sure of them.
      </p>
    )
  );
}

export function SafetyPanel({ games }: { games: Game[] }) {
  const isPersisted = usePersisted();
  const unfiled = games.filter(({ changed }) => changed > lastFiled.value).length;
  const [told, setTold] = useState<{ tone: Tone; words: string }>();
  useShared(lastFiled);

  async function restoreFrom(file: File) {
    setTold({ tone: "good", words: "Restoring…" });
    try {
      const restored = await restore(await textOf(file));
      setTold({
        tone: restored.unreadable.length + unsaved.size > 0 ? "doubt" : "good",
        words: restoredWords(restored),
      });
      askToPersist();
    } catch (error) {
      setTold({ tone: "bad", words: `${file.name} cannot be restored: ${messageOf(error)}.` });
    }
  }

  return (
    <section class="panel stack safety">
      <h2>Keeping your games safe</h2>
      {games.length === 0 && (
        <p>Games are kept on this device alone. If you have saved them as a file, restore them here.</p>
      )}
      {games.length > 0 && isPersisted === false && (
        <Notice tone="doubt" title="These games are not safe here">
          <p>
            This browser has not promised to keep them. Safari clears a site after seven days’ use without a visit,
            unless it is on the home screen, and any browser may when it is short of space.
          </p>
        </Notice>
      )}
      {games.length > 0 && (
        <>
          <p>
            {isPersisted && "This browser has promised to keep them, unless you clear its data. "}
            {unfiled > 0
              ? `Not in a saved file yet: ${counted(unfiled, "game")}.`
              : "All are in the file that you saved."}
          </p>
          <div class="segments">
            <SendButtons {...archiveOf(games)} label="Save all as one file" onSent={() => lastFiled.set(Date.now())} />
          </div>
        </>
      )}
      <FileButton onFile={restoreFrom}>Restore from a file</FileButton>
      {told && (
        <Notice tone={told.tone}>
          <p>{told.words}</p>
        </Notice>
      )}
    </section>
  );
}
