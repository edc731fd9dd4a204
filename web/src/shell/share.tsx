// The buttons that take something to another app or to a file.

import { useState } from "preact/hooks";
import { download, fileOf, type Outgoing, share } from "./files";
import { Button, Dialog } from "./parts";

interface Props {
  label?: string;
  text: string;
  offer(): ShareData;
  onShared?(): void;
}

/** Shares where the device can. Elsewhere it shows the text, and copies it if it may. */
export function ShareButton({ label = "Share", text, offer, onShared }: Props) {
  const [done, setDone] = useState<Awaited<ReturnType<typeof share>>>();

  async function send() {
    const how = await share(text, offer());
    setDone(how);
    if (how === "shared") onShared?.();
  }

  return (
    <>
      <Button once onClick={send}>
        {label}
      </Button>
      {(done === "copied" || done === "neither") && (
        <Dialog title={label} onClose={() => setDone(undefined)}>
          <label class="field">
            {done === "copied" ? "This is copied, ready to paste into a message." : "Copy this into a message."}
            <textarea readOnly rows={6} value={text} onFocus={(event) => event.currentTarget.select()} />
          </label>
        </Dialog>
      )}
    </>
  );
}

interface SendProps extends Outgoing {
  /** The label of the button that downloads it. */
  label?: string;
  onSent?(): void;
}

/** Download and Share. */
export function SendButtons({ label = "Download", onSent, ...outgoing }: SendProps) {
  function offer(): ShareData {
    const own = fileOf(outgoing);
    // Phones share only a few kinds of file, and a record is told by its content, not by its name.
    const file = outgoing.ending ? own : new File([own], `${own.name}.txt`, { type: "text/plain" });
    return navigator.canShare?.({ files: [file] }) ? { files: [file] } : { text: outgoing.text };
  }

  function save() {
    download(outgoing);
    onSent?.();
  }

  return (
    <>
      <Button once onClick={save}>
        {label}
      </Button>
      <ShareButton text={outgoing.text} offer={offer} onShared={onSent} />
    </>
  );
}
