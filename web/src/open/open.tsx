// Opening a record, from a file or from pasted text.

import { useEffect, useState } from "preact/hooks";
import { ask, messageOf } from "../referee/ask";
import { MOST_BYTES, TOO_LARGE, textOf } from "../shell/files";
import { Button, Dialog, FileButton, Notice, Screen } from "../shell/parts";
import { useDraft } from "../shell/remember";
import { goTo } from "../shell/route";
import { useShared } from "../shell/shared-value";
import { SendText } from "./findings";
import { hasChanges, opened } from "./opened";
import { asTyped, disputeIn, isLink } from "./pasted";
import { RecordView } from "./record";

function useDroppedFiles(onFile: (file: File) => void) {
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) onFile(file);
    };
    addEventListener("dragover", onDrag, listening);
    addEventListener("drop", onDrag, listening);
    return () => listening.abort();
  }, []);
}

export function Open() {
  const shown = useShared(opened);
  const [pasted, setPasted] = useDraft("pasted", "");
  const [trouble, setTrouble] = useState("");
  /** What is to be done once the user agrees to lose their changes. */
  const [held, setHeld] = useState<{ action(): void }>();

  async function open(name: string, reading: Promise<string> | string) {
    try {
      const text = await reading;
      if (text.length > MOST_BYTES) throw new Error(TOO_LARGE);
      if (!text.trim()) throw new Error("it is empty");
      if (isLink(text)) throw new Error("it is a link, and not one to a dispute. Paste the record itself");
      opened.set({ name, text });
      setTrouble("");
    } catch (error) {
      opened.set(null);
      setTrouble(`${name} cannot be opened: ${messageOf(error)}.`);
    }
  }

  function openPasted() {
    const text = asTyped(pasted);
    const dispute = disputeIn(text);
    if (dispute) goTo(dispute);
    else open("Pasted text", text);
  }

  const openFile = (file: File) => open(file.name, textOf(file));
  const askFirst = (action: () => void) => (opened.value && hasChanges(opened.value) ? setHeld({ action }) : action());
  useDroppedFiles((file) => askFirst(() => openFile(file)));

  function proceed() {
    held?.action();
    setHeld(undefined);
  }

  if (shown) {
    return (
      <>
        <RecordView key={shown.name} shown={shown} onClose={() => askFirst(() => opened.set(null))} />
        {held && (
          <Dialog title="Keep your changes?" onClose={() => setHeld(undefined)}>
            <p>The changed text is nowhere but here.</p>
            <div class="segments">
              <SendText shown={shown} />
            </div>
            <Button kind={shown.isSent ? "primary" : "bad"} once onClick={proceed}>
              {shown.isSent ? "Go on" : "Lose the changes"}
            </Button>
          </Dialog>
        )}
      </>
    );
  }
  return (
    <Screen>
      {trouble && (
        <Notice tone="bad">
          <p>{trouble}</p>
        </Notice>
      )}
      <section class="panel stack">
        <h2>Open a record</h2>
        <p>A game that was written down gets its verdict, its replay and a review. It never leaves this device.</p>
        <FileButton primary onFile={openFile}>
          Choose a file
        </FileButton>
        <label class="field">
          Or paste it here
          <textarea
            rows={7}
            autocapitalize="off"
            spellcheck={false}
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
        </label>
        <div class="segments">
          <Button
            onClick={() => open("Example", ask<"example", string>("example", { name: "chennai", format: "yaml" }))}
          >
            See an example
          </Button>
          {pasted && <Button onClick={() => setPasted(null)}>Clear</Button>}
          <Button kind="primary" disabled={!pasted.trim()} onClick={openPasted}>
            Check it
          </Button>
        </div>
      </section>
    </Screen>
  );
}
